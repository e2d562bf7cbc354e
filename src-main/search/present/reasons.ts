// Snippets for what is not a passage: a property, a task, a link.

import { propertyText } from '../../contract/note.ts';
import type { PassageMatch } from '../../contract/response.ts';
import type { Connection } from '../../store/database.ts';
import { type Fields, loadBlock } from '../../store/note-reads.ts';
import type { Block, StoredNote } from '../../store/records.ts';
import { foldText } from '../../text/fold.ts';
import { Matcher } from '../../text/matcher.ts';
import type { Reason } from '../filter/kinds.ts';
import {
  bestStretch,
  byMerit,
  pageOfLine,
  sentencesOf,
  snippetOf,
  type Sought,
  type Stretch,
} from './snippets.ts';

/** A snippet, with the stretch of text that it was made from. */
export interface Shown {
  match: PassageMatch;
  stretch: Stretch;
}

export const nothingSought = (): Sought => ({ matcher: new Matcher([]), clauseWeights: [] });

const indexOf = (text: string, mark: string): number => text.toLowerCase().indexOf(mark.toLowerCase());

/** Points at the mark, if the text has none of the query's words. */
function stretchWith(text: string, sought: Sought, mark?: string): Stretch {
  const stretch = bestStretch(text, sought);
  const start = mark && stretch.weight === 0 ? indexOf(text, mark) : -1;
  if (start < 0) return stretch;
  return { ...stretch, start, matches: [{ start, end: start + mark!.length, clause: 0 }] };
}

/** Each as "key: value". A note's aliases, tags and the addresses behind its links are found too, so they count. */
function fieldsOf({ properties, aliases, tags, addresses }: Fields): [key: string, text: string][] {
  const lists = Object.entries({ aliases, tags }).filter(([, items]) => items.length > 0);
  return [
    ...properties.map((property) => [property.key, propertyText(property)]),
    ...lists.map(([key, items]) => [key, items.join(', ')]),
    ...addresses.map((address) => ['link', address]),
  ].map(([key, value]) => [key, `${key}: ${value}`]);
}

const joined = (fields: [key: string, text: string][]): string => fields.map(([, text]) => text).join('\n\n');

function showFields(fields: [key: string, text: string][], sought: Sought, mark?: string): Shown | null {
  if (fields.length === 0) return null;
  const stretch = stretchWith(joined(fields), sought, mark);
  const match = { line: 1, page: null, heading: null, snippet: snippetOf(stretch), property: fields[0][0] };
  return { match, stretch };
}

/** The properties that have the query's words, the best first. Null if together they have no more than `toBeat`. */
export function showProperties(note: Fields, sought: Sought, toBeat: number): PassageMatch | null {
  const fields = fieldsOf(note);
  const clauses = new Set(sought.matcher.find(joined(fields)).map(({ clause }) => clause));
  if ([...clauses].reduce((sum, clause) => sum + sought.clauseWeights[clause], 0) <= toBeat) return null;
  const matching = fields
    .map((field) => ({ field, stretch: bestStretch(field[1], sought) }))
    .filter(({ stretch }) => stretch.weight > 0)
    .sort((a, b) => byMerit(a.stretch, b.stretch))
    .map(({ field }) => field);
  const shown = showFields(matching, sought);
  return shown && shown.stretch.weight > toBeat ? shown.match : null;
}

/** For a note that has nothing else. */
export function showAllProperties(note: Fields, sought: Sought): PassageMatch | null {
  return showFields(fieldsOf(note), sought)?.match ?? null;
}

/** Reads the lines of one note. */
class Lines {
  private readonly blocks = new Map<number, Block>();
  private readonly db: Connection;
  private readonly note: StoredNote;

  constructor(db: Connection, note: StoredNote) {
    this.db = db;
    this.note = note;
  }

  /** The block that holds the line, and where the line is in it. */
  find(line: number): { block: Block; start: number; end: number } {
    let [low, high] = [0, this.note.blocks - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.load(middle).line <= line) low = middle;
      else high = middle - 1;
    }
    const block = this.load(low);
    const endOf = (start: number): number =>
      (block.text.indexOf('\n', start) + 1 || block.text.length + 1) - 1;
    let start = 0;
    for (let at = block.line; at < line; at++) start = Math.min(block.text.length, endOf(start) + 1);
    return { block, start, end: endOf(start) };
  }

  private load(place: number): Block {
    if (!this.blocks.has(place)) this.blocks.set(place, loadBlock(this.db, this.note.firstBlock + place));
    return this.blocks.get(place)!;
  }
}

function showLine(
  lines: Lines,
  note: StoredNote,
  { line, mark }: Reason & { line: number },
  sought: Sought,
): Shown {
  const { block, start, end } = lines.find(line);
  const passage = block.passages.findLast((each) => each.start <= start);
  let text = block.text.slice(start, end);
  const marked = mark ? indexOf(text, mark) : -1;
  if (marked >= 0) {
    // The sentence may be wrapped over several lines, but a list's items are no one sentence.
    const from =
      start - (/(?:[^\n]{50,}\n)*$/.exec(block.text.slice(Math.max(0, start - 200), start))?.[0].length ?? 0);
    const wrapped = text.length >= 50 ? /^(?:\n[^\n]+){0,2}/.exec(block.text.slice(end))![0] : '';
    const around = block.text.slice(from, end) + wrapped;
    const at = start - from + marked;
    const spanning = sentencesOf(around).filter(([first, last]) => last > at && first < at + mark!.length);
    text = around.slice(spanning[0]?.[0], spanning.at(-1)?.[1]);
  }
  const stretch = stretchWith(text.trim(), sought, mark);
  const page = pageOfLine(note.pageStarts, line);
  return {
    match: { line, page, heading: passage?.heading || null, snippet: snippetOf(stretch), property: null },
    stretch,
  };
}

const MOST_REASONS = 200;

/** The one with the most of the query's words first. Properties are shown together. */
export function showReasons(
  db: Connection,
  note: StoredNote,
  reasons: readonly Reason[],
  sought: Sought,
): Shown[] {
  const lines = new Lines(db, note);
  const inText = reasons.filter((reason) => 'line' in reason).slice(0, MOST_REASONS);
  const inFields = reasons.filter((reason) => 'key' in reason);
  const keys = new Set(inFields.map(({ key }) => foldText(key)));
  const fields = fieldsOf(note).filter(([key]) => keys.has(foldText(key)));
  return [
    ...inText.map((reason) => showLine(lines, note, reason, sought)),
    ...[showFields(fields, sought, inFields[0]?.mark) ?? []].flat(),
  ]
    .filter(({ stretch }) => stretch.text !== '')
    .sort((a, b) => b.stretch.weight - a.stretch.weight);
}
