import { readDate } from './dates.ts';

/** A clock that was never set starts in 1970 or 1980, before there were PDFs or digital photos. */
const EARLIEST = Date.UTC(1981, 0);

/** A time, in ISO form, that a camera, a scanner or a program stamped on a file. */
export function deviceDate(time: string): number | null {
  const date = readDate(time);
  return typeof date === 'number' && date >= EARLIEST ? date : null;
}
