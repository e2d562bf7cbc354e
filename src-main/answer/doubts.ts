import type { Range } from '../contract/response.ts';
import { wordsOf } from '../text/analyser.ts';
import { isEnglishWord } from '../text/dictionary.ts';
import { isStopWord } from '../text/language.ts';
import type { Candidate } from './candidates.ts';
import { isShort, type Keyword, type Question } from './question.ts';
import { type ValueKind, valuesIn } from './values.ts';
import { Vocabulary } from './vocabulary.ts';

/** A model that matches subjects takes either side of these for the other. */
const OPPOSITES = [
  'enable activate/disable deactivate',
  'install/uninstall',
  'lock/unlock',
  'arm/disarm',
  'mount/unmount',
  'encrypt/decrypt',
  'connect/disconnect',
  'import/export',
  'upload/download',
  'add/remove',
  'show/hide',
  'start begin/stop end finish',
  'open/close',
  'arrive arrival land/depart departure',
  'buy bought/sell sold',
  'born birth/die died death',
  'minimum/maximum',
  'increase/decrease',
  'front/back rear',
].map((pair) => pair.split('/').map((side) => wordsOf(side).map(({ term }) => term)));

/** "On" is a setting only after such a verb. */
const SWITCHING = /\b(?:turn|switch|toggle)\w*\b[^.,;:]*?\b(on|off)\b/gi;

function sidesOf(text: string): Set<string> {
  const plain = text.replace(
    SWITCHING,
    (all, way: string) => `${all} ${way.length === 2 ? 'enable' : 'disable'}`,
  );
  return new Set(wordsOf(plain).map(({ term }) => term));
}

/** Whether it tells of turning off what the question wants turned on, or the like. */
export function isOpposite(question: Question, { text, under, previous }: Candidate): boolean {
  const [asked, said, around] = [question.text, `${under}\n${text}`, previous].map(sidesOf);
  const takes = (terms: Set<string>, side: string[]): boolean => side.some((term) => terms.has(term));
  return OPPOSITES.flatMap(([a, b]) => [
    [a, b],
    [b, a],
  ]).some(
    ([ours, theirs]) =>
      takes(asked, ours) &&
      !takes(asked, theirs) &&
      takes(said, theirs) &&
      !takes(said, ours) &&
      !takes(around, ours),
  );
}

/** The values of this kind that it gives, and the question did not. */
export function newValues(question: Question, { text, speaker }: Candidate, kind: ValueKind): Range[] {
  const isGiven = (value: string): boolean =>
    value === speaker ||
    wordsOf(value).every(({ folded }) => question.words.has(folded) || isStopWord(folded));
  return valuesIn(text, kind, isGiven);
}

/** Whether the question is about one person, and this is said by or of another in the same note. */
export function isOfAnother(question: Question, { speaker, passage, text, note, lacks }: Candidate): boolean {
  const names = question.keywords.filter(({ isName, folded }) => isName && !/\d/.test(folded));
  const speakers = names.filter(({ typed }) => `\n${passage?.block.text}`.includes(`\n${typed}: `));
  if (speaker && speakers.length > 0) return !speakers.some(({ typed }) => speaker.includes(typed));
  const [subject] = wordsOf(text.slice(0, 40));
  const isNamed =
    /^\p{Lu}\p{Ll}/u.test(text) && !isEnglishWord(subject.folded) && !isEnglishWord(subject.term);
  if (!isNamed || question.words.has(subject.folded) || !isShort(question)) return false;
  const title = new Vocabulary(note.title);
  return names.length > 0 && names.every((name) => lacks.itself.includes(name) && !title.mentions(name));
}

/** Whether the text narrows the word after this one in another way, as "home insurance" does for "car insurance". */
export function hasRival(word: Keyword, question: Question, { reading }: Candidate): boolean {
  let head = word.narrows;
  const said = new Vocabulary(reading);
  while (head && !said.mentions(head)) head = head.narrows;
  if (!head) return false;
  const { term } = head;
  const words = wordsOf(reading.replace(/['’]s\b/g, '').replace(/[.,;:()\n]/g, ' the '));
  return words.some((each, i) => {
    const before = words[i - 1]?.folded;
    return each.term === term && before !== undefined && !isStopWord(before) && !question.words.has(before);
  });
}
