import { monthsIn, relativeDatesIn } from './calendar-words.ts';
import { chronoDatesIn } from './chrono.ts';
import { DATE_LANGUAGES, LEADS } from './languages.ts';
import { type Mention, numericPeriod, type Period, periodAround } from './periods.ts';

/** A pasted page is not searched for dates. */
const LONGEST_TEXT = 300;
/** Outside these, four digits in free text are more likely some other number. */
const YEARS = { first: 1950, ahead: 1 };
const FIGURES = /(?<![\w./-])\d[\d./-]*\d(?:[年년](?: ?\d\d?[月월](?: ?\d\d?[日일号])?)?)?(?![\w/-]|[.,]\d)/g;

/** Of the same length, so that offsets hold. */
const lowerCase = (text: string): string => text.replaceAll('İ', 'i').toLowerCase();

/** The longest first. `isDate` says that the whole text is meant as one, so that every month's name is tried. */
async function mentionsIn(text: string, now: Date, isDate: boolean): Promise<Mention[]> {
  const months = monthsIn(text, now, isDate);
  const found: Mention[] = [];
  for (const language of DATE_LANGUAGES) {
    const isHinted = language.hint.test(text);
    if (isHinted) found.push(...relativeDatesIn(text, language, now));
    // Such as Russian, which inflects the month in more ways than Intl lists.
    const mayInflect = /^(ru|uk)$/.test(language.code) && /[а-я] \d{4}/.test(text);
    const namesMonth = months.some(({ languages }) => [...languages][0] === language);
    if (language.load && (isHinted || mayInflect || namesMonth)) {
      found.push(...chronoDatesIn(text, (await language.load()).casual, now));
    }
  }
  return [...months, ...found].sort((a, b) => b.length - a.length);
}

/** The period that a filter's value names, or null. */
export async function readPeriod(value: string, now: Date): Promise<Period | null> {
  if (value.length > LONGEST_TEXT) return null;
  const ends = value.split('..');
  if (ends.length === 2) {
    const [first, last] = await Promise.all(ends.map((end) => readPeriod(end, now)));
    return first && last && { start: first.start, end: last.end };
  }
  if (/^[\d./ 年月日号년월일-]*$/.test(value)) return numericPeriod(value);
  // One word needs no quotes: after:last-week.
  const text = lowerCase(value).replace(/_|(?<=\D)-|-(?=\D)/g, ' ');
  const [mention] = await mentionsIn(text, now, true);
  if (!mention) return null;
  const lead = text.slice(0, mention.index).replace(LEADS.within, '');
  const isWhole = lead.length <= 'the '.length && text.length - mention.index - mention.length <= 1;
  return isWhole && !/\d/.test(lead) ? mention.period : null;
}

function figuresIn(text: string, now: Date): Mention[] {
  return [...text.matchAll(FIGURES)].flatMap(({ 0: figures, index }) => {
    // 2024.3 is a version, and 1/2024 a reference.
    const period = /^\d+[./]\d+$/.test(figures) ? null : numericPeriod(figures);
    const year = new Date(period?.start ?? NaN).getFullYear();
    if (!period || year < YEARS.first || year > now.getFullYear() + YEARS.ahead) return [];
    return { period, index, length: figures.length, isVague: figures.length === 4 };
  });
}

/** The date in a query's free text, with the word that leads up to it. "May" and "2021" need such a word. */
export async function findPeriod(query: string, now: Date): Promise<Mention | null> {
  if (query.length > LONGEST_TEXT) return null;
  const text = lowerCase(query);
  for (const { period, index, length, isVague } of [
    ...(await mentionsIn(text, now, false)),
    ...figuresIn(text, now),
  ]) {
    const said = text.slice(index, index + length);
    // "For 3 weeks" and "in 2 days" are lengths of time.
    if (period.end > periodAround(now, 'day').end && period.start > now.getTime() && !/\d{4}/.test(said))
      continue;
    if (/^(?:for|in|within|after) (?!the (?:last|past))/.test(said)) continue;
    const periods = {
      within: period,
      since: { ...period, end: Infinity },
      until: { start: -Infinity, end: period.start },
    };
    for (const kind of ['within', 'since', 'until'] as const) {
      const [lead] = LEADS[kind].exec(text.slice(0, index)) ?? [];
      if (lead) return { period: periods[kind], index: index - lead.length, length: lead.length + length };
    }
    if (!isVague) return { period, index, length };
  }
  return null;
}
