import { sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { folderPrefix, isWithin } from '../runtime/paths.ts';
import type { Connection } from './database.ts';
import { DOCUMENTS } from './note-reads.ts';
import type { Obstacle, SourceStamp } from './records.ts';

/** Selects a path and all below it; its parameters come from `scopeOf`. */
export const IN_SCOPE = '(path = ? OR (path >= ? AND path < ?))';

export function scopeOf(path: string): [string, string, string] {
  const prefix = folderPrefix(path);
  return [path, prefix, prefix.slice(0, -1) + String.fromCharCode(sep.charCodeAt(0) + 1)];
}

export type StampColumns = [
  paths: string[],
  sizes: number[],
  modified: number[],
  changed: number[],
  readers: string[],
];

export function stampsWithin(db: Connection, scope: string): StampColumns {
  return db.columns(
    `SELECT json_group_array(path), json_group_array(size), json_group_array(modified),
      json_group_array(changed), json_group_array(reader) FROM sources WHERE ${IN_SCOPE}`,
    ...scopeOf(scope),
  );
}

export function sourceAt(db: Connection, path: string): (SourceStamp & { id: number }) | undefined {
  return db.row('SELECT * FROM sources WHERE path = ?', path);
}

export function countSources(db: Connection, scope?: string): number {
  if (scope === undefined) return db.value<number>('SELECT count(*) FROM sources')!;
  return db.value<number>(`SELECT count(*) FROM sources WHERE ${IN_SCOPE}`, ...scopeOf(scope))!;
}

/** Some of the files below the path, from all over it. */
export function samplePaths(db: Connection, scope: string): string[] {
  return db.values(
    `SELECT path FROM sources WHERE ${IN_SCOPE} ORDER BY id % 61, id LIMIT 40`,
    ...scopeOf(scope),
  );
}

export function allSourcePaths(db: Connection): string[] {
  return db.columns<[string[]]>('SELECT json_group_array(path) FROM sources')[0];
}

/** By part. */
export function knownDigests(db: Connection, path: string): Map<string, string> {
  return new Map(
    db.tuples<[string, string]>(
      `SELECT part, digest FROM ${DOCUMENTS} WHERE path = ? AND digest IS NOT NULL`,
      path,
    ),
  );
}

/** Gives files other paths. They keep their ids, and are then read again for their new names. */
export function renameSources(db: Connection, moves: ReadonlyMap<string, string>): void {
  if (moves.size === 0) return;
  db.write(() => {
    const revision = db.nextRevision();
    for (const [from, to] of moves) {
      const id = db.value<number>(
        'UPDATE OR IGNORE sources SET path = ?, changed = -1 WHERE path = ? RETURNING id',
        to,
        from,
      );
      db.run('UPDATE documents SET revision = ?, digest = NULL WHERE source = ?', revision, id ?? null);
    }
  });
}

/** Has every file read again from its first byte, while what it gave before goes on answering. */
export function outdateSources(db: Connection): void {
  db.exec(
    `UPDATE sources SET reader = 'outdated'; UPDATE documents SET digest = NULL WHERE digest IS NOT NULL`,
  );
}

export function obstacles(db: Connection): Obstacle[] {
  return db.rows('SELECT path, kind, reason FROM obstacles ORDER BY path');
}

/** Makes these the obstacles at and below the path. */
export function replaceObstacles(db: Connection, scope: string, found: readonly Obstacle[]): void {
  const describe = (list: readonly Obstacle[]): string =>
    list
      .map(({ path, reason }) => `${path}\0${reason}`)
      .sort()
      .join('\0');
  const known = db.rows<Obstacle>(`SELECT * FROM obstacles WHERE ${IN_SCOPE}`, ...scopeOf(scope));
  if (describe(known) === describe(found)) return;
  db.write(() => {
    db.run(`DELETE FROM obstacles WHERE ${IN_SCOPE}`, ...scopeOf(scope));
    for (const { path, kind, reason } of found) {
      db.run('INSERT OR REPLACE INTO obstacles VALUES (?, ?, ?)', path, kind, reason);
    }
  });
}

/** By folder: what the file system said of it when it last held files. */
export function knownMounts(db: Connection): Map<string, string> {
  return new Map(db.tuples<[string, string]>('SELECT path, look FROM mounts'));
}

export function saveMounts(db: Connection, changes: ReadonlyMap<string, string | null>): void {
  for (const [path, look] of changes) {
    if (look === null) db.run('DELETE FROM mounts WHERE path = ?', path);
    else db.run('INSERT OR REPLACE INTO mounts VALUES (?, ?)', path, look);
  }
}

/** By added folder: why it is only rescanned. */
export function unwatchedFolders(db: Connection): Record<string, string> {
  return Object.fromEntries(db.tuples<[string, string]>('SELECT path, reason FROM unwatched'));
}

export function saveUnwatched(db: Connection, reasons: Record<string, string>): void {
  if (isDeepStrictEqual(reasons, unwatchedFolders(db))) return;
  db.write(() => {
    db.run('DELETE FROM unwatched');
    db.run('INSERT INTO unwatched SELECT key, atom FROM json_each(?)', JSON.stringify(reasons));
  });
}

/** Forgets what is known of the places outside these folders. */
export function forgetPlacesOutside(db: Connection, folders: readonly string[]): void {
  for (const table of ['obstacles', 'mounts', 'unwatched', 'departed']) {
    for (const path of db.values<string>(`SELECT path FROM ${table}`)) {
      if (folders.some((folder) => isWithin(folder, path))) continue;
      db.run(`DELETE FROM ${table} WHERE path = ?`, path);
      db.run('UPDATE state SET needs_checkpoint = 1');
    }
  }
}
