import * as v from 'valibot';
import { DowserError } from '../contract/errors.ts';
import type { NoteView } from '../contract/note.ts';
import { Text, wholeNumberBetween } from '../contract/validate.ts';

/** One call returns no more than this, so that a long note cannot flood a model's context. */
export const READ_LIMITS = { lines: 400, characters: 40_000 } as const;

const Position = wholeNumberBetween(1, 2 ** 31);

export const ReadRequestSchema = v.strictObject({
  path: Text,
  part: v.optional(v.nullable(Text), null),
  page: v.optional(Position),
  startLine: v.optional(Position),
  endLine: v.optional(Position),
  startColumn: v.optional(Position, 1),
});
type ReadRequest = v.InferOutput<typeof ReadRequestSchema>;

export interface NoteLines extends Pick<
  NoteView,
  'path' | 'part' | 'trail' | 'type' | 'title' | 'date' | 'tags' | 'aliases' | 'properties' | 'parts'
> {
  startLine: number;
  endLine: number;
  totalLines: number;
  /** The page of the first line; null for a format without pages. */
  page: number | null;
  totalPages: number | null;
  text: string;
  /** Where to go on from, if the limits cut the range short. */
  next: { startLine: number; startColumn: number } | null;
}

function refuse(message: string): never {
  throw new DowserError('invalid-request', message);
}

/** The lines of that page, or those asked for. */
function rangeOf({ pageStarts }: NoteView, { page, startLine, endLine }: ReadRequest): [number, number?] {
  if (page === undefined) return [startLine ?? 1, endLine];
  if (startLine !== undefined || endLine !== undefined)
    refuse('page cannot be used with startLine or endLine');
  if (pageStarts.length === 0) refuse('page was given, but the note has no pages');
  if (page > pageStarts.length) refuse(`page is past the note's last page, ${pageStarts.length}`);
  return [pageStarts[page - 1], page < pageStarts.length ? pageStarts[page] - 1 : undefined];
}

export function readLines(note: NoteView, request: ReadRequest): NoteLines {
  if (note.skipped) throw new DowserError('failed', `The text of ${note.path} was not read: ${note.skipped}`);
  const lines = note.text.replace(/\n$/, '').split('\n');
  const { startColumn } = request;
  const [startLine, endLine] = rangeOf(note, request);
  const { path, part, trail, type, title, date, tags, aliases, properties, parts, pageStarts } = note;
  const about = {
    path,
    part,
    trail,
    type,
    title,
    date,
    tags,
    aliases,
    properties,
    parts,
    startLine,
    totalLines: lines.length,
    page: request.page ?? (pageStarts.findLastIndex((first) => first <= startLine) + 1 || null),
    totalPages: pageStarts.length || null,
  };
  const isBlankPage = request.page !== undefined && startLine > Math.min(lines.length, endLine ?? Infinity);
  if (isBlankPage) return { ...about, endLine: startLine - 1, text: '', next: null };
  if (startLine > lines.length) refuse(`startLine is past the note's last line, ${lines.length}`);
  if (startColumn > lines[startLine - 1].length + 1) refuse('startColumn is past the end of the line');
  if (endLine !== undefined && endLine < startLine) refuse('endLine is before startLine');

  const wanted = lines.slice(startLine - 1, endLine);
  wanted[0] = wanted[0].slice(startColumn - 1);
  const taken: string[] = [];
  let room: number = READ_LIMITS.characters;
  for (const line of wanted.slice(0, READ_LIMITS.lines)) {
    if ((room -= line.length + 1) < 0) break;
    taken.push(line);
  }
  let next = taken.length < wanted.length ? { startLine: startLine + taken.length, startColumn: 1 } : null;
  if (taken.length === 0) {
    // One line is longer than the limit, so it is served in parts, never cut inside a surrogate pair.
    taken.push(wanted[0].slice(0, READ_LIMITS.characters - 1).replace(/[\ud800-\udbff]$/, ''));
    next = { startLine, startColumn: startColumn + taken[0].length };
  }

  return { ...about, endLine: startLine + taken.length - 1, text: taken.join('\n'), next };
}
