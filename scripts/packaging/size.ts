import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The size of a file, or of all the files in a folder. */
export function bytesIn(path: string): number {
  const stats = lstatSync(path);
  if (!stats.isDirectory()) return stats.size;
  return readdirSync(path).reduce((sum, name) => sum + bytesIn(join(path, name)), 0);
}
