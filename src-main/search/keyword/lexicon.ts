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
import { termOf, type Word } from '../../text/analyser.ts';
import { isEnglishWord } from '../../text/dictionary.ts';
import { isStopWord } from '../../text/language.ts';
import { isPlaceName } from '../../text/place-names.ts';
import { LibraryLanguages } from './library-languages.ts';
import { onlyWhere, pick, placesAmong } from './postings.ts';
import { remember } from './remember.ts';
import { Vocabulary } from './vocabulary.ts';
import type { Way } from './ways.ts';

const POSTINGS_CACHE_BYTES = 48 * 2 ** 20;
/** Each look passes over all of a word's blocks, and so many take as long as scoring them. */
const LOOKS_TO_SCORE_ALL = 8;
const MOST_COMPLETIONS = 32;
const MOST_CORRECTIONS = 4;
const SHORTEST_CORRECTED = 4;
const SHORTEST_WITH_TWO_EDITS = 8;

export interface Completion {
  word: string;
  term: string;
  count: number;
}

const unscored = (key: string): string => `unscored ${key}`;

/** Edits between two words, where swapping two neighbours is one. */
function editsBetween(a: string, b: string): number {
  let edits = distance(a, b);
  if (edits < 2 || edits > 3) return edits;
  for (let i = 1; i < a.length; i++) {
    edits = Math.min(edits, 1 + distance(a.slice(0, i - 1) + a[i] + a[i - 1] + a.slice(i + 1), b));
  }
  return edits;
}

/** Two stray letters make another word, as Portugal is beside portal. Two that are typed twice do not. */
function isTooShortFor(typed: string, word: string): boolean {
  const undoubled = (text: string): number => text.replace(/(.)\1/g, '$1').length;
  return typed.length - word.length >= 2 && undoubled(typed) - undoubled(word) >= 2;
}

/** What the keyword index says about terms, remembered for as long as the notes do not change. */
export class Lexicon {
  readonly vocabulary: Vocabulary;
  /** By a word and the languages that it is read in. */
  readonly ways = new LRUCache<string, Way[]>({ max: 2000 });
  private readonly db: Connection;
  private readonly isInNote: (block: number) => boolean;
  private libraryLanguages: LibraryLanguages | undefined;
  private readonly postingsCache = new LRUCache<string, Postings>({
    maxSize: POSTINGS_CACHE_BYTES,
    sizeCalculation: ({ blocks }) => 400 + blocks.length * 8,
  });
  private readonly looks = new LRUCache<string, number>({ max: 2000 });
  private readonly completionCache = new LRUCache<string, Completion[]>({ max: 500 });
  private readonly correctionCache = new LRUCache<string, string[]>({ max: 500 });

  constructor(db: Connection, isInNote: (block: number) => boolean) {
    this.isInNote = isInNote;
    this.db = db;
    this.vocabulary = new Vocabulary(db);
  }

  get languages(): LibraryLanguages {
    return (this.libraryLanguages ??= new LibraryLanguages(this.db));
  }

  /** BM25 is a sum over terms, so each is scored by FTS5 alone, once, and the sums are made here. */
  postings(sequence: TermSequence): Postings {
    return this.fetch(toMatch(sequence), sequence, () => scoreBlocks(this.db, sequence));
  }

  /** The blocks that hold the sequence, each with score 1. It is several times quicker than scoring them. */
  holders(sequence: TermSequence): Postings {
    return this.fetch(unscored(toMatch(sequence)), sequence, () => {
      const blocks = new Int32Array(matchBlocks(this.db, sequence));
      return { blocks, scores: new Float32Array(blocks.length).fill(1), matching: blocks.length };
    });
  }

  /** The postings of the blocks that are marked. Each is scored once, as the next keystroke mostly wants the same. */
  postingsAmong(sequence: TermSequence, among: Uint8Array): Postings {
    const key = toMatch(sequence);
    const { blocks, matching } = this.holders(sequence);
    const { scores: known } =
      this.postingsCache.get(key) ??
      remember(this.postingsCache, `partly ${key}`, () => ({
        blocks,
        scores: new Float32Array(blocks.length),
        matching,
      }));
    const places = placesAmong(blocks, among);
    const missing = places.filter((place) => known[place] === 0);
    if (missing.length > 0) {
      const looks = (this.looks.get(key) ?? 0) + 1;
      this.looks.set(key, looks);
      if (looks >= LOOKS_TO_SCORE_ALL) return pick(this.postings(sequence), places);
      const { scores } = scoreBlocks(
        this.db,
        sequence,
        missing.map((place) => blocks[place]),
      );
      missing.forEach((place, i) => (known[place] = scores[i]));
    }
    return pick({ blocks, scores: known, matching }, places);
  }

  has(sequence: TermSequence): boolean {
    if (sequence.marks) return this.holders(sequence).blocks.length > 0;
    const key = toMatch(sequence);
    const known = this.postingsCache.peek(key) ?? this.postingsCache.peek(unscored(key));
    return known ? known.blocks.length > 0 : isIndexed(this.db, sequence);
  }

  /** The commonest words with this start, itself included, the commonest first. */
  completions(prefix: string): Completion[] {
    return remember(this.completionCache, prefix, () => {
      const [words, counts] = wordsStartingWith(this.db, prefix, MOST_COMPLETIONS);
      return words.map((word, i) => ({ word, term: termOf(word), count: counts[i] }));
    });
  }

  /** Whether the notes have both this word and another with its term. */
  hasOtherSpelling({ folded, term }: Word): boolean {
    // The stemmer rewrites at most the last letter of what it keeps.
    const alike = this.completions(term.length > 3 ? term.slice(0, -1) : term).filter(
      (each) => each.term === term,
    );
    return alike.some(({ word }) => word !== folded) && this.vocabulary.has(folded);
  }

  /** The closest words in the notes; of equally close ones, the commonest first. */
  corrections(word: string): string[] {
    if (word.length < SHORTEST_CORRECTED || !/^[\p{L}\p{M}]+$/u.test(word)) return [];
    return remember(this.correctionCache, word, () => {
      // The vocabulary also has the words of notes that are hidden, or are about to be erased.
      const closest = this.closestWords(word).filter((other) =>
        this.holders({ terms: [termOf(other)] }).blocks.some(this.isInNote),
      );
      // "Roof" is no misspelling of "root", even if only the latter is in the notes.
      return closest.length > 0 && (isEnglishWord(word) || isPlaceName(word)) ? [] : closest;
    });
  }

  /** What `find` gives, in the sequence's languages. */
  private fetch(key: string, { marks }: TermSequence, find: () => Postings): Postings {
    if (!marks) return remember(this.postingsCache, key, find);
    return remember(this.postingsCache, `${key} ${marks}`, () =>
      onlyWhere(find(), this.languages.having(marks)),
    );
  }

  private closestWords(word: string): string[] {
    const allowed = word.length >= SHORTEST_WITH_TWO_EDITS ? 2 : 1;
    const sameStart = wordsOfLength(this.db, word[0], word.length - allowed, word.length + allowed);
    // In a short word, another first letter nearly always makes an unrelated word.
    const letters = word.length > SHORTEST_CORRECTED ? [...'abcdefghijklmnopqrstuvwxyz'] : [];
    const otherStart = knownWords(this.db, [
      word[1] + word[0] + word.slice(2),
      ...letters.flatMap((letter) => [letter + word, letter + word.slice(1), word.slice(1)]),
    ]);
    const close: { candidate: string; edits: number; count: number }[] = [];
    for (const [candidates, counts] of [sameStart, otherStart]) {
      candidates.forEach((candidate, i) => {
        const edits = editsBetween(word, candidate);
        if (edits <= allowed && !isStopWord(candidate) && !isTooShortFor(word, candidate))
          close.push({ candidate, edits, count: counts[i] });
      });
    }
    close.sort((a, b) => a.edits - b.edits || b.count - a.count);
    return close.slice(0, MOST_CORRECTIONS).map(({ candidate }) => candidate);
  }
}
