import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import type { EngineApi } from '../contract/engine-api.ts';
import { DowserError } from '../contract/errors.ts';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The real path of `path` if, with its links resolved, it is a plain file inside one of the folders. */
export async function fileInside(folders: string[], path: string): Promise<string | null> {
  // Checked as written first: on Windows, merely looking at \\host\share would contact that host.
  if (!folders.some((folder) => isInside(folder, path))) return null;
  try {
    const file = await realpath(path);
    const roots = await Promise.all(folders.map((folder) => realpath(folder).catch(() => folder)));
    return roots.some((root) => isInside(root, file)) && (await stat(file)).isFile() ? file : null;
  } catch {
    return null;
  }
}

/** The real file of an indexed note. It may have become a link to elsewhere since it was indexed. */
export async function noteFile(engine: EngineApi, path: string): Promise<string> {
  const note = await engine.readNote(path);
  const file = await fileInside((await engine.settings()).folders, note.path);
  if (file) return file;
  throw new DowserError('not-found', 'That file cannot be reached. It has moved, or its drive is offline.');
}
