import { kindAt, LETTER } from './characters.ts';

/** Groups of digits with what people put between them in a card, phone or version number. */
export const DIGIT_GROUPS = /(?<!\d)\d+(?:(?:[.,/\u00a0\u202f]|\)[ -]?| ?\(| ?[-–‑] ?| )\d+)+/g;
/** Much quicker to look for, and most texts lack it. */
const HAS_GAP = /\d\D{1,3}\d/;
/** From a local phone number to an IBAN. */
export const LONG_NUMBER = { fewestDigits: 7, mostDigits: 34 };
/** More is a table. */
const MOST_GROUPS = 10;

export type OnNumber = (terms: string, start: number, end: number) => void;

/**
 * Finds the ways to write a text's numbers that its words do not give: a long number without its gaps, and
 * the groups of one that touches a letter, as in v3.0.14 or 12,60EUR.
 */
export function scanNumbers(text: string, onNumber: OnNumber): void {
  if (!HAS_GAP.test(text)) return;
  for (const { 0: run, index } of text.matchAll(DIGIT_GROUPS)) {
    const end = index + run.length;
    const touchesLetter =
      (index > 0 && kindAt(text, index - 1) === LETTER) ||
      (end < text.length && kindAt(text, end) === LETTER);
    if (run.length <= LONG_NUMBER.fewestDigits && !touchesLetter) continue;
    const groups = [...run.matchAll(/\d+/g)];
    if (groups.length > MOST_GROUPS) continue;
    if (touchesLetter && /[.,]/.test(run)) onNumber(groups.join(' '), index, end);
    // A country code or another number may stand before it, and one after it.
    for (let first = 0; first < 3; first++) {
      for (let last = groups.length - 1; last > first && last >= groups.length - 2; last--) {
        const digits = groups.slice(first, last + 1).join('');
        if (digits.length < LONG_NUMBER.fewestDigits || digits.length > LONG_NUMBER.mostDigits) continue;
        onNumber(digits, index + groups[first].index, index + groups[last].index + groups[last][0].length);
      }
    }
  }
}

/** A long number's digits as they may be written at home and from abroad. */
export function diallings(digits: string, hasPlus: boolean): string[] {
  const abroad = hasPlus ? digits : /^00[1-9]/.test(digits) ? digits.slice(2) : null;
  const others =
    abroad === null
      ? [digits.replace(/^0/, '')]
      : [
          abroad,
          `00${abroad}`,
          ...[1, 2, 3].flatMap((code) => [abroad.slice(code), `0${abroad.slice(code)}`]),
        ];
  return [...new Set([digits, ...others])].filter((each) => each.length >= LONG_NUMBER.fewestDigits);
}

const WITH_THOUSANDS = /^([1-9]\d{0,2}(?:([.,'’\s])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const WITHOUT_THOUSANDS = /^(\d+)(?:[.,](\d+))?$/;

/**
 * The groups of digits in which an amount may be written, with and without thousands apart and whatever
 * the marks. None if the text is no amount.
 */
export function amountSpellings(text: string): string[][] {
  const grouped = WITH_THOUSANDS.exec(text);
  const plain = WITHOUT_THOUSANDS.exec(text);
  if (!grouped && !plain) return [];
  const [whole, fraction] = grouped ? [grouped[1].replace(/\D/g, ''), grouped[3]] : [plain![1], plain![2]];
  const wholes = [[whole]];
  if (/^[1-9]\d{3}/.test(whole)) wholes.push(whole.split(/(?=(?:\d{3})+$)/));
  const fractions = [fraction === undefined ? [] : [fraction]];
  // 3.10 may be a version, and is not 3.1. Thousands show that it is a sum.
  if (wholes.length > 1 && fraction !== undefined) {
    if (/^0+$/.test(fraction)) fractions.push([]);
    else if (/^\d0?$/.test(fraction)) fractions.push([fraction.length === 1 ? `${fraction}0` : fraction[0]]);
  }
  return wholes.flatMap((groups) => fractions.map((last) => [...groups, ...last]));
}
