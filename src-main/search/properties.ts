import type { Facet } from '../contract/finding-api.ts';
import type { PropertyValue } from '../contract/note.ts';
import type { Comparison } from '../contract/query.ts';
import type { Connection } from '../store/database.ts';
import { isPropertyName, propertiesNamed, propertyKeyCounts } from '../store/finding-reads.ts';
import { spelling } from './filter/labels.ts';
import { foldText } from '../text/fold.ts';
import type { PropertyFilter } from './query/query.ts';

/** One value of a property, and the notes that have it. */
interface Entry {
  value: PropertyValue;
  folded: string;
  /** NaN unless it is a number, or a date. */
  number: number;
  time: number;
  notes: number[];
}

/** Takes 1,200.50 and 12,60 as people write them. NaN for anything else. */
function numberIn(text: string): number {
  if (/^[+-]?\d{1,3}(,\d{3})+(\.\d+)?$/.test(text)) return Number(text.replaceAll(',', ''));
  return /^[+-]?(\d+([.,]\d+)?|\.\d+)$/.test(text) ? Number(text.replace(',', '.')) : NaN;
}

/** Front matter says it either way, and YAML 1.2 reads only one of them as a boolean. */
const YES_OR_NO = new Map([
  ['yes', 'true'],
  ['no', 'false'],
]);
const asBoolean = (folded: string): string => YES_OR_NO.get(folded) ?? folded;

function entryFor(value: PropertyValue, type: string): Entry {
  const text = String(value);
  return {
    value,
    folded: foldText(text),
    // In "8/10", "45 min" and "€12" it is the number that is compared.
    number:
      type === 'date'
        ? NaN
        : typeof value === 'number'
          ? value
          : numberIn(/^[$€£¥]? ?([+-]?[\d.,]+)(?:$|[ /%€])/.exec(text)?.[1] ?? ''),
    // Without a time of day, Date would take it for UTC.
    time: type === 'date' ? new Date(text.includes('T') ? text : `${text}T00:00`).getTime() : NaN,
    notes: [],
  };
}

/** `order` is below, at or above 0 as the note's value is below, at or above the wanted one; NaN fails all. */
function holds(comparison: Comparison, order: number): boolean {
  return (
    (order < 0 && comparison.startsWith('<')) ||
    (order > 0 && comparison.startsWith('>')) ||
    (order === 0 && comparison.endsWith('='))
  );
}

/** The notes' properties. Each key is loaded when first asked for, until the notes change. */
export class Properties {
  private readonly db: Connection;
  private readonly loaded = new Map<string, Entry[]>();
  private keyList: Facet[] | undefined;

  constructor(db: Connection) {
    this.db = db;
  }

  has(key: string): boolean {
    return isPropertyName(this.db, foldText(key));
  }

  keys(): Facet[] {
    return (this.keyList ??= propertyKeyCounts(this.db).map(([value, notes]) => ({ value, notes })));
  }

  values(key: string): Facet[] {
    return this.entries(key).map(({ value, notes }) => ({ value: String(value), notes: notes.length }));
  }

  isNumeric(key: string): boolean {
    return this.entries(key).some(({ value }) => typeof value === 'number');
  }

  select({ key, comparison, value, period }: Omit<PropertyFilter, 'kind'>): number[] {
    const entries = this.entries(key);
    if (value === null) return entries.flatMap(({ notes }) => notes);
    const [folded, number] = [asBoolean(foldText(value)), numberIn(value)];
    const [least, most] = comparison === '=' ? value.split('..', 2).map(numberIn) : [];
    let passing = entries.filter((entry) => {
      if (comparison === '=' && asBoolean(entry.folded) === folded) return true;
      if (entry.number >= least && entry.number <= most) return true;
      if (!period || Number.isNaN(entry.time)) return holds(comparison, entry.number - number);
      return holds(comparison, entry.time < period.start ? -1 : Number(entry.time >= period.end));
    });
    // So that from:ada finds "Ada Brook <ada@example.org>", while [status:done] stays clear of "not done".
    if (passing.length === 0 && comparison === '=' && Number.isNaN(number) && spelling(value)) {
      const [wanted, first] = [`${spelling(value)} `, spelling(value).split(' ')[1]];
      passing = entries.filter(
        (entry) => entry.folded.includes(first) && `${spelling(entry.folded)} `.includes(wanted),
      );
    }
    return passing.flatMap(({ notes }) => notes);
  }

  /** The notes in the order of their values: numbers, then dates, then text. Equal ones are in one group. */
  groupsInOrder(key: string): number[][] {
    const { compare } = new Intl.Collator('en', { numeric: true });
    const kindOf = ({ number, time }: Entry): number =>
      Number.isNaN(number) ? (Number.isNaN(time) ? 2 : 1) : 0;
    return this.entries(key)
      .toSorted(
        (a, b) =>
          kindOf(a) - kindOf(b) || a.number - b.number || a.time - b.time || compare(a.folded, b.folded),
      )
      .map(({ notes }) => notes);
  }

  private entries(key: string): Entry[] {
    const name = foldText(key);
    const known = this.loaded.get(name);
    if (known) return known;
    const byValue = new Map<string, Entry>();
    const [notes, types, values] = propertiesNamed(this.db, name);
    notes.forEach((note, i) => {
      for (const value of [values[i]].flat()) {
        const folded = foldText(String(value));
        const entry = byValue.get(folded) ?? entryFor(value, types[i]);
        byValue.set(folded, entry);
        entry.notes.push(note);
      }
    });
    const entries = [...byValue.values()];
    if (entries.length > 0) this.loaded.set(name, entries);
    return entries;
  }
}
