import { kindOf, SEPARATOR } from './characters.ts';
import { NON_ASCII } from './fold.ts';

/** What every ASCII word with this term starts with: the stemmer rewrites only the end of a word. */
function certainStart(term: string): string {
  const [start] = term.split(/[^a-z0-9]/);
  return start.length > 2 ? start.replace(/(ie|[eily])$/, '') : start;
}

const isLowerCase = (code: number): boolean => code >= 97 && code <= 122;
/** Five bits of each of two characters, which are the same in either case. */
const pairOf = (first: number, second: number): number => ((first & 31) << 5) | (second & 31);

/** Finds the places where a word with one of some terms may be. A regular expression takes longer to compile. */
export class WordStarts {
  private readonly starts: string[];
  private readonly pairs = new Uint8Array(1024);

  constructor(terms: readonly string[]) {
    const ascii = terms.filter((term) => !NON_ASCII.test(term));
    this.starts = [...new Set(ascii.map(certainStart))].filter(Boolean);
    for (const start of this.starts) {
      const pair = pairOf(start.charCodeAt(0), start.charCodeAt(1));
      this.pairs.fill(1, pair, pair + (start.length > 1 ? 1 : 32));
    }
  }

  /** The next such place from the offset on, or -1. Any letter beyond ASCII is one, as it may fold to anything. */
  next(text: string, codes: Uint16Array, from: number): number {
    const { pairs } = this;
    const { length } = text;
    for (let at = from; at < length; at++) {
      const code = codes[at];
      if (code > 127) {
        if (kindOf(code, text, at) !== SEPARATOR) return at;
      } else if (pairs[pairOf(code, codes[at + 1])] === 1 && this.startsAt(codes, at)) return at;
    }
    return -1;
  }

  private startsAt(codes: Uint16Array, at: number): boolean {
    // Neither a word nor a part of a name starts between two small letters.
    if (at > 0 && isLowerCase(codes[at]) && isLowerCase(codes[at - 1])) return false;
    for (const start of this.starts) {
      let same = 0;
      while (same < start.length && (codes[at + same] | 32) === start.charCodeAt(same)) same++;
      if (same === start.length) return true;
    }
    return false;
  }
}
