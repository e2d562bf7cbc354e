import { lstatSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { identityOf } from '../../platform/file-systems.ts';
import type { FileStamp, SourceStamp } from '../../store/records.ts';

/** A file as a scan sees it. */
export interface SeenFile extends FileStamp {
  /** The path's own bytes, when they are not UTF-8 and `path` is only a reading of them. */
  rawPath?: Uint8Array;
  /** The outermost added folder that holds it. */
  root: string;
}

export type FoundFile = SeenFile & SourceStamp;

const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? 'unknown error';
export const isGone = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(errorCode(error));

export function whyUnreadable(error: unknown): string {
  if (['EACCES', 'EPERM'].includes(errorCode(error))) return 'Dowser has no permission to read it.';
  return `It could not be read just now (${errorCode(error)}).`;
}

/** A name that is not UTF-8 arrives garbled. It is found by scanning the last folder above it that is not. */
export function scannable(path: string): string {
  const garbledAt = path.indexOf('\ufffd');
  return garbledAt < 0 ? path : dirname(path.slice(0, garbledAt + 1));
}

/** The path to scan in order to find this file again. */
export function scopeOfFile({ path, rawPath }: SeenFile): string {
  return rawPath ? scannable(Buffer.from(rawPath).toString()) : path;
}

export function hasVanished({ path, rawPath }: SeenFile): boolean {
  try {
    return !lstatSync(rawPath ? Buffer.from(rawPath) : path).isFile();
  } catch (error) {
    return isGone(error);
  }
}

export function toSeenFile(root: string, path: string, stats: Stats, raw?: Buffer): SeenFile {
  const file: SeenFile = {
    path,
    root,
    size: stats.size,
    // Whole numbers come back from SQLite's JSON exactly. The change time is in microseconds.
    modified: Math.floor(stats.mtimeMs),
    changed: Math.floor(stats.ctimeMs * 1000),
    identity: identityOf(raw ?? path, stats),
  };
  if (raw) file.rawPath = new Uint8Array(raw);
  return file;
}
