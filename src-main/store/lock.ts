import { join } from 'node:path';
import Database from 'better-sqlite3';
import { ensurePrivateFile } from './files.ts';

const RETRY_MS = 25;

export type Release = () => void;

/**
 * Takes a lock that other threads and processes respect, or returns null if one of them has it.
 * It is SQLite's lock on an empty file, so the system frees it however the holder ends.
 */
export function tryLock(folder: string, name: string): Release | null {
  const path = join(folder, `${name}.lock`);
  ensurePrivateFile(path);
  const file = new Database(path, { timeout: 0 });
  try {
    file.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void file.close();
  } catch (error) {
    file.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return null;
    throw error;
  }
}

export async function waitForLock(folder: string, name: string, signal?: AbortSignal): Promise<Release> {
  for (;;) {
    signal?.throwIfAborted();
    const release = tryLock(folder, name);
    if (release) return release;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
  }
}

export async function withLock<T>(
  folder: string,
  name: string,
  work: () => Promise<T> | T,
  signal?: AbortSignal,
): Promise<T> {
  const release = await waitForLock(folder, name, signal);
  try {
    return await work();
  } finally {
    release();
  }
}
