/** From `start` up to, but not including, `end`, in milliseconds. Either may be infinite. */
export interface Period {
  start: number;
  end: number;
}

/** A period that a text names, and where it does. */
export interface Mention {
  period: Period;
  index: number;
  length: number;
  /** It has no year, as "March" has not, and is the last one that has begun. */
  isVague?: boolean;
}

export const UNITS = ['day', 'week', 'month', 'year'] as const;
export type Unit = (typeof UNITS)[number];

/** The calendar's unit that holds the date, or the one so many later, in local time. A week starts on Monday. */
export function periodAround(date: Date, unit: Unit, later = 0): Period {
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
  const startOf = (step: number): number => {
    if (unit === 'year') return localDate(year + step, 0, 1).getTime();
    if (unit === 'month') return localDate(year, month + step, 1).getTime();
    if (unit === 'day') return localDate(year, month, day + step).getTime();
    return localDate(year, month, day - ((date.getDay() + 6) % 7) + 7 * step).getTime();
  };
  return { start: startOf(later), end: startOf(later + 1) };
}

/** Unlike `new Date`, it does not take the year 50 for 1950. */
function localDate(year: number, month: number, day: number): Date {
  const date = new Date(2000, 0, 1);
  date.setFullYear(year, month, day);
  return date;
}

/** The year, month or day, or null if there is none such. Months count from 1. */
export function calendarPeriod(year: number, month?: number, day?: number): Period | null {
  const date = localDate(year, (month ?? 1) - 1, day ?? 1);
  if (date.getMonth() !== (month ?? 1) - 1 || date.getDate() !== (day ?? 1)) return null;
  return periodAround(date, day !== undefined ? 'day' : month !== undefined ? 'month' : 'year');
}

const YEAR_FIRST =
  /^(\d{4})(?:[年년]|(?:[-/.]|[年년] ?)(\d\d?)(?:[月월]|(?:[-/.]|[月월] ?)(\d\d?)[日일号]?)?)?$/;
const YEAR_LAST = /^(?:(\d\d?)([-/.]))?(\d\d?)[-/.](\d{4})$/;

/** Reads 2024, 2024-03, 2024-03-15, 2024年3月, 15.3.2024 and the like; not 01/02/2024, which is two dates. */
export function numericPeriod(text: string): Period | null {
  const number = (digits?: string): number | undefined => (digits === undefined ? undefined : Number(digits));
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return calendarPeriod(Number(yearFirst[1]), number(yearFirst[2]), number(yearFirst[3]));
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  if (!year) return null;
  const dayFirst = calendarPeriod(Number(year), Number(second), number(first));
  if (!first || separator === '.') return dayFirst;
  const monthFirst = calendarPeriod(Number(year), Number(first), Number(second));
  return dayFirst && monthFirst && dayFirst.start !== monthFirst.start ? null : (dayFirst ?? monthFirst);
}

const MONTHS = 'January February March April May June July August September October November December';

/** Words that can follow "dated": "in March 2021", "from 1 March 2021 to 7 March 2021". */
export function describePeriod({ start, end }: Period): string {
  const month = (date: Date): string => `${MONTHS.split(' ')[date.getMonth()]} ${date.getFullYear()}`;
  const day = (date: Date): string => `${date.getDate()} ${month(date)}`;
  if (start === -Infinity) return `before ${day(new Date(end))}`;
  const first = new Date(start);
  if (end === Infinity) return `on or after ${day(first)}`;
  const isWhole = (unit: Unit): boolean => {
    const whole = periodAround(first, unit);
    return whole.start === start && whole.end === end;
  };
  if (isWhole('day')) return day(first);
  if (isWhole('month')) return `in ${month(first)}`;
  return isWhole('year') ? `in ${first.getFullYear()}` : `from ${day(first)} to ${day(new Date(end - 1))}`;
}
