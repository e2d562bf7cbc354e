import { folderPrefix } from '../runtime/paths.ts';
import type { Connection } from './database.ts';

/**
 * From now on the connection reads as if these folders had never been indexed. SQLite looks a name up among
 * the temporary views first, so every statement is covered, those that are written later too.
 */
export function hideFolders(db: Connection, folders: readonly string[]): void {
  if (folders.length === 0) return;
  const isShown = `NOT EXISTS (SELECT 1 FROM temp.hidden
    WHERE t.path = folder OR substr(t.path, 1, length(prefix)) = prefix)`;
  const showOnly = (table: string, condition: string): void =>
    db.exec(`CREATE TEMP VIEW ${table} AS SELECT * FROM main.${table} t WHERE ${condition}`);
  db.exec('PRAGMA query_only = OFF; CREATE TEMP TABLE hidden (folder TEXT, prefix TEXT)');
  for (const folder of folders) db.run('INSERT INTO temp.hidden VALUES (?, ?)', folder, folderPrefix(folder));
  for (const table of ['sources', 'obstacles', 'unwatched']) showOnly(table, isShown);
  showOnly('documents', 'EXISTS (SELECT 1 FROM temp.sources s WHERE s.id = t.source)');
  for (const table of ['names', 'properties', 'links'])
    showOnly(table, 'EXISTS (SELECT 1 FROM temp.documents d WHERE d.id = t.document)');
  db.exec('PRAGMA query_only = ON');
}
