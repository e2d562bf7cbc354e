// Some questions are filters put into words. The words are searched as they are, so no note is hidden.

import { type Comparison, filterText, propertyFilterText, tokenise } from '../../contract/query.ts';
import { noteById } from '../../store/note-reads.ts';
import { wordsOf } from '../../text/analyser.ts';
import { foldText } from '../../text/fold.ts';
import { isStopWord } from '../../text/language.ts';
import { Matcher } from '../../text/matcher.ts';
import { nearestValue } from '../facets.ts';
import { kindOf } from '../filter/kinds.ts';
import { showReasons } from '../present/reasons.ts';
import type { Place, Query } from './query.ts';
import type { IndexView } from '../view.ts';

export interface Offer extends Place {
  filter: string;
  /** What the filter finds. */
  finds: string;
  /** The notes that pass it, if the words can hardly mean anything else. These come first. */
  meant?: readonly number[];
}

const LONGEST_QUERY = 200;
const MOST_NOTES_READ = 50;
const LINKS_TO =
  /^(?:(?:\S+ ){0,4}?(?:link(?:s|ing|ed)?|refers?|points?) to|backlinks(?: (?:to|of|for))?|(?:\S+ ){0,3}?(?:verlinkt|verweis(?:t|en)|links) (?:auf|zu)|(?:\S+ ){0,3}?(?:liens? vers|enlaces? a|enlaza a)) "?(.+?)["?]*$/i;
/** "Pointers refer to memory" does not ask for notes. */
const ASKS_FOR_LINKS =
  /^(?:backlinks|links to|liens|enlaces|(?:who|what|wer|was|qui|quién|qué) (?:links?|refers?|points?|verlinkt|verweist|enlaza)\b|(?:\S+ ){0,2}(?:notes?|pages?|files?|notizen|seiten|notas|everything|anything)\b)/i;
const TASKS = {
  open: /\b(?:(?:open|unfinished|outstanding|pending|unchecked|incomplete) (?:tasks?|to-?dos?)|offene aufgaben|tareas pendientes|tâches à faire)\b/i,
  done: /\b(?:(?:done|finished|completed) (?:tasks?|to-?dos?)|erledigte aufgaben|tareas completadas|tâches terminées)\b/i,
};
/** "Open tasks about the roof" asks for some. "Open tasks plugin" does only if a task says "plugin". */
const ENDS_TASKS = /^\W*$|^ (?:about|for|in|on|with|from|do|are|zu[mr]?|für|sur|pour|sobre|para) /i;
/** This asks how a thing is done. */
const HOW = /^\s*(?:how (?!many)|wie |comment |cómo )/i;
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
  const linking = name ? links.to(name).map(({ document }) => document) : [];
  if (linking.length === 0) return null;
  return {
    start: 0,
    end: text.length,
    filter: filterText('links', name),
    finds: `the notes that link to ${name}`,
    ...(ASKS_FOR_LINKS.test(text.trim()) && { meant: linking }),
  };
}

/** Those of the notes in which such a task has one of the words, if any has. */
function withTaskAbout(
  { db, catalog, lexicon }: IndexView,
  notes: readonly number[],
  done: boolean,
  about: string,
): number[] | undefined {
  const patterns = wordsOf(about)
    .filter(({ folded }) => !isStopWord(folded))
    .map(({ term }) => ({ terms: [term], clause: 0 }));
  const sought = { matcher: new Matcher(patterns), clauseWeights: [1] };
  const holders = new Set(
    patterns.flatMap(({ terms }) =>
      [...lexicon.holders({ terms }).blocks].map((block) => catalog.noteOfBlock[block]),
    ),
  );
  const found = notes
    .filter((id) => holders.has(id))
    .slice(-MOST_NOTES_READ)
    .filter((id) => {
      const note = noteById(db, id)!;
      return showReasons(
        db,
        note,
        note.tasks.filter((task) => task.done === done),
        sought,
      ).some(({ stretch }) => stretch.weight > 0);
    });
  return found.length > 0 ? found : undefined;
}

function taskOffer(view: IndexView, { text }: Query): Offer | null {
  for (const [value, words] of Object.entries(TASKS)) {
    const match = words.exec(text);
    const notes = match ? kindOf({ kind: 'task' }).select(view, { kind: 'task', value }) : [];
    if (!match || notes.length === 0) continue;
    const end = match.index + match[0].length;
    return {
      start: match.index,
      end,
      filter: filterText('task', value),
      finds: `the notes with ${value} tasks`,
      meant: ENDS_TASKS.test(text.slice(end))
        ? notes
        : withTaskAbout(view, notes, value === 'done', text.slice(end)),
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
      /(?:\b(?:I|we) )?([^\s:[]+)(?: (?:of|is|was|at|it|them|as|a|von|de))* ?$/i.exec(text.slice(0, start)) ??
      [];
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
      const meant = key ? properties.select({ key, comparison, value }) : [];
      if (!key || meant.length === 0) continue;
      return {
        ...place,
        filter: propertyFilterText(key, value, comparison),
        finds: `the notes by their ${key}`,
        meant,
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

/** The filters that the query's words seem to ask for. */
export function offersFor(view: IndexView, query: Query): Offer[] {
  if (query.text.length > LONGEST_QUERY || query.items.length === 0) return [];
  return [linksOffer, taskOffer, comparisonOffer, misspeltKeyOffer]
    .flatMap((offerFor) => offerFor(view, query) ?? [])
    .filter((offer) => !query.filters.some(({ start, end }) => start < offer.end && end > offer.start))
    .map((offer) => (HOW.test(query.text) ? { ...offer, meant: undefined } : offer));
}
