import type { SkippedFile } from '../contract/status.ts';
import type { Connection } from './database.ts';
import { countWithin, obstacles } from './note-reads.ts';
import type { Obstacle } from './records.ts';

export interface IndexSummary {
  notes: number;
  passages: number;
  embedded: number;
  /** The fingerprint of the model that made the vectors. */
  model: string | null;
  whyNoVectors: string | null;
  skipped: SkippedFile[];
  warnings: SkippedFile[];
  obstacles: Obstacle[];
  notesPerFolder: Record<string, number>;
}

function reported(db: Connection, column: 'skipped' | 'warning'): SkippedFile[] {
  return db.rows(`SELECT path, ${column} AS reason FROM notes
    WHERE (skipped IS NOT NULL OR warning IS NOT NULL) AND ${column} IS NOT NULL ORDER BY path`);
}

export function summarise(db: Connection, folders: readonly string[]): IndexSummary {
  return {
    ...db.row<Pick<IndexSummary, 'notes' | 'passages' | 'embedded'>>(`SELECT count(*) AS notes,
      total(passages) AS passages, total(passages - unembedded) AS embedded FROM notes`)!,
    model: db.state().model,
    whyNoVectors: db.whyNoVectors(),
    skipped: reported(db, 'skipped'),
    warnings: reported(db, 'warning'),
    obstacles: obstacles(db),
    notesPerFolder: Object.fromEntries(folders.map((folder) => [folder, countWithin(db, folder)])),
  };
}
