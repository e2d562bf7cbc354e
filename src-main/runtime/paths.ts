import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** What every path below the folder starts with. */
export function folderPrefix(folder: string): string {
  return folder.endsWith(sep) ? folder : folder + sep;
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folderPrefix(folder));
}

/** The folders that hold the path, outermost first. */
export function foldersHolding(folders: readonly string[], path: string): string[] {
  return folders.filter((folder) => isWithin(folder, path)).sort((a, b) => a.length - b.length);
}

/** The path as the index spells it: absolute, with links followed as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    const above = dirname(absolute);
    return above === absolute ? absolute : join(realPath(above), basename(absolute));
  }
}

/** The path once the folder that holds it has moved; any other path as it is. */
export function relocated(path: string, from: string, to: string): string {
  return isWithin(from, path) ? to + path.slice(from.length) : path;
}
