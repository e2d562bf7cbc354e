import type { Range } from '../contract/response.ts';
import { wordsOf } from '../text/analyser.ts';
import { isEnglishWord } from '../text/dictionary.ts';
import { isStopWord } from '../text/language.ts';
import type { Candidate } from './candidates.ts';
import { isOfOtherThing, lacksQualifier } from './other-things.ts';
import { isShort, type Keyword, type Question } from './question.ts';
import { type ValueKind, valuesIn } from './values.ts';
import { Vocabulary } from './vocabulary.ts';
import { CONTRASTS } from './word-lists.ts';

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
function isOpposite(question: Question, { text, under, previous }: Candidate): boolean {
  const [asked, said, around] = [question.text, `${under}\n${text}`, previous].map(sidesOf);
  const takes = (terms: Set<string>, side: string[]): boolean => side.some((term) => terms.has(term));
  return CONTRASTS.some((members) => {
    const [ours, ...more] = members.filter((member) => takes(asked, member));
    if (!ours || more.length > 0 || takes(said, ours) || takes(around, ours)) return false;
    return members.some((member) => takes(said, member));
  });
}

/** The values of this kind that it gives, and the question did not. */
export function newValues(question: Question, { text, speaker }: Candidate, kind: ValueKind): Range[] {
  const isGiven = (value: string): boolean =>
    value === speaker ||
    wordsOf(value).every(({ folded }) => question.words.has(folded) || isStopWord(folded));
  const values = valuesIn(text, kind, isGiven);
  // Any sentence starts with a capital.
  const isOnlyCapital = ([start, end]: Range): boolean =>
    start === 0 && isEnglishWord(text.slice(0, end).toLowerCase());
  return kind === 'person' ? values.filter((range) => !isOnlyCapital(range)) : values;
}

/** Any sentence starts with a capital, so a name that is also a word must own something. */
export function startsWithName({ text }: Candidate): boolean {
  if (!/^\p{Lu}\p{Ll}/u.test(text)) return false;
  const [{ folded, term }] = wordsOf(text.slice(0, 40));
  const isMarked = /^\p{L}+['’]s /u.test(text) && !isStopWord(folded);
  return isMarked || (!isEnglishWord(folded) && !isEnglishWord(term));
}

/** Whether the question is about one person, and this is said by or of another in the same note. */
function isOfAnother(question: Question, candidate: Candidate): boolean {
  const { speaker, passage, text, note, lacks } = candidate;
  const names = question.keywords.filter(({ isName, folded }) => isName && !/\d/.test(folded));
  const speakers = names.filter(({ typed }) => `\n${passage?.block.text}`.includes(`\n${typed}: `));
  if (speaker && speakers.length > 0) return !speakers.some(({ typed }) => speaker.includes(typed));
  if (!startsWithName(candidate) || !isShort(question)) return false;
  if (question.words.has(wordsOf(text.slice(0, 40))[0].folded)) return false;
  const title = new Vocabulary(note.title);
  return names.length > 0 && names.every((name) => lacks.itself.includes(name) && !title.mentions(name));
}

/** A word of the question that the note uses only of someone else, as "dentist" is in a list of the family's dates. */
function wordOfAnother(question: Question, candidate: Candidate, all: Candidate[]): Keyword | undefined {
  const names = question.keywords.filter(({ isName }) => isName);
  const heading = new Vocabulary(candidate.note.title, ...candidate.note.labels, candidate.under);
  if (!isShort(question) || names.every((name) => heading.mentions(name))) return undefined;
  const siblings = all.filter(({ note, kind }) => note === candidate.note && kind !== 'list');
  return candidate.lacks.itself.find((word) => {
    if (word.isName || heading.mentions(word)) return false;
    const uses = siblings.filter(({ lacks }) => !lacks.itself.includes(word));
    const lacksNames = (use: Candidate): boolean => names.every((name) => use.lacks.itself.includes(name));
    return uses.every(lacksNames) && uses.some((use) => use.kind === 'row' || startsWithName(use));
  });
}

/** Whether the text narrows the word after this one in another way, as "home insurance" does for "car insurance". */
export function hasRival(word: Keyword, question: Question, { reading }: Candidate): boolean {
  if (/[^e]ed$/.test(word.folded) && !word.isThing) return false;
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

/** Whether it tells of another person, another thing or the opposite case. `all` holds the rest of its note. */
export function isAboutElse(question: Question, candidate: Candidate, all: Candidate[]): boolean {
  return (
    isOpposite(question, candidate) ||
    isOfAnother(question, candidate) ||
    isOfOtherThing(question, candidate) ||
    lacksQualifier(question, candidate) ||
    wordOfAnother(question, candidate, all) !== undefined
  );
}

/** Whether the question names this property. */
export function hasAskedKey({ keywords }: Question, { text, bodyStart }: Candidate): boolean {
  const key = new Vocabulary(text.slice(0, bodyStart));
  return keywords.some((word) => key.mentions(word));
}
