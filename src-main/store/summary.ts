import type { SkippedFile } from '../contract/status.ts';
import type { Connection } from './database.ts';
import { countWithin, obstacles } from './note-reads.ts';
import type { Obstacle } from './records.ts';

export interface Omissions {
  skipped: SkippedFile[];
  obstacles: Obstacle[];
}

export interface IndexSummary extends Omissions {
  notes: number;
  passages: number;
  embedded: number;
  /** The fingerprint of the model that made the vectors. */
  model: string | null;
  whyNoVectors: string | null;
  warnings: SkippedFile[];
  notesPerFolder: Record<string, number>;
}

function reported(db: Connection, column: 'skipped' | 'warning'): SkippedFile[] {
  return db.rows(`SELECT path, ${column} AS reason FROM notes
    WHERE (skipped IS NOT NULL OR warning IS NOT NULL) AND ${column} IS NOT NULL ORDER BY path`);
}

/** What was not read. Unlike the whole summary, it takes no look at the other notes. */
export function omissions(db: Connection): Omissions {
  return { skipped: reported(db, 'skipped'), obstacles: obstacles(db) };
}

export function summarise(db: Connection, folders: readonly string[]): IndexSummary {
  return {
    ...db.row<Pick<IndexSummary, 'notes' | 'passages' | 'embedded'>>(`SELECT count(*) AS notes,
      total(passages) AS passages, total(passages - unembedded) AS embedded FROM notes`)!,
    model: db.state().model,
    whyNoVectors: db.whyNoVectors(),
    ...omissions(db),
    warnings: reported(db, 'warning'),
    notesPerFolder: Object.fromEntries(folders.map((folder) => [folder, countWithin(db, folder)])),
  };
}
