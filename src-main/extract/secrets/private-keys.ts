import { lineEndsOf } from '../decode.ts';

/** Line ends may be escaped, as in JSON, or quoted, as in a reply. */
const KEY_DATA = String.raw`(?:[A-Za-z\d+/=]{40,}(?:\s|\\[rn]|>){0,20}){1,2000}`;
/** A header with no data after it is someone writing about keys. */
const PRIVATE_KEY = new RegExp(
  [
    String.raw`-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}[^]{0,300}?${KEY_DATA}(?:[^]{0,80}?-{4,5} ?END [A-Z\d ]{0,50}-{4,5})?`,
    String.raw`Private-Lines: \d+\s+${KEY_DATA}\S{0,64}`,
    String.raw`AGE-SECRET-KEY-1[A-Z\d]{58}`,
  ].join('|'),
  'g',
);
const MARKS = ['PRIVATE KEY', 'Private-Lines', 'AGE-SECRET-KEY'];

export function hasPrivateKey(text: string): boolean {
  return MARKS.some((mark) => text.includes(mark)) && text.search(PRIVATE_KEY) >= 0;
}

/** The lines after a key keep their numbers. */
export function withoutPrivateKeys(text: string): string {
  return text.replace(PRIVATE_KEY, lineEndsOf);
}
