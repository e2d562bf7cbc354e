import { basename, extname } from 'node:path';
import type Database from 'better-sqlite3';
import { DowserError } from '../contract/errors.ts';
import { foldText } from '../text/fold.ts';
import { fileTitle, nameKey } from './records.ts';
import { SCHEMA, SINCE_FORMAT_3 } from './schema.ts';

/** Format 1 was never released. */
const FIRST_RELEASED = 2;

export type Migration = (db: Database.Database) => void;

/** Each note becomes a source with one document, which answers as it did until it has been read again. */
function notesBecomeDocuments(db: Database.Database): void {
  const functions: Record<string, (text: string) => string> = {
    folded: foldText,
    name_key: nameKey,
    name_of: basename,
    stem_of: fileTitle,
    type_of: (path) => extname(path).slice(1).toLowerCase(),
  };
  for (const [name, work] of Object.entries(functions)) db.function(name, (text) => work(text as string));
  db.exec(`
    ALTER TABLE state RENAME TO old_state;
    ${SINCE_FORMAT_3}
    UPDATE state SET (revision, next_block, model, dimensions, vector_epoch) =
        (SELECT revision + 1, next_block, model, dimensions, vector_epoch FROM old_state),
      needs_scrub = 1, analyser = 0, keyword_rows = (SELECT count(*) FROM blocks);
    INSERT INTO sources SELECT id, path, size, modified, changed, identity, 'released' FROM notes;
    INSERT INTO documents (id, source, part, revision, date, importance, name_only, type, first_block, blocks,
        characters, passages, unembedded, name, title, skipped, warning, trail, aliases, tags, page_starts, scanned_pages, tasks,
        folders, addresses, headings)
      SELECT id, id, '', revision, date, importance, skipped IS NOT NULL, type_of(path), first_block, blocks,
        500 * passages, passages, unembedded, name_of(path), title, skipped, warning, '[]', aliases, tags, page_starts, '[]', '[]', '[]', '[]', '[]'
      FROM notes;
    INSERT INTO properties SELECT notes.id, entry.key, folded(entry.value ->> 0), entry.value ->> 0, 'text',
      entry.value -> 1, NULL FROM notes, json_each(notes.properties) entry;
    INSERT OR IGNORE INTO names SELECT notes.id, name_key(atom)
      FROM notes, json_each(json_insert(aliases, '$[#]', title, '$[#]', stem_of(notes.path))) WHERE atom IS NOT NULL;
    DROP TABLE notes;
    DROP TABLE old_state;
  `);
}

/** In order, from the first released format on. Never change what a released one does. */
export const MIGRATIONS: readonly Migration[] = [notesBecomeDocuments];

export const formatAfter = (migrations: readonly Migration[]): number => FIRST_RELEASED + migrations.length;

/** Makes a new index, or upgrades an older one, all or nothing. */
export function migrate(db: Database.Database, migrations = MIGRATIONS): void {
  const version = (): number => db.pragma('user_version', { simple: true }) as number;
  const found = version();
  const current = formatAfter(migrations);
  if (found === current) return;
  if (found > current) {
    throw new DowserError(
      'newer-version',
      `${db.name} was made by a newer Dowser (format ${found}; this one reads up to ${current}). Update Dowser.`,
    );
  }
  if (found > 0 && found < FIRST_RELEASED) {
    throw new DowserError('index-corrupt', `The index is in format ${found}, which no release has used.`);
  }
  try {
    enterWalMode(db);
    db.transaction(() => {
      // Another process may have migrated while this one waited.
      if (version() === 0) db.exec(SCHEMA);
      else for (const migration of migrations.slice(version() - FIRST_RELEASED)) migration(db);
      db.pragma(`user_version = ${current}`);
    }).immediate();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (found === 0 || !/^SQLITE_(READONLY|CANTOPEN|FULL|IOERR_WRITE)/.test(code)) throw error;
    throw new DowserError(
      'failed',
      `The index is from an earlier Dowser, and must be writable to be upgraded (${message}).`,
    );
  }
}

/** SQLite does not wait for this lock as it does for others, so two first runs at once must retry. */
function enterWalMode(db: Database.Database): void {
  for (;;) {
    try {
      return void db.exec(
        'PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL',
      );
    } catch (error) {
      if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    }
  }
}
