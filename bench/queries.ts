import { fileTitle } from '../src-main/store/records.ts';
import { notesOf, withIndex } from './library.ts';
import { QUESTIONS } from './questions.ts';
import { shuffled } from './random.ts';

export interface BenchQuery {
  kind: string;
  text: string;
}

const PER_KIND = 40;
/** The common words are drawn from this many, those in the most notes. */
const COMMON_WORDS = 400;
const RARE_IN_NOTES = { least: 2, most: 10 };

/** Words alone, since each engine reads punctuation as operators of its own. */
export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Every title, heading, rare word, common word and sentence that could be a query, in a seeded order. */
export function candidatesIn(dataDir: string) {
  const titles = new Set<string>();
  const headings = new Set<string>();
  const sentences = new Set<string>();
  const notesWith = new Map<string, number>();
  const add = (set: Set<string>, text: string | undefined, least: number, most: number): void => {
    const words = wordsIn(text ?? '');
    if (words.length >= least && words.length <= most) set.add(words.join(' ').toLowerCase());
  };
  withIndex(dataDir, (db) => {
    for (const { path, title, content } of notesOf(db)) {
      const text = content.map((block) => block.text).join('');
      const middle = <T>(items: readonly T[]): T | undefined => items[items.length >> 1];
      add(titles, title ?? fileTitle(path), 1, 12);
      add(headings, middle(content.flatMap((block) => block.headings)), 2, 8);
      add(sentences, middle(text.match(/\b[A-Z][a-z]+(?:,?\s[a-z]+){7,24}\./g) ?? []), 8, 25);
      for (const word of new Set(text.toLowerCase().match(/\b[a-z]{3,20}\b/g))) {
        notesWith.set(word, (notesWith.get(word) ?? 0) + 1);
      }
    }
  });
  const words = [...notesWith.keys()].sort().sort((a, b) => notesWith.get(b)! - notesWith.get(a)!);
  const isRare = (word: string): boolean =>
    notesWith.get(word)! >= RARE_IN_NOTES.least && notesWith.get(word)! <= RARE_IN_NOTES.most;
  return {
    'rare word': shuffled(words.filter(isRare)),
    'common word': shuffled(words.slice(0, COMMON_WORDS)),
    title: shuffled(titles),
    heading: shuffled(headings),
    sentence: shuffled(sentences),
  };
}

/** Each kind is split evenly between the halves, and no query is in both. */
export function makeQueries(dataDir: string): { tuning: BenchQuery[]; heldOut: BenchQuery[] } {
  const halves: BenchQuery[][] = [[], []];
  const taken = new Set<string>();
  for (const [kind, texts] of Object.entries({ ...candidatesIn(dataDir), question: QUESTIONS })) {
    for (const [i, text] of texts
      .filter((each) => !taken.has(each))
      .slice(0, PER_KIND)
      .entries()) {
      taken.add(text);
      halves[i % 2].push({ kind, text });
    }
  }
  const [tuning, heldOut] = halves.map((half) => shuffled(half, ({ text }) => `order ${text}`));
  return { tuning, heldOut };
}
