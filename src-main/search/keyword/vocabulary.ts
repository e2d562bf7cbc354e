import { LRUCache } from 'lru-cache';
import type { Connection } from '../../store/database.ts';
import { isKnownWord, knownWords, longWords, wordsOfLength } from '../../store/keywords.ts';
import { ACCENTED } from '../../text/spellings.ts';
import { remember } from './remember.ts';

/** A word of the notes in one of its spellings. */
export interface Entry {
  folded: string;
  spelling: string;
  count: number;
}

/** The start of some words, and how long they are at most. */
export type WordStart = [start: string, longest: number];

const SHORTEST_COMPOUND = 6;
const LONGEST_COMPOUND = 40;

/** The words that are in the notes, as they are written there. */
export class Vocabulary {
  private readonly db: Connection;
  private longWords: string | undefined;
  /** Many languages give a word the same stem, and so ask the same. */
  private readonly byStart = new LRUCache<string, Entry[]>({ max: 500 });

  constructor(db: Connection) {
    this.db = db;
  }

  has(folded: string): boolean {
    return isKnownWord(this.db, folded);
  }

  /** Those of the words that are in the notes. */
  commonestFirst(words: readonly string[]): string[] {
    if (words.length === 0) return [];
    const [known, counts] = knownWords(this.db, words);
    return [...known.keys()].sort((a, b) => counts[b] - counts[a]).map((i) => known[i]);
  }

  /** The spellings with accents of the words with this start. */
  accented([start, longest]: WordStart): Entry[] {
    return remember(this.byStart, `${ACCENTED}${start} ${longest}`, () => {
      // An entry holds the word twice, and a spelling may be a letter or two longer than its folded form.
      const [keys, counts] = wordsOfLength(this.db, ACCENTED + start, 0, 2 * (longest + 2));
      return keys.map((key, i) => {
        const [, folded, spelling] = key.split(ACCENTED);
        return { folded, spelling, count: counts[i] };
      });
    });
  }

  /** Every spelling of the words with this start. */
  startingWith([start, longest]: WordStart): Entry[] {
    return remember(this.byStart, `${start} ${longest}`, () => {
      const [words, counts] = wordsOfLength(this.db, start, 0, longest);
      if (words.length === 0) return [];
      const unaccented = new Map(words.map((word, i) => [word, counts[i]]));
      const accented = this.accented([start, longest]).filter(({ folded }) => unaccented.has(folded));
      for (const { folded, count } of accented) unaccented.set(folded, unaccented.get(folded)! - count);
      const plain = [...unaccented].map(([folded, count]) => ({ folded, spelling: folded, count }));
      return [...accented, ...plain.filter(({ count }) => count > 0)];
    });
  }

  /** Long words in Latin letters that hold the text, each with where in it that is. */
  longWordsWith(text: string, most: number): [word: string, at: number][] {
    // No index finds the middle of a word, and one string is searched in well under a millisecond.
    const all = (this.longWords ??= ` ${longWords(this.db, SHORTEST_COMPOUND, LONGEST_COMPOUND)} `);
    const found: [string, number][] = [];
    for (let at = all.indexOf(text); at >= 0 && found.length < most; at = all.indexOf(text, at + 1)) {
      const start = all.lastIndexOf(' ', at) + 1;
      found.push([all.slice(start, all.indexOf(' ', at)), at - start]);
    }
    return found;
  }
}
