import { kindOf, SEPARATOR } from './characters.ts';
import { NON_ASCII } from './fold.ts';

/** What every ASCII word with this term starts with: the stemmer rewrites only the end of a word. */
function certainStart(term: string): string {
  const [start] = term.split(/[^a-z0-9]/);
  return start.length > 2 ? start.replace(/(ie|[eily])$/, '') : start;
}

const isLowerCase = (code: number): boolean => code >= 97 && code <= 122;

/** Four characters of all starts are followed at once: a byte for each, with a bit for each group of starts. */
const FOLLOWED = 4;
const GROUPS = 8;

/** Stops at the fourth character of a likely start, beyond ASCII, or at the end. A call would slow its loop. */
function follow(places: Int32Array, codes: Uint16Array, from: number, end: number): number {
  let at = from;
  for (let begun = 0; at < end; at++) {
    const code = codes[at];
    begun = ((begun << GROUPS) | 0xff) & places[code & 127];
    if (((begun >>> (GROUPS * (FOLLOWED - 1))) | (code >> 7)) !== 0) break;
  }
  return at;
}

/** Finds the places where a word with one of some terms may be. A regular expression takes longer to compile. */
export class WordStarts {
  private readonly starts: string[];
  /** By character: where in which starts it may stand. */
  private readonly places = new Int32Array(128);

  constructor(terms: readonly string[]) {
    const { places } = this;
    const ascii = terms.filter((term) => !NON_ASCII.test(term));
    // In order, so that the starts of a group are alike.
    this.starts = [...new Set(ascii.map(certainStart))].filter(Boolean).sort();
    let anywhere = 0;
    this.starts.forEach((start, i) => {
      for (let place = 0; place < FOLLOWED; place++) {
        const bit = 1 << (GROUPS * place + Math.floor((i * GROUPS) / this.starts.length));
        if (place >= start.length) anywhere |= bit;
        else for (const code of [start.charCodeAt(place), start.charCodeAt(place) - 32]) places[code] |= bit;
      }
    });
    for (let code = 0; code < places.length; code++) places[code] |= anywhere;
  }

  /** The next such place from the offset on, or -1. Any letter beyond ASCII is one, as it may fold to anything. */
  next(text: string, codes: Uint16Array, from: number): number {
    for (let at = from; ; at++) {
      const after = at;
      at = follow(this.places, codes, at, text.length);
      for (let start = Math.max(after, at - FOLLOWED + 1); start <= at && start < text.length; start++) {
        if (this.startsAt(codes, start)) return start;
      }
      if (at >= text.length) return -1;
      if (codes[at] > 127 && kindOf(codes[at], text, at) !== SEPARATOR) return at;
      // Another start may have begun inside the false one.
      if (codes[at] <= 127) at -= FOLLOWED - 1;
    }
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
