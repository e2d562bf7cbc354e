import { distance } from 'fastest-levenshtein';
import { LRUCache } from 'lru-cache';
import type { Connection } from '../../store/database.ts';
import {
  isIndexed,
  knownWords,
  matchBlocks,
  type Postings,
  scoreBlocks,
  type TermSequence,
  toMatch,
  wordsOfLength,
  wordsStartingWith,
} from '../../store/keywords.ts';
import { termOf } from '../../text/analyser.ts';
import { isEnglishWord } from '../../text/dictionary.ts';
import { isStopWord } from '../../text/language.ts';

const POSTINGS_CACHE_BYTES = 48 * 2 ** 20;
const MOST_COMPLETIONS = 32;
const SHORTEST_CORRECTED = 4;
const SHORTEST_WITH_TWO_EDITS = 8;

export interface Completion {
  word: string;
  term: string;
  count: number;
}

/** Edits between two words, where swapping two neighbours is one. */
function editsBetween(a: string, b: string): number {
  let edits = distance(a, b);
  if (edits < 2 || edits > 3) return edits;
  for (let i = 1; i < a.length; i++) {
    edits = Math.min(edits, 1 + distance(a.slice(0, i - 1) + a[i] + a[i - 1] + a.slice(i + 1), b));
  }
  return edits;
}

/** What the keyword index says about terms, remembered for as long as the notes do not change. */
export class Lexicon {
  private readonly db: Connection;
  private readonly postingsCache = new LRUCache<string, Postings>({
    maxSize: POSTINGS_CACHE_BYTES,
    sizeCalculation: ({ blocks }) => 400 + blocks.length * 8,
  });
  private readonly completionCache = new LRUCache<string, Completion[]>({ max: 500 });
  private readonly correctionCache = new LRUCache<string, { word: string | null }>({ max: 500 });

  constructor(db: Connection) {
    this.db = db;
  }

  /** BM25 is a sum over terms, so each is scored by FTS5 alone, once, and the sums are made here. */
  postings(sequence: TermSequence): Postings {
    return remember(this.postingsCache, toMatch(sequence), () => scoreBlocks(this.db, sequence));
  }

  /** The blocks that hold the sequence, each with score 1. It is several times quicker than scoring them. */
  holders(sequence: TermSequence): Postings {
    return remember(this.postingsCache, `unscored ${toMatch(sequence)}`, () => {
      const blocks = new Int32Array(matchBlocks(this.db, sequence));
      return { blocks, scores: new Float32Array(blocks.length).fill(1) };
    });
  }

  has(sequence: TermSequence): boolean {
    const known = this.postingsCache.peek(toMatch(sequence));
    return known ? known.blocks.length > 0 : isIndexed(this.db, sequence);
  }

  /** The commonest words with this start, itself included, the commonest first. */
  completions(prefix: string): Completion[] {
    return remember(this.completionCache, prefix, () => {
      const [words, counts] = wordsStartingWith(this.db, prefix, MOST_COMPLETIONS);
      return words.map((word, i) => ({ word, term: termOf(word), count: counts[i] }));
    });
  }

  /** The closest word in the notes; of several, the commonest. */
  correction(word: string): string | null {
    if (word.length < SHORTEST_CORRECTED || !/^[\p{L}\p{M}]+$/u.test(word)) return null;
    return remember(this.correctionCache, word, () => {
      const closest = this.closestWord(word);
      // "Roof" is no misspelling of "root", even if only the latter is in the notes.
      return { word: closest !== null && isEnglishWord(word) ? null : closest };
    }).word;
  }

  private closestWord(word: string): string | null {
    const allowed = word.length >= SHORTEST_WITH_TWO_EDITS ? 2 : 1;
    const sameStart = wordsOfLength(this.db, word[0], word.length - allowed, word.length + allowed);
    // In a short word, another first letter nearly always makes an unrelated word.
    const letters = word.length > SHORTEST_CORRECTED ? [...'abcdefghijklmnopqrstuvwxyz'] : [];
    const otherStart = knownWords(this.db, [
      word[1] + word[0] + word.slice(2),
      ...letters.flatMap((letter) => [letter + word, letter + word.slice(1), word.slice(1)]),
    ]);
    let best = { word: null as string | null, edits: allowed, count: 0 };
    for (const [candidates, counts] of [sameStart, otherStart]) {
      candidates.forEach((candidate, i) => {
        const edits = editsBetween(word, candidate);
        const isBetter = edits < best.edits || (edits === best.edits && counts[i] > best.count);
        if (isBetter && !isStopWord(candidate)) best = { word: candidate, edits, count: counts[i] };
      });
    }
    return best.word;
  }
}

export function remember<Value extends object>(
  cache: LRUCache<string, Value>,
  key: string,
  make: () => Value,
): Value {
  let value = cache.get(key);
  if (!value) cache.set(key, (value = make()));
  return value;
}
