import type { Opened } from '../containers/part.ts';
import { decodeText } from '../decode.ts';
import { isDayOne, openDayOne } from './day-one.ts';
import { isKeepNote, openKeepNote } from './keep.ts';
import { isRoam, openRoam } from './roam.ts';

const EXPORTS = [
  [isKeepNote, openKeepNote],
  [isRoam, openRoam],
  [isDayOne, openDayOne],
] as const;

/** The reader of the app whose export starts so, if any. Other JSON is never parsed. */
export function jsonExportReader(head: string): ((bytes: Buffer) => Opened | Promise<Opened>) | undefined {
  const open = EXPORTS.find(([isIt]) => isIt(head))?.[1];
  return open && ((bytes) => open(JSON.parse(decodeText(bytes))));
}
