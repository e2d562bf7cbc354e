type OneOrMore<T> = T | T[];

/** An RRULE as ical.js gives it. */
export interface Recurrence {
  freq?: string;
  interval?: number;
  count?: number;
  until?: string;
  byday?: OneOrMore<string>;
  bymonthday?: OneOrMore<number>;
  bymonth?: OneOrMore<number>;
  bysetpos?: OneOrMore<number>;
}

const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];

function ordinal(place: number): string {
  if (place < 0) return place === -1 ? 'last' : `${ordinal(-place)} last`;
  return ORDINALS[place - 1] ?? `no. ${place}`;
}

/** As `TU`, or `-1FR` for the last Friday. */
function weekday(code: string): string {
  const name = WEEKDAYS.find((day) => day.toUpperCase().startsWith(code.slice(-2))) ?? code;
  return code.length > 2 ? `the ${ordinal(parseInt(code))} ${name}` : name;
}

function listed<T>(lead: string, values: OneOrMore<T> | undefined, word: (value: T) => string): string {
  if (values === undefined) return '';
  return `${lead} ${new Intl.ListFormat('en-GB').format(([values].flat() as T[]).map(word))}`;
}

/** As in "weekly on Tuesday until 2024-06-25". */
export function inWords({ freq = '', interval = 1, count, until, ...by }: Recurrence): string {
  const often = freq.toLowerCase();
  return [
    interval > 1 ? `every ${interval} ${often === 'daily' ? 'day' : often.replace(/ly$/, '')}s` : often,
    listed('on the', by.bysetpos, ordinal),
    listed(by.bysetpos ? 'of' : 'on', by.byday, weekday),
    listed('on', by.bymonthday, (day) => (day < 0 ? `the ${ordinal(day)} day` : `day ${day}`)),
    listed('in', by.bymonth, (month) => MONTHS[month - 1] ?? String(month)),
    count && (count === 1 ? '(once)' : `(${count} times)`),
    until && `until ${until.slice(0, 10)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
