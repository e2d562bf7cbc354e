import { chmodSync, closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SIDE_FILES = ['-wal', '-shm'];

export const indexPath = (dataDir: string): string => join(dataDir, 'index.sqlite');
const damagedPath = (dataDir: string): string => join(dataDir, 'index.damaged.sqlite');

export function ensurePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (statSync(folder).mode & 0o077) chmodSync(folder, 0o700);
}

/**
 * SQLite would create the file readable by all, and gives its side files the same mode. An existing file
 * is never opened here: closing it would drop the locks that SQLite holds on it in this process.
 */
export function ensurePrivateFile(path: string): void {
  try {
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** Tells one index file from the one that replaces it. Null when there is none. */
export function indexFileId(dataDir: string): number | null {
  return statSync(indexPath(dataDir), { throwIfNoEntry: false })?.ino ?? null;
}

export function indexBytes(dataDir: string): number {
  const sizeOf = (suffix: string): number =>
    statSync(indexPath(dataDir) + suffix, { throwIfNoEntry: false })?.size ?? 0;
  return sizeOf('') + sizeOf('-wal');
}

export function setIndexAside(dataDir: string): void {
  const path = indexPath(dataDir);
  for (const suffix of SIDE_FILES) rmSync(path + suffix, { force: true });
  if (existsSync(path)) renameSync(path, damagedPath(dataDir));
}

export function deleteIndexSetAside(dataDir: string): void {
  rmSync(damagedPath(dataDir), { force: true });
}
