import type { Facet } from '../../contract/finding-api.ts';
import { propertyText } from '../../contract/note.ts';
import { documentsWithTask } from '../../store/finding-reads.ts';
import type { StoredNote } from '../../store/records.ts';
import { foldText } from '../../text/fold.ts';
import type { Period } from '../dates/periods.ts';
import type { Filter, NamedFilter, PropertyFilter } from '../query/query.ts';
import type { IndexView } from '../view.ts';

/** A place in a note that shows why it passes: a line of its text, or a property. `mark` is the text to point at. */
export type Reason = ({ line: number } | { key: string }) & { mark?: string };

interface FilterKind<Given> {
  select(view: IndexView, filter: Given): readonly number[];
  /** The values that would select some note. */
  values?(view: IndexView, filter: Given): Facet[];
  reasons?(view: IndexView, filter: Given, note: StoredNote): Reason[];
  /** Its reason is the snippet even where the text has more of the query's words. */
  isAlwaysShown?: boolean;
  /** Whether a listing by it is to include the files that are known by name only. */
  listsFiles?(filter: Given): boolean;
}

const TASK_STATES = new Map([
  ['open', false],
  ['todo', false],
  ['done', true],
]);

export function datedWithin({ catalog }: IndexView, { start, end }: Period): number[] {
  const { dates } = catalog.facts;
  return catalog.ids.filter((id) => dates[id] >= start && dates[id] < end);
}

/** Line 0 is somewhere in the properties, where a link has been reduced to its label. */
export function reasonForLink(note: StoredNote, { line, target }: { line: number; target: string }): Reason {
  const mark = target.slice(target.lastIndexOf('/') + 1).replace(/\.(md|org)$/i, '');
  const holder = note.properties.find((property) =>
    foldText(propertyText(property)).includes(foldText(mark)),
  );
  return line > 0 ? { line, mark } : { key: holder?.key ?? '', mark };
}

/** What each filter means. Its name is in contract/query.ts. */
const KINDS: Record<NamedFilter['kind'], FilterKind<NamedFilter>> & { property: FilterKind<PropertyFilter> } =
  {
    tag: {
      select: ({ labels }, { value }) => labels.withTag(value),
      values: ({ labels }) => labels.values('tag'),
      listsFiles: () => true,
    },
    path: {
      select: ({ labels }, { value }) => labels.withPath(value),
      values: ({ labels }) => labels.values('path'),
      listsFiles: ({ value }) => /\.[a-z][a-z\d]{0,4}$/i.test(value),
    },
    ext: {
      select: ({ labels }, { value }) => labels.withExtension(value),
      values: ({ labels }) => labels.values('ext'),
      listsFiles: () => true,
    },
    title: { select: ({ labels }, { value }) => labels.withTitle(value), listsFiles: () => true },
    date: { select: (view, { period }) => datedWithin(view, period!) },
    after: { select: (view, { period }) => datedWithin(view, { start: period!.start, end: Infinity }) },
    before: { select: (view, { period }) => datedWithin(view, { start: -Infinity, end: period!.start }) },
    links: {
      select: ({ links }, { value }) => links.to(value).map(({ document }) => document),
      values: ({ links }) => links.targets(),
      reasons: ({ links }, { value }, note) =>
        links.to(value).flatMap((link) => (link.document === note.id ? reasonForLink(note, link) : [])),
    },
    task: {
      select: ({ db }, { value }) => {
        const done = TASK_STATES.get(value.toLowerCase());
        return done === undefined ? [] : documentsWithTask(db, done);
      },
      values: ({ db }) =>
        ['open', 'done'].map((value) => ({ value, notes: documentsWithTask(db, value === 'done').length })),
      reasons: (_, { value }, { tasks }) =>
        tasks.filter(({ done }) => done === TASK_STATES.get(value.toLowerCase())),
      isAlwaysShown: true,
    },
    property: {
      select: ({ properties }, filter) => properties.select(filter),
      values: ({ properties }, { key }) => properties.values(key),
      reasons: (_, { key, value, comparison }) => [
        { key, mark: comparison === '=' && value ? value : undefined },
      ],
      listsFiles: () => true,
    },
  };

export const kindOf = ({ kind }: Pick<Filter, 'kind'>): FilterKind<Filter> => KINDS[kind];
