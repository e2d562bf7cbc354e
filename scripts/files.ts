import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The paths of all the files below a folder. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
}

/** The size of a file, or of all the files in a folder. */
export function bytesIn(path: string): number {
  const files = lstatSync(path).isDirectory() ? filesIn(path) : [path];
  return files.reduce((sum, file) => sum + lstatSync(file).size, 0);
}
