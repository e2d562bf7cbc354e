import type { TermSequence } from '../../store/keywords.ts';
import { amountSpellings, DIGIT_GROUPS, diallings, LONG_NUMBER } from '../../text/numbers.ts';

/** A number that was typed in several groups of digits. */
export interface TypedNumber {
  start: number;
  end: number;
  /** The ways in which the index may hold it. */
  sequences: TermSequence[];
  /** Its groups mean nothing apart, as those of 12,60 and 3.0.14. Those of 2019 2020 may. */
  isOneWord: boolean;
}

/** An amount or a version that is no part of a longer name. */
const WITH_MARKS = /(?<![\w.,:/@-])v?(\d+(?:[.,'’]\d+)+)(?!\w|[-.,:/@]\w)/gi;

function distinct(spellings: string[][]): TermSequence[] {
  return [...new Set(spellings.map((terms) => terms.join(' ')))].map((terms) => ({
    terms: terms.split(' '),
  }));
}

/** As an amount, and if it is long, without its gaps. */
function spellingsOf(number: string, hasPlus: boolean): string[][] {
  const digits = number.replace(/\D/g, '');
  const amounts = amountSpellings(number);
  const hasFraction = amounts.length > 0 && amounts[0].length > 1;
  const isLong = !hasFraction && digits.length <= LONG_NUMBER.mostDigits;
  return [...amounts, ...(isLong ? diallings(digits, hasPlus).map((each) => [each]) : [])];
}

/** How else a number that was typed in one piece may be written. */
export function otherSpellingsOf(digits: string, hasPlus: boolean): TermSequence[] {
  return distinct([[digits], ...spellingsOf(digits, hasPlus)]).slice(1);
}

export function numbersOf(text: string): TypedNumber[] {
  const numbers: TypedNumber[] = [];
  for (const { 0: whole, 1: number, index } of text.matchAll(WITH_MARKS)) {
    // Any other with commas is a list.
    if (!/^[\d.]+$/.test(number) && amountSpellings(number).length === 0) continue;
    const sequences = distinct([number.split(/\D/), ...spellingsOf(number, text[index - 1] === '+')]);
    numbers.push({ start: index, end: index + whole.length, sequences, isOneWord: true });
  }
  for (const { 0: number, index } of text.matchAll(DIGIT_GROUPS)) {
    const end = index + number.length;
    if (numbers.some((other) => other.start <= index && other.end >= end)) continue;
    const sequences = distinct(spellingsOf(number, /\+\(?$/.test(text.slice(0, index))));
    if (sequences.length > 0) numbers.push({ start: index, end, sequences, isOneWord: false });
  }
  return numbers;
}
