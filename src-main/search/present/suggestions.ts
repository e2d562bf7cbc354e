// Some questions are filters put into words. The words are searched as they are, and the filter is offered.

import { type Comparison, filterText, propertyFilterText, tokenise } from '../../contract/query.ts';
import type { Notice } from '../../contract/response.ts';
import { foldText } from '../../text/fold.ts';
import { nearestValue } from '../facets.ts';
import { kindOf } from '../filter/kinds.ts';
import { type Place, type Query, replaced } from '../query/query.ts';
import type { IndexView } from '../view.ts';

interface Offer extends Place {
  filter: string;
  /** What the filter finds. */
  finds: string;
}

const LONGEST_QUERY = 200;
const LINKS_TO =
  /^(?:(?:\S+ ){0,4}?(?:link(?:s|ing|ed)?|refers?|points?) to|backlinks(?: (?:to|of|for))?|(?:\S+ ){0,3}?(?:verlinkt|verweis(?:t|en)|links) (?:auf|zu)|(?:\S+ ){0,3}?(?:liens? vers|enlaces? a|enlaza a)) "?(.+?)["?]*$/i;
const TASKS = {
  open: /\b(?:(?:open|unfinished|outstanding|pending|unchecked|incomplete) (?:tasks?|to-?dos?)|offene aufgaben|tareas pendientes|tâches à faire)\b/i,
  done: /\b(?:(?:done|finished|completed) (?:tasks?|to-?dos?)|erledigte aufgaben|tareas completadas|tâches terminées)\b/i,
};
const COMPARISONS: [Comparison, before: string, after?: string][] = [
  [
    '>=',
    'at least|no less than|mindestens|au moins|al menos|>=',
    String.raw`(?:or|and) (?:more|higher|better|above|over|up|later)|oder (?:mehr|höher|besser)|ou plus|o más|\+`,
  ],
  [
    '<=',
    'at most|no more than|up to|höchstens|au plus|como máximo|<=',
    '(?:or|and) (?:less|fewer|lower|worse|below|under|earlier)|oder weniger|ou moins|o menos',
  ],
  ['>', '(?:more|higher|greater|better|longer) than|over|above|mehr als|über|plus de|más de|>'],
  ['<', '(?:less|fewer|lower|worse|shorter) than|under|below|weniger als|unter|moins de|menos de|<'],
  ['=', ''],
];
const NUMBER = String.raw`(?<![\w.,-])(\d+(?:[.,]\d+)?)(?![\w-]|[.,]\d)`;

function linksOffer({ links }: IndexView, { text }: Query): Offer | null {
  const [, name] = LINKS_TO.exec(text.trim()) ?? [];
  if (!name || links.to(name).length === 0) return null;
  return {
    start: 0,
    end: text.length,
    filter: filterText('links', name),
    finds: `the notes that link to ${name}`,
  };
}

function taskOffer(view: IndexView, { text }: Query): Offer | null {
  for (const [value, words] of Object.entries(TASKS)) {
    const match = words.exec(text);
    if (!match || kindOf({ kind: 'task' }).select(view, { kind: 'task', value }).length === 0) continue;
    const end = match.index + match[0].length;
    return {
      start: match.index,
      end,
      filter: filterText('task', value),
      finds: `the notes with ${value} tasks`,
    };
  }
  return null;
}

/** "Rated" and "rating", "page" and "pages". */
function areAkin(a: string, b: string): boolean {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared >= 3 && Math.max(a.length, b.length) - shared <= 3;
}

/** "Rated 7 or more", "over 300 pages": a number, with the name of a numeric property next to it. */
function comparisonOffer({ properties }: IndexView, { text }: Query): Offer | null {
  if (!/\d/.test(text)) return null;
  for (const [comparison, before, after = '(?!)'] of COMPARISONS) {
    const match = new RegExp(`(?:${before}) ?${NUMBER}|${NUMBER}(?: stars?)? ?(?:${after})`, 'i').exec(text);
    if (!match) continue;
    const [start, end] = [match.index, match.index + match[0].length];
    const [lead = '', earlier] =
      /([^\s:[]+)(?: (?:of|is|was|at|it|them|as|a|von|de))* ?$/i.exec(text.slice(0, start)) ?? [];
    const [tail = '', later] = /^ ?([^\s?]+)/.exec(text.slice(end)) ?? [];
    for (const [word, place] of [
      [earlier, { start: start - lead.length, end }],
      [later, { start, end: end + tail.length }],
    ] as const) {
      const key =
        word &&
        properties
          .keys()
          .find(({ value }) => areAkin(foldText(value), foldText(word)) && properties.isNumeric(value))
          ?.value;
      const value = match[1] ?? match[2];
      if (!key || properties.select({ key, comparison, value }).length === 0) continue;
      return {
        ...place,
        filter: propertyFilterText(key, value, comparison),
        finds: `the notes by their ${key}`,
      };
    }
  }
  return null;
}

/** `[ratng:7]` is plain text, as no note has that property. */
function misspeltKeyOffer({ properties }: IndexView, { text }: Query): Offer | null {
  for (const token of tokenise(text, () => true)) {
    if (token.kind !== 'property' || !token.value || text[token.start] !== '[' || properties.has(token.key))
      continue;
    const key = nearestValue(properties.keys(), token.key);
    if (key === null || properties.select({ ...token, key }).length === 0) continue;
    const filter = propertyFilterText(key, token.value, token.comparison);
    return {
      start: token.start,
      end: token.end,
      filter,
      finds: `the notes by their ${key}, as none has "${token.key}"`,
    };
  }
  return null;
}

export function suggestions(view: IndexView, query: Query): Notice[] {
  if (query.text.length > LONGEST_QUERY || query.items.length === 0) return [];
  return [linksOffer, taskOffer, comparisonOffer, misspeltKeyOffer].flatMap((offerFor) => {
    const offer = offerFor(view, query);
    if (!offer || query.filters.some(({ start, end }) => start < offer.end && end > offer.start)) return [];
    const message = `${offer.filter} finds ${offer.finds}.`;
    return {
      kind: 'suggestion',
      text: query.text.slice(offer.start, offer.end).trim(),
      message,
      query: replaced(query, offer, offer.filter),
    };
  });
}
