import { closeSync, openSync, readSync } from 'node:fs';
import type Database from 'better-sqlite3';

/** By data folder. Each thread that opens an index is given its key first. */
const keys = new Map<string, Uint8Array>();

export function setIndexKey(dataDir: string, key: Uint8Array | null): void {
  if (key) keys.set(dataDir, key);
  else keys.delete(dataDir);
}

export const indexKey = (dataDir: string): Uint8Array | undefined => keys.get(dataDir);

/** AEGIS writes as fast as no cipher. The key is raw, so opening derives nothing. */
export function applyKey(db: Database.Database, key: Uint8Array, pragma: 'key' | 'rekey' = 'key'): void {
  db.exec(`PRAGMA cipher = 'aegis'; PRAGMA ${pragma} = 'raw:${Buffer.from(key).toString('hex')}'`);
}

/**
 * The cipher puts its salt where SQLite's name stands, and leaves the page size and three constants as they are.
 * Only for a file that SQLite has refused: closing it drops this process's locks on it.
 */
export function looksEncrypted(path: string): boolean {
  const header = Buffer.alloc(24);
  const file = openSync(path, 'r');
  readSync(file, header);
  closeSync(file);
  return (
    !header.toString('latin1').startsWith('SQLite format 3') &&
    /^4000.{6}402020$/.test(header.toString('hex', 16))
  );
}
