import { resolve } from 'node:path';
import { DowserError } from '../contract/errors.ts';

/** An unset shell variable arrives as an empty argument, which must not stand for the current folder. */
export function absolute(path: string): string {
  if (path === '') throw new DowserError('invalid-request', 'The path is empty.');
  return resolve(path);
}
