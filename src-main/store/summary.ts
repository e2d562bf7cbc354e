import type { FileCount, SkippedFile } from '../contract/status.ts';
import type { Connection } from './database.ts';
import { DOCUMENTS } from './note-reads.ts';
import type { Obstacle } from './records.ts';
import { obstacles, scopeOf, unwatchedFolders } from './sources.ts';

export interface Omissions {
  skipped: SkippedFile[];
  obstacles: Obstacle[];
}

export interface IndexSummary extends Omissions {
  notes: number;
  files: FileCount[];
  passages: number;
  embedded: number;
  /** The fingerprint of the model whose vectors `embedded` counts. */
  model: string | null;
  whyNoVectors: string | null;
  warnings: SkippedFile[];
  notesPerFolder: Record<string, number>;
  unwatched: Record<string, string>;
  encrypted: boolean;
  repairedAt: number | null;
}

function reported(db: Connection, column: 'skipped' | 'warning'): SkippedFile[] {
  const rows = db.tuples<
    [string, string, string, string]
  >(`SELECT path, part, trail, ${column} FROM ${DOCUMENTS}
    WHERE (skipped IS NOT NULL OR warning IS NOT NULL) AND ${column} IS NOT NULL ORDER BY path, part`);
  return rows.map(([path, part, trail, reason]) =>
    part ? { path, part, trail: JSON.parse(trail) as string[], reason } : { path, reason },
  );
}

/** What was not read. Unlike the whole summary, it takes no look at the other notes. */
export function omissions(db: Connection): Omissions {
  return { skipped: reported(db, 'skipped'), obstacles: obstacles(db) };
}

export function countNotes(db: Connection): number {
  return db.value<number>('SELECT count(*) FROM documents WHERE NOT name_only')!;
}

export function countNotesBelow(db: Connection, folder: string): number {
  return db.value<number>(
    `SELECT count(*) FROM ${DOCUMENTS} WHERE path >= ? AND path < ? AND NOT name_only`,
    ...scopeOf(folder).slice(1),
  )!;
}

export function summarise(db: Connection, folders: readonly string[]): IndexSummary {
  const { model, nextModel } = db.state();
  return {
    notes: countNotes(db),
    // A mailbox or a zip has no text of its own, but it has been read.
    files: db.rows(`SELECT type, count(*) AS count FROM documents d
      WHERE id IN (SELECT id FROM documents WHERE name_only) AND NOT EXISTS (
        SELECT 1 FROM documents WHERE source = d.source AND part > iif(d.part = '', '', d.part || '/')
          AND (d.part = '' OR part < d.part || '0'))
      GROUP BY 1 ORDER BY 2 DESC, 1`),
    ...db.row<Pick<IndexSummary, 'passages' | 'embedded'>>(
      'SELECT total(passages) AS passages, total(passages - unembedded) AS embedded FROM documents',
    )!,
    model: nextModel ?? model,
    whyNoVectors: db.whyNoVectors(),
    ...omissions(db),
    warnings: reported(db, 'warning'),
    notesPerFolder: Object.fromEntries(folders.map((folder) => [folder, countNotesBelow(db, folder)])),
    unwatched: unwatchedFolders(db),
    encrypted: db.isEncrypted,
    repairedAt: db.value<number | null>('SELECT repaired_at FROM state')!,
  };
}
