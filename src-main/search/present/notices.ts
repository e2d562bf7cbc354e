import { filterText, propertyFilterText } from '../../contract/query.ts';
import type { Notice } from '../../contract/response.ts';
import { describePeriod } from '../dates/periods.ts';
import { nearestValue } from '../facets.ts';
import { kindOf } from '../filter/kinds.ts';
import { offersFor } from '../query/offers.ts';
import { type Filter, type Query, replaced } from '../query/query.ts';
import type { IndexView } from '../view.ts';

/** What the search came to, as far as a notice depends on it. */
export interface Outcome {
  total: number;
  /** Some hit was put first for its date. */
  hasDatedHit: boolean;
}

const day = (time: number): string => {
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
};

function dateNotice(query: Query, { hasDatedHit }: Outcome): Notice[] {
  if (!query.date) return [];
  const { period, start, end, rest } = query.date;
  const text = query.text.slice(start, end);
  const when = describePeriod(period);
  if (rest === null) return [{ kind: 'date', text, message: `No note is dated ${when}.` }];
  const filter = [
    period.start > -Infinity ? filterText('after', day(period.start)) : [],
    period.end < Infinity ? filterText('before', day(period.end)) : [],
  ]
    .flat()
    .join(' ');
  return [
    hasDatedHit
      ? {
          kind: 'date',
          text,
          message: `Notes dated ${when} come first.`,
          query: replaced(query, query.date, filter),
        }
      : { kind: 'date', text, message: `No note dated ${when} matches the other words.`, query: filter },
  ];
}

/** How a date in words was read. One in figures speaks for itself. */
function readingOf(filter: Filter): string | null {
  const { period, value, kind } = filter;
  if (!period || /^[\d./-]+$/.test(value ?? '')) return null;
  if (kind === 'property')
    return `"${value}" is read as a date ${describePeriod(period).replace(/^(?=\d)/, 'on ')}.`;
  const span = {
    after: { start: period.start, end: Infinity },
    before: { start: -Infinity, end: period.start },
  };
  return `Only notes dated ${describePeriod(kind === 'after' || kind === 'before' ? span[kind] : period)}.`;
}

/** The filter with a value that some note has. */
function nearestFilter(view: IndexView, filter: Filter, typedName: string): string | null {
  if (filter.value === null || (filter.kind === 'property' && filter.comparison !== '=')) return null;
  // A vault may have a property called "type" or "task" of its own.
  const asProperty = { key: typedName, comparison: '=', value: filter.value } as const;
  if (filter.kind !== 'property' && view.properties.select(asProperty).length > 0) {
    return propertyFilterText(typedName, filter.value);
  }
  const value = nearestValue(kindOf(filter).values?.(view, filter) ?? [], filter.value);
  if (value === null) return null;
  // A folder needs no more of its path than was typed.
  if (filter.kind === 'path')
    return filterText('path', value.split('/').slice(-filter.value.split('/').length).join('/'));
  return filter.kind === 'property' ? propertyFilterText(filter.key, value) : filterText(filter.kind, value);
}

function filterNotices(view: IndexView, query: Query, { total }: Outcome): Notice[] {
  return query.filters.flatMap(({ filter, ...place }) => {
    const text = query.text.slice(place.start, place.end);
    const reading = readingOf(filter);
    const notices: Notice[] = reading ? [{ kind: 'date-filter', text, message: reading }] : [];
    const { mayPass } = view.filters.forAll([filter])!;
    if (!mayPass.includes(1)) {
      const nearest = nearestFilter(view, filter, text.split(':')[0]);
      const message = `No note matches ${text}.${nearest ? ` The nearest is ${nearest}.` : ''}`;
      notices.push({
        kind: 'empty-filter',
        text,
        message,
        ...(nearest && { query: replaced(query, place, nearest) }),
      });
    } else if (total === 0 && query.items.length === 0) {
      const { ids, nameOnly, facts } = view.catalog;
      const passing = ids.filter((id) => mayPass[id]);
      if (!kindOf(filter).listsFiles?.(filter) && passing.every((id) => nameOnly[id])) {
        const message = `${text} has no notes, only files that are known by name.`;
        const type = facts.types[passing[0]];
        notices.push({
          kind: 'empty-filter',
          text,
          message,
          ...(type && { query: `${query.text.trim()} ${filterText('ext', type)}` }),
        });
      }
    }
    return notices;
  });
}

function suggestions(view: IndexView, query: Query): Notice[] {
  return offersFor(view, query).map((offer) => ({
    kind: 'suggestion',
    text: query.text.slice(offer.start, offer.end).trim(),
    message: `${offer.filter} finds ${offer.finds}.`,
    query: replaced(query, offer, offer.filter),
  }));
}

/** How the query was read, and what might serve better. */
export function noticesFor(view: IndexView, query: Query, outcome: Outcome): Notice[] {
  if (view.catalog.ids.length === 0) return [];
  return [...dateNotice(query, outcome), ...filterNotices(view, query, outcome), ...suggestions(view, query)];
}
