import type { Settings } from '../contract/settings.ts';
import type { Connection } from './database.ts';
import type { FileStamp } from './records.ts';

type Look = Omit<FileStamp, 'changed'>;

/** A file that the user had made a choice for, and that has gone. */
export interface Departure extends Look {
  /** Hashes of some of its words. */
  sketch: number[];
  /** Its own marks and those of its parts, once they have been taken out of the settings. */
  marks: Settings['marks'] | null;
  /** The sources up to this id are known not to be it. */
  comparedTo: number;
}

export function lastSourceId(db: Connection): number {
  return db.value<number>(`SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'sources'`)!;
}

export function saveDeparture(db: Connection, departure: Departure): void {
  const { path, size, modified, identity, sketch, marks, comparedTo } = departure;
  const json = [sketch, marks].map((value) => JSON.stringify(value));
  db.run(
    'INSERT OR REPLACE INTO departed VALUES (?, ?, ?, ?, ?, ?, ?)',
    path,
    size,
    modified,
    identity,
    ...json,
    comparedTo,
  );
}

export function forgetDeparture(db: Connection, path: string): void {
  db.run('DELETE FROM departed WHERE path = ?', path);
  db.run('UPDATE state SET needs_checkpoint = 1');
}

/** Those that are new, or have not been compared with every source. */
export function openDepartures(db: Connection): Departure[] {
  return db
    .rows<Look & { sketch: string; marks: string; comparedTo: number }>(
      `SELECT path, size, modified, identity, sketch, marks, compared_to AS comparedTo FROM departed
        WHERE marks = 'null' OR compared_to < ?`,
      lastSourceId(db),
    )
    .map((row) => ({ ...row, sketch: JSON.parse(row.sketch), marks: JSON.parse(row.marks) }));
}

export function sourcesAfter(db: Connection, id: number): (Look & { id: number })[] {
  return db.rows('SELECT id, path, size, modified, identity FROM sources WHERE id > ?', id);
}
