import { basename, parse, relative } from 'node:path';
import type { SearchRequest } from '../../src-main/contract/request.ts';
import { notesOf, withIndex } from '../library.ts';
import { candidatesIn } from '../queries.ts';
import { QUESTIONS } from '../questions.ts';
import { shuffled } from '../random.ts';
import type { SizedLibrary } from './sized-library.ts';

export type Call =
  { method: 'search' | 'ask'; request: SearchRequest } | { method: 'related'; request: { path: string } };

export interface Features {
  warmUp: Call[];
  /** By the name of the feature. */
  kinds: Record<string, Call[]>;
  /** To be repeated for as long as indexing runs. */
  whileIndexing: Call[];
}

export const PLAIN = 'Plain hybrid';
const [CAREFUL, ASK] = ['Careful search', 'Ask'];
/** Their time is the pair model's, whatever the library's size. */
export const PAIR_MODEL_KINDS = [CAREFUL, ASK];
const CALLS = 7;
const COMMON = 'the of and to in is that for it with as this be on are not can or by an if'.split(' ');
const QUESTIONS_IN_LONG_ONE = 3;

const search = (query: string, more?: SearchRequest): Call => ({
  method: 'search',
  request: { query, ...more },
});

const ask = (query: string): Call => ({ method: 'ask', request: { query } });

/** Drawn from the smallest library, whose notes are in all of the others. A path is relative to the notes. */
export function makeFeatures({ dataDir, notes }: SizedLibrary): Features {
  const candidates = candidatesIn(dataDir);
  const paths = withIndex(dataDir, (db) => shuffled(notesOf(db).map(({ path }) => relative(notes, path))));
  const topics = shuffled(new Set([...candidates.title, ...candidates.heading])).filter((text) =>
    text.includes(' '),
  );
  const longWords = candidates['rare word'].filter((word) => word.length >= 7);
  let used = 0;
  const topic = (): string => topics[used++ % topics.length];
  const each = (make: (i: number) => Call): Call[] => Array.from({ length: CALLS }, (_, i) => make(i));
  const pick = (items: readonly string[], i: number): string => items[i % items.length];
  const misspell = (word: string): string => word.slice(0, 3) + word[4] + word[3] + word.slice(5);
  const question = (i: number): string =>
    QUESTIONS.slice(i * QUESTIONS_IN_LONG_ONE, (i + 1) * QUESTIONS_IN_LONG_ONE).join(' ');
  return {
    // As many of each, since `ask --batch` is a process of its own.
    warmUp: [...each(() => search(topic())), ...each((i) => ask(QUESTIONS[QUESTIONS.length - 1 - i]))],
    kinds: {
      [PLAIN]: each(() => search(topic())),
      'One-letter prefix': each((i) => search('scptmrd'[i])),
      'Two-letter prefix': each((i) => search(['co', 're', 'pr', 'st', 'de', 'ma', 'se'][i])),
      'Only common words': each((i) => search(COMMON.slice(3 * i, 3 * i + 3).join(' '))),
      'Long question': each((i) => search(question(i))),
      Phrase: each((i) => search(`"${pick(candidates.sentence, i).split(' ').slice(1, 4).join(' ')}"`)),
      'Narrow filter': each((i) => search(`${topic()} path:"${basename(pick(paths, i))}"`)),
      'Broad filter': each((i) => search(`${topic()} ${pick(['ext:md', 'after:2000', '-tag:draft'], i)}`)),
      'Typo correction': each((i) => search(`${misspell(pick(longWords, i))} ${pick(longWords, i + CALLS)}`)),
      'Recency and importance': each(() => search(topic(), { weights: { recency: 1, importance: 1 } })),
      'Property filter': each((i) => search(`${topic()} [date:>=${2015 + i}]`)),
      'Task filter': each(() => search(`${topic()} task:open`)),
      'Link filter': each((i) => search(`links:"${parse(pick(paths, i)).name}"`)),
      'A date in words': each((i) => search(`${topic()} in March ${2015 + i}`)),
      [CAREFUL]: each(() => search(topic(), { rerank: true })),
      [ASK]: each((i) => ask(QUESTIONS[CALLS * QUESTIONS_IN_LONG_ONE + i])),
      'Related notes': each((i) => ({ method: 'related', request: { path: pick(paths, i) } })),
    },
    whileIndexing: topics.toReversed().map((text) => search(text)),
  };
}
