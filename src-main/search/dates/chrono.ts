import type { Chrono, ParsedComponents, ParsedResult } from 'chrono-node';
import { AGO } from './languages.ts';
import { type Mention, type Period, periodAround, type Unit } from './periods.ts';

const SHORTEST_WEEKDAY = 'monday'.length;

/** chrono-node gives an instant. Which of its fields were said tells how long a time was meant. */
function unitOf(components: ParsedComponents): Unit {
  const said = (field: 'year' | 'month' | 'day' | 'weekday'): boolean => components.isCertain(field);
  if (said('weekday')) return 'day';
  if (said('day')) return components.tags().has('result/relativeDate') ? 'week' : 'day';
  if (said('month')) return 'month';
  return said('year') ? 'year' : 'week';
}

function periodOf({ start, end, text }: ParsedResult, now: Date): Period {
  const unit = unitOf(start);
  const date = start.date();
  const period = periodAround(date, unit);
  if (end) return { start: period.start, end: periodAround(end.date(), unitOf(end)).end };
  if (start.tags().has('result/relativeDate') && !AGO.test(text) && date < now) {
    const isUpToNow = period.start < periodAround(now, unit, -1).start || /\d|past/.test(text);
    if (isUpToNow) return { start: periodAround(date, 'day').start, end: periodAround(now, 'day').end };
  }
  if (start.isCertain('year') || end || unit === 'week') return period;
  // It takes the nearest Friday or March, where notes are about the last one.
  if (period.start > now.getTime() && !/next/.test(text)) {
    if (start.isCertain('month')) date.setFullYear(date.getFullYear() - 1);
    else date.setDate(date.getDate() - 7);
  }
  const last = periodAround(date, unit);
  if (!text.includes('weekend')) return last;
  const week = periodAround(date, 'week');
  return { start: periodAround(new Date(week.end), 'day', -2).start, end: week.end };
}

/** The dates that chrono-node finds in words. Times of day are none, and figures alone are read elsewhere. */
export function chronoDatesIn(text: string, parser: Chrono, now: Date): Mention[] {
  return parser.parse(text, now).flatMap((result) => {
    const { start, end, index, text: said } = result;
    const hasDate = (['year', 'month', 'weekday'] as const).some((field) => start.isCertain(field));
    const isTime = start.tags().has('result/relativeDateAndTime') || start.tags().has('casualReference/now');
    const isWeekday = start.isCertain('weekday') && !start.isCertain('day');
    if (isTime || !(hasDate || said.includes('week')) || /^[\d\s./:-]*$/.test(said)) return [];
    if (isWeekday && said.replace(/^\S+ /, '').length < SHORTEST_WEEKDAY) return [];
    const isBare = !start.isCertain('year') && !start.isCertain('day') && !end?.isCertain('year');
    return {
      period: periodOf(result, now),
      index,
      length: said.length,
      isVague: isBare && !said.includes(' '),
    };
  });
}
