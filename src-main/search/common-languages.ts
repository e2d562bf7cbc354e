import type { Connection } from '../store/database.ts';
import { wordsStartingWith } from '../store/keywords.ts';
import { allTitles } from '../store/note-reads.ts';
import { countNotes } from '../store/summary.ts';
import { markTerm } from '../text/language-tally.ts';

/** A language is common if this share of the notes are in it. */
const COMMON_SHARE = 0.1;
/** Related languages share their function words, so one must not be far behind the leader. */
const RUNNER_UP = 0.6;
const MOST_MARKS = 64;
/** The analyser marks no language that is written without spaces. The first that fits counts. */
const SCRIPTS: [tag: string, letters: RegExp][] = [
  ['ja', /[\p{sc=Hiragana}\p{sc=Katakana}]/u],
  ['ko', /\p{sc=Hangul}/u],
  ['th', /\p{sc=Thai}/u],
  ['zh-Hant', /[這個們說為與於會學記體國對]/],
  ['zh-Hans', /[这个们说为与于记对笔发]/],
];

/** The tags of the languages, other than English, that many notes are in. */
export function commonLanguages(db: Connection): string[] {
  const [terms, uses] = wordsStartingWith(db, markTerm(''), MOST_MARKS);
  const counts = new Map(terms.map((term, index) => [term.slice(markTerm('').length), uses[index]]));
  counts.delete('en');
  counts.delete('unsure');
  const [, names, titles] = allTitles(db);
  names.forEach((name, index) => {
    const tag = SCRIPTS.find(([, letters]) => letters.test(titles[index] ?? name ?? ''))?.[0];
    if (tag) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  });
  const needed = Math.max(countNotes(db) * COMMON_SHARE, RUNNER_UP * Math.max(...counts.values()));
  return [...counts].filter(([, count]) => count >= needed).map(([tag]) => tag);
}
