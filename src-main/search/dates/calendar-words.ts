// chrono-node lacks "März 2021", "la semana pasada" and more. The calendar data behind Intl has them all.

import { foldText } from '../../text/fold.ts';
import { DATE_LANGUAGES, type DateLanguage, LETTER } from './languages.ts';
import { calendarPeriod, type Mention, periodAround, UNITS } from './periods.ts';

interface MonthName {
  /** From 1. */
  month: number;
  languages: Set<DateLanguage>;
}

let monthNames: Map<string, MonthName> | undefined;
const relativeFormats = new Map<string, Intl.RelativeTimeFormat>();

/** By folded name, as it stands alone and as it is inflected after a day. */
function listMonthNames(): Map<string, MonthName> {
  const names = new Map<string, MonthName>();
  for (const language of DATE_LANGUAGES) {
    for (const day of [undefined, 'numeric'] as const) {
      const format = new Intl.DateTimeFormat(language.code, { month: 'long', day });
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(new Date(2000, month - 1, 15));
        const name = parts.find(({ type }) => type === 'month')!.value;
        for (const key of [foldText(name), foldText(name.replace('ä', 'ae'))]) {
          names.set(key, { month, languages: (names.get(key)?.languages ?? new Set()).add(language) });
        }
      }
    }
  }
  return names;
}

const WORD = new RegExp(String.raw`(?<!${LETTER})(${LETTER}{3,})(?=((?: de)?,? (\d{4})(?!\d))?)`, 'g');
const DAY_BEFORE = /(?<![\d.])(\d\d?)(?:\.|er| de)? $/;
/** A year, a day before a word, or a word for "in" that is not English. */
const MAY_NAME_MONTH = /\D \d{4}(?!\d)|(?<!\d)\d\d?(?:\.|er| de) \D|(?:^| )(?:im|seit|en|em|depuis|desde) /;

/** Each month that the text names, with the languages that call it so. */
export function monthsIn(text: string, now: Date, isDate: boolean): (Mention & MonthName)[] {
  if (!isDate && !MAY_NAME_MONTH.test(text)) return [];
  const names = (monthNames ??= listMonthNames());
  return [...text.matchAll(WORD)].flatMap(({ 1: word, 2: afterwards = '', 3: year, index }) => {
    const name = names.get(foldText(word));
    if (!name) return [];
    const [lead = '', day] = DAY_BEFORE.exec(text.slice(0, index)) ?? [];
    const inYear = (number: number) => calendarPeriod(number, name.month, day ? Number(day) : undefined);
    let period = inYear(year ? Number(year) : now.getFullYear());
    if (!year && period && period.start > now.getTime()) period = inYear(now.getFullYear() - 1);
    const length = lead.length + word.length + afterwards.length;
    return period ? { ...name, period, index: index - lead.length, length, isVague: !year && !day } : [];
  });
}

/** Folds letter by letter, so that an offset into the result is one into the text. */
const plain = (text: string): string =>
  text.replace(/[\u00c0-\u024f]/g, (letter) => letter.normalize('NFD')[0]).replaceAll('’', "'");
const IS_LETTER = new RegExp(LETTER);

/** "Yesterday", "last month", "3 weeks ago" and their kin, in that language. */
export function relativeDatesIn(text: string, { code }: DateLanguage, now: Date): Mention[] {
  const format = relativeFormats.get(code) ?? new Intl.RelativeTimeFormat(code, { numeric: 'auto' });
  relativeFormats.set(code, format);
  const counts = (text.match(/(?<!\d)\d{1,3}(?!\d)/g) ?? []).slice(0, 3).map((digits) => -Number(digits));
  const searched = plain(text);
  return UNITS.flatMap((unit) =>
    [0, -1, -2, ...counts].flatMap((later) => {
      const phrase = plain(format.format(later, unit).toLowerCase());
      const index = searched.indexOf(phrase);
      const neighbours = (searched[index - 1] ?? '') + (searched[index + phrase.length] ?? '');
      if (index < 0 || (IS_LETTER.test(phrase) && IS_LETTER.test(neighbours))) return [];
      return { period: periodAround(now, unit, later), index, length: phrase.length };
    }),
  );
}
