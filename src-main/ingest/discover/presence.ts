// An unplugged drive leaves an empty folder behind, or none, and so does deleting the notes. Only the folder
// itself tells the two apart: emptied, it is the one that it was.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { isLeftOutByConvention } from '../../extract/conventions.ts';

const MOUNTED = 'mounted ';

/** Differs when a drive has been unplugged or plugged in, or the folder replaced. */
export function lookOf(folder: string): string {
  const { dev, ino, birthtimeMs } = statSync(folder);
  return `${statSync(dirname(folder)).dev === dev ? '' : MOUNTED}${dev} ${ino} ${birthtimeMs}`;
}

export const isMounted = (look: string | undefined): boolean => look?.startsWith(MOUNTED) ?? false;

/** Whether another folder stands where the one with the indexed files was. `samples` are some of their paths. */
export function isStandIn(
  folder: string,
  look: string,
  before: string | undefined,
  samples: string[],
): boolean {
  if (look === before || samples.length === 0 || samples.some((path) => existsSync(path))) return false;
  if (isMounted(before) && !isMounted(look)) return true;
  // The system leaves files of its own in a mount point.
  const isClutter = (name: string): boolean =>
    isLeftOutByConvention(name, name, true) || /^(desktop\.ini|thumbs\.db)$/i.test(name);
  return readdirSync(folder).every(isClutter);
}
