import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { DowserError, NOT_WRITABLE } from '../contract/errors.ts';

const SIDE_FILES = ['-wal', '-shm'];

export const indexPath = (dataDir: string): string => join(dataDir, 'index.sqlite');
const damagedPath = (dataDir: string): string => join(dataDir, 'index.damaged.sqlite');

/** Call it before writing to the folder. */
export function ensurePrivateFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    if (!['EACCES', 'EPERM', 'EROFS'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new DowserError('failed', NOT_WRITABLE);
  }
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
export type FileId = bigint | null;

export function indexFileId(dataDir: string): FileId {
  return statSync(indexPath(dataDir), { bigint: true, throwIfNoEntry: false })?.ino ?? null;
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export const logBytes = (dataDir: string): number => sizeOf(`${indexPath(dataDir)}-wal`);
export const indexBytes = (dataDir: string): number => sizeOf(indexPath(dataDir)) + logBytes(dataDir);

export function deleteSideFiles(dataDir: string): void {
  for (const suffix of SIDE_FILES) rmSync(indexPath(dataDir) + suffix, { force: true });
}

export function setIndexAside(dataDir: string): void {
  const path = indexPath(dataDir);
  try {
    deleteSideFiles(dataDir);
    if (existsSync(path)) renameSync(path, damagedPath(dataDir));
  } catch (error) {
    // Windows lets no file be renamed or deleted that SQLite has open.
    if (!['EBUSY', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new DowserError(
      'failed',
      'The index has to be replaced, and another Dowser has it open. Quit that one, and try again.',
    );
  }
}

export function deleteIndexSetAside(dataDir: string): void {
  rmSync(damagedPath(dataDir), { force: true });
}

const MB = 2 ** 20;
const reservePath = (dataDir: string): string => join(dataDir, 'reserve');

/**
 * Holds on to some of the disk, as erasing needs room before it makes any. One step may rewrite all of the
 * vocabulary, which grows about as the square root of the text.
 */
export function keepReserve(dataDir: string): void {
  const wanted = Math.round(MB + 0.4 * Math.sqrt(MB * sizeOf(indexPath(dataDir))));
  if (sizeOf(reservePath(dataDir)) >= 0.9 * wanted) return;
  try {
    // Not zeros, which some file systems store in no room at all.
    writeFileSync(reservePath(dataDir), randomBytes(wanted), { mode: 0o600 });
  } catch {
    // What there was room for is kept.
  }
}

export function spendReserve(dataDir: string): void {
  rmSync(reservePath(dataDir), { force: true });
}
