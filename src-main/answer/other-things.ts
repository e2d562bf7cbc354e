import { wordsOf } from '../text/analyser.ts';
import { isEnglishWord } from '../text/dictionary.ts';
import type { Candidate } from './candidates.ts';
import { isShort, type Question } from './question.ts';
import { Vocabulary } from './vocabulary.ts';
import { PRICE_WORDS, STAND_INS } from './word-lists.ts';

/** A phrase that a sentence gives a price or a date: "the annual service costs", "a deposit of £300". */
const SUBJECT =
  /(?:^|, |\band )(?:the|an?|our|my) ((?:\p{L}+ ){0,2}?\p{L}+) (?:is|was|costs?|ends|expires|renews|runs|starts|of(?= \p{Sc}))\b/giu;
const ASKS_PRICE = /^how much (?:is|was|are|were)\b/i;
const ASKS_TERM = /^when (?:does|did|will)\b.*\b(?:end|expire|renew|start)\W*$/i;

/** The phrases that say what its values belong to. In a row, those are the cells that name the thing asked about. */
function subjectsOf({ keywords }: Question, { kind, text }: Candidate): string[] {
  if (kind !== 'row') {
    const found = [...text.matchAll(SUBJECT)];
    return found
      .filter(({ index }, i) => /\d/.test(text.slice(index, found[i + 1]?.index)))
      .map(([, phrase]) => phrase);
  }
  const cells = text.split(', ').map((cell) => cell.replace(/^.*?: /, ''));
  return cells.filter((cell) => keywords.some((word) => word.isThing && new Vocabulary(cell).mentions(word)));
}

/**
 * Whether the price or the date is that of something which only goes with the thing asked about:
 * the boiler's service, the mortgage's fixed rate, a bike rack.
 */
export function isOfOtherThing(question: Question, candidate: Candidate): boolean {
  const { text, wants, keywords } = question;
  if (!isShort(question) || !(wants === 'price' || ASKS_PRICE.test(text) || ASKS_TERM.test(text)))
    return false;
  const isOther = (subject: string): boolean => {
    const { folded, term } = wordsOf(subject).at(-1)!;
    if (!isEnglishWord(folded) || PRICE_WORDS.includes(term) || STAND_INS.includes(term)) return false;
    return !keywords.some((word) => new Vocabulary(folded).mentions(word));
  };
  const subjects = subjectsOf(question, candidate);
  return subjects.length > 0 && subjects.every(isOther);
}

/** Whether it tells of "Mia's teacher", and the question of "Mia's swimming teacher". */
export function lacksQualifier(question: Question, { lacks }: Candidate): boolean {
  const qualifiers = question.keywords.flatMap(({ owns, narrows }) =>
    owns && narrows?.narrows ? narrows : [],
  );
  return (
    isShort(question) &&
    qualifiers.some((word) => lacks.nearby.includes(word) && !lacks.itself.includes(word.narrows!))
  );
}
