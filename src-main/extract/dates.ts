/** Milliseconds since the epoch, or why the spelling gives none. */
export type DateReading = number | 'ambiguous' | 'unreadable';

const ENGLISH_MONTHS =
  'january february march april may june july august september october november december'.split(' ');
const OTHER_MONTH_LANGUAGES = ['de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'pl', 'ru'];
let otherMonths: string[][] | undefined;

function englishMonth(word: string): number {
  const start = word.toLowerCase();
  return start.length < 3 ? 0 : ENGLISH_MONTHS.findIndex((name) => name.startsWith(start)) + 1;
}

/** 1 to 12, or 0 for a word that is no month. */
function monthNamed(word: string): number {
  const english = englishMonth(word);
  if (english || word.length < 3) return english;
  otherMonths ??= OTHER_MONTH_LANGUAGES.map((language) => {
    // With a day, so that languages which inflect the month give the form used in dates.
    const format = new Intl.DateTimeFormat(language, { day: 'numeric', month: 'long' });
    return ENGLISH_MONTHS.map((_, month) => {
      const parts = format.formatToParts(new Date(2000, month, 15));
      return parts.find((part) => part.type === 'month')?.value.toLowerCase() ?? '';
    });
  });
  const start = word.toLowerCase();
  for (const names of otherMonths) {
    const index = names.findIndex((name) => name.startsWith(start));
    if (index >= 0) return index + 1;
  }
  return 0;
}

type Day = [year: number, month: number, day: number];

function exists([year, month, day]: Day): boolean {
  const monthLength = new Date(Date.UTC(year, month, 0)).getUTCDate();
  return year >= 1000 && month >= 1 && month <= 12 && day >= 1 && day <= monthLength;
}

function localTime([year, month, day]: Day, hour = 0, minute = 0, second = 0): number | null {
  if (!exists([year, month, day]) || hour > 23 || minute > 59 || second > 59) return null;
  return new Date(year, month - 1, day, hour, minute, second).getTime();
}

// Dates in content

const TIME =
  /(?:T|\s|^)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(?:([ap])\.?m\b\.?)?\s?(Z\b|UTC|GMT)?\s?([+-]\d\d(?::?\d\d)?(?![\d:dwmy]))?/i;
/** Org's 14:30-15:30, whose end would pass for a zone. */
const TIME_RANGE = /( \d\d?:\d\d)-\d\d?:\d\d/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const YEAR_FIRST = /^(\d{4}) ?[-/._年년] ?(\d\d?) ?[-/._月월] ?(\d\d?)(?!\d)/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)?(Z)?)?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
const DAY_THEN_NAME =
  /^(\d\d?)(?:st|nd|rd|th|er|\.)?[-/ ]?(?:of |de )?(\p{L}+)\.?,?[-/ ]?(?:de )?(\d{4}|\d\d)(?!\d)/iu;
const NAME_THEN_DAY = /^(\p{L}+)\.?[-/ ](\d\d?)(?:st|nd|rd|th)?,?[-/ ]+(\d{4})(?!\d)/iu;
const YEAR_THEN_NAME = /^(\d{4})[-/ ](\p{L}+)[-/ ](\d\d?)(?!\d)/u;
const LONGEST_DATE = 100;

function fullYear(digits: string): number {
  if (digits.length === 4) return +digits;
  return +digits + (+digits < 69 ? 2000 : 1900);
}

function readDay(text: string): Day | 'ambiguous' | null {
  let match: RegExpExecArray | null;
  if ((match = YEAR_FIRST.exec(text))) return [+match[1], +match[2], +match[3]];
  if ((match = YEAR_LAST.exec(text))) {
    const [first, second, year] = [+match[1], +match[3], fullYear(match[4])];
    // 24-03-04 is how many write 2024-03-04. With dots or slashes it is rarer, and likely only if it is the later.
    const yearFirst: Day = [fullYear(match[1]), second, +match[4]];
    const couldBeYearFirst =
      match[0].length === 8 && match[4].length === 2 && exists(yearFirst) && yearFirst[0] !== year;
    if (couldBeYearFirst && (match[2] === '-' || yearFirst[0] > year)) return 'ambiguous';
    // Nobody puts the month first with dots.
    if (match[2] === '.' || first > 12 || first === second) return [year, second, first];
    return second > 12 ? [year, first, second] : 'ambiguous';
  }
  if ((match = DAY_THEN_NAME.exec(text))) return [fullYear(match[3]), monthNamed(match[2]), +match[1]];
  if ((match = NAME_THEN_DAY.exec(text))) return [+match[3], monthNamed(match[1]), +match[2]];
  if ((match = YEAR_THEN_NAME.exec(text))) return [+match[1], monthNamed(match[2]), +match[3]];
  if ((match = /^(\p{L}+)\.?,? (\d{4})$/u.exec(text))) return [+match[2], monthNamed(match[1]), 1];
  if ((match = /^(\d{4})(?:[-/](\d\d))?$/.exec(text))) return [+match[1], +(match[2] ?? 1), 1];
  return null;
}

function atTime(day: Day, time: RegExpExecArray): number | null {
  const [, hours, minutes, seconds = '0', fraction = '0', meridiem, utc, offset] = time;
  const hour = meridiem ? (+hours % 12) + (/p/i.test(meridiem) ? 12 : 0) : +hours;
  const milliseconds = Math.floor(+`0.${fraction}` * 1000);
  const local = localTime(day, hour, +minutes, +seconds);
  if (local === null) return null;
  if (!utc && !offset) return local + milliseconds;
  const zone = (offset ?? '+00').replace(':', '');
  const minutesEast = (zone[0] === '-' ? -1 : 1) * (+zone.slice(1, 3) * 60 + +zone.slice(3));
  return Date.UTC(day[0], day[1] - 1, day[2], hour, +minutes - minutesEast, +seconds, milliseconds);
}

function readDigits(text: string): number | null {
  const compact = COMPACT.exec(text);
  if (compact && /^(?:19|20)/.test(text)) {
    const [year, month, day, hour, minute, second] = compact.slice(1, 7).map((digits) => +(digits ?? 0));
    const local = localTime([year, month, day], hour, minute, second);
    return local !== null && compact[7] ? Date.UTC(year, month - 1, day, hour, minute, second) : local;
  }
  if (/^\d{12,13}$/.test(text)) return +text;
  return /^\d{9,10}(?:\.\d+)?$/.test(text) ? Math.round(+text * 1000) : null;
}

function tidied(value: string): string {
  return value
    .slice(0, LONGEST_DATE)
    .normalize('NFKC')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[[\]<>"']/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(WEEKDAY, '')
    .replace(TIME_RANGE, '$1');
}

/** Reads a property's value as a date. A date with no zone is local time. */
export function readDate(value: string): DateReading {
  const text = tidied(value);
  const stamp = readDigits(text);
  if (stamp !== null) return stamp;

  const time = TIME.exec(text);
  const day = readDay(time ? text.replace(TIME, ' ').trim() : text);
  if (day === 'ambiguous') return day;
  if (day === null) return 'unreadable';
  return (time ? atTime(day, time) : localTime(day)) ?? 'unreadable';
}

/** `2024-03-15`, or `2024-03-15T09:30` unless it is midnight, in local time. */
export function localDateValue(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace('T00:00', '');
}

const DAY_SPELLINGS = [YEAR_FIRST, YEAR_LAST, DAY_THEN_NAME, NAME_THEN_DAY, YEAR_THEN_NAME];
/** A weekday, the "at" before a time, and Org's repeater. */
const AFTER_DAY = /^[日일]?[,.]?(?: \p{L}{2,4}\.?| \p{L}{3,6}day)?(?: [.+-]{1,2}\d+[hdwmy]){0,2}$/u;

/**
 * The value of a property that is a date and nothing more. Timestamps, months and short years count only
 * under a key that names a date, since elsewhere they are as likely ids and versions.
 */
export function dateValue(value: string, isDateKey: boolean): string | null {
  if (value.length > LONGEST_DATE || (!isDateKey && !/\d{4}/.test(value))) return null;
  const day = tidied(value).replace(TIME, ' ').replace(/ +/g, ' ').trim();
  const spelling = DAY_SPELLINGS.find((form) => form.test(day));
  const isWhole = spelling ? AFTER_DAY.test(day.replace(spelling, '')) : isDateKey && day.length > 4;
  const date = isWhole ? readDate(value) : null;
  return typeof date === 'number' ? localDateValue(date) : null;
}

// Dates in file names. A name is free text, so these are stricter.

const YEAR = String.raw`(19\d\d|20\d\d)`;
/** Not the tail of an id, a hash or a version such as v2024.03.04 or 1.2024.03.04. */
const START = String.raw`(?<![a-z\d]|\d\.)`;
const NAME_YEAR_FIRST = new RegExp(
  String.raw`(?<!\d|\d\.|\bv)${YEAR}(?:([-_. ])(\d\d)\2(\d\d)|([-_])(\d\d?)\5(\d\d?)|年(\d\d?)月(\d\d?))(?!\d|\.\d{1,3}$)`,
  'i',
);
const NAME_STAMP = new RegExp(
  String.raw`${START}${YEAR}(\d\d)(\d\d)(?:[-_T]?([01]\d|2[0-3])([0-5]\d)([0-5]\d)?)?(?![a-z\d]|-[a-f\d]{4}-)`,
  'i',
);
const NAME_YEAR_LAST = new RegExp(String.raw`${START}(\d\d?)([-_.])(\d\d?)\2${YEAR}(?![a-z\d]|\.\d)`, 'i');
const NAME_MONTH_FIRST = new RegExp(
  String.raw`(?<![a-z])([a-z]{3,9})\.?[-_ ](\d\d?)(?:st|nd|rd|th)?,?[-_ ]+${YEAR}(?!\d)`,
  'i',
);
const NAME_DAY_FIRST = new RegExp(
  String.raw`${START}(\d\d?)(?:st|nd|rd|th|\.)?[-_ ]([a-z]{3,9}),?[-_ ]${YEAR}(?!\d)`,
  'i',
);
/** 2024/03/04.md, 2024/03-March/04 Monday.md, 2024-03/04.md, 2024/03-04.md and 2024/03/04/standup.md. */
const FOLDERS = new RegExp(
  String.raw`(?:^|[\\/])${YEAR}[\\/-](\d\d?)(?:[- ][a-z]{3,9})?[\\/-](\d\d)(?:[-_ ][^\\/]*|[\\/][^\\/]*)?$`,
  'i',
);

function dateInName(name: string): number | null {
  let match: RegExpExecArray | null;
  if ((match = NAME_YEAR_FIRST.exec(name))) {
    return localTime([+match[1], +(match[3] ?? match[6] ?? match[8]), +(match[4] ?? match[7] ?? match[9])]);
  }
  if ((match = NAME_STAMP.exec(name))) {
    const [year, month, day, hour, minute, second] = match.slice(1).map((digits) => +(digits ?? 0));
    // Eight digits that give a day decades away are an id.
    return year >= 1970 && year < 2050 ? localTime([year, month, day], hour, minute, second) : null;
  }
  if ((match = NAME_YEAR_LAST.exec(name))) {
    // With dots and single digits, as in "tool 1.2.2024", it is as likely a version.
    if (match[2] === '.' && match.index > 0 && match[0].length < 10) return null;
    const day = readDay(match[0].replaceAll('_', '-'));
    return Array.isArray(day) ? localTime(day) : null;
  }
  if ((match = NAME_MONTH_FIRST.exec(name)) && englishMonth(match[1])) {
    return localTime([+match[3], englishMonth(match[1]), +match[2]]);
  }
  if ((match = NAME_DAY_FIRST.exec(name))) return localTime([+match[3], englishMonth(match[2]), +match[1]]);
  return null;
}

/** The day that a file's name, or else its year/month/day folders, spell, in local time. */
export function dateFromFileName(path: string): number | null {
  if (!/(?:19|20)\d\d/.test(path)) return null;
  const stem = path.replace(/\.[a-z]+$/i, '');
  const inName = dateInName(stem.slice(Math.max(stem.lastIndexOf('/'), stem.lastIndexOf('\\')) + 1));
  if (inName !== null) return inName;
  const folders = FOLDERS.exec(stem);
  return folders && localTime([+folders[1], +folders[2], +folders[3]]);
}
