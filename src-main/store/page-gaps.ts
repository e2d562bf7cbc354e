// When SQLite packs a page's rows together, it leaves old copies of some in the gap before them, where
// secure_delete does not look. No statement reaches that gap, so it is zeroed in the file itself, as
// "B-tree Pages" in SQLite's description of its file format lays it out.
import {
  type BigIntStats,
  closeSync,
  fdatasyncSync,
  fstatSync,
  openSync,
  readSync,
  statSync,
  writeSync,
} from 'node:fs';
import type { Connection } from './database.ts';
import { indexPath, logBytes } from './files.ts';

/** By a page's first byte. Pages of other kinds have no gap. */
const HEADER_BYTES: Record<number, number | undefined> = { 2: 12, 5: 12, 10: 8, 13: 8 };
const LOCK_BYTE = 2 ** 30;

/** Closing a file drops the locks that SQLite holds on it in this process, so these stay open while they exist. */
const opened = new Set<number>();

export function closeDeletedIndexes(): void {
  for (const file of opened) if (fstatSync(file).nlink === 0 && opened.delete(file)) closeSync(file);
}

function openIndexFile(dataDir: string): number {
  closeDeletedIndexes();
  const { dev, ino } = statSync(indexPath(dataDir), { bigint: true });
  const isSame = (stats: BigIntStats): boolean => stats.dev === dev && stats.ino === ino;
  const known = opened.values().find((file) => isSame(fstatSync(file, { bigint: true })));
  return known ?? openSync(indexPath(dataDir), 'r+');
}

/** Such a page lists the parents of those after it, and may start with any of the bytes above. */
function isPointerMap(page: number, pageSize: number, reserved: number): boolean {
  const isItsTurn = (each: number): boolean => (each - 2) % (Math.floor((pageSize - reserved) / 5) + 1) === 0;
  return isItsTurn(page) || (page - 2 === LOCK_BYTE / pageSize && isItsTurn(page - 1));
}

function zeroGaps(file: number, pages: number, pageSize: number): void {
  const [bytes, zeros] = [Buffer.alloc(pageSize), Buffer.alloc(pageSize)];
  readSync(file, bytes, 0, pageSize, 0);
  const reserved = bytes[20];
  // The first page holds only the schema, and Windows lets nobody read the one with the lock bytes.
  for (let page = 2; page <= pages; page++) {
    const offset = (page - 1) * pageSize;
    if (offset === LOCK_BYTE || isPointerMap(page, pageSize, reserved)) continue;
    const header = readSync(file, bytes, 0, 8, offset) === 8 && HEADER_BYTES[bytes[0]];
    if (!header) continue;
    const [start, end] = [header + 2 * bytes.readUInt16BE(3), bytes.readUInt16BE(5)];
    if (start >= end || end > pageSize) continue;
    const length = readSync(file, bytes, 0, end - start, offset + start);
    if (bytes.compare(zeros, 0, length, 0, length) !== 0) writeSync(file, zeros, 0, length, offset + start);
  }
  fdatasyncSync(file);
}

/** For a plain index whose log has just been emptied. Returns false if another process has written since. */
export function zeroPageGaps(db: Connection): boolean {
  // With the write lock and an empty log, nothing else can write to the file.
  return db.write(() => {
    if (logBytes(db.dataDir) > 0) return false;
    const [pages, pageSize] = ['page_count', 'page_size'].map((name) => db.value<number>(`PRAGMA ${name}`)!);
    const file = openIndexFile(db.dataDir);
    opened.add(file);
    // The file may have been replaced since the connection was made.
    if (db.isCurrent()) zeroGaps(file, pages, pageSize);
    // Windows keeps the locks, and would keep an open file from being replaced.
    if (process.platform === 'win32' && opened.delete(file)) closeSync(file);
    // Or the cached pages would be written back as they were.
    db.exec('PRAGMA shrink_memory');
    return true;
  });
}
