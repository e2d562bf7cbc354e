import { basename, extname } from 'node:path';
import snappy from 'snappyjs';
import type { Columns, IndexedText } from '../text/index-terms.ts';
import type { Passage } from '../text/passages.ts';

/** What the file system says of a file. It is read again when its size or either time differs. */
export interface FileStamp {
  path: string;
  size: number;
  modified: number;
  changed: number;
  identity: number;
}

export interface NoteFacts {
  /** From the content; null when the file's name has to serve. */
  title: string | null;
  aliases: string[];
  tags: string[];
  date: number;
  importance: number | null;
  pageStarts: number[];
  skipped: string | null;
  warning: string | null;
}

export interface Block {
  /** The line of the note on which the block starts. */
  line: number;
  text: string;
  headings: string[];
  /** With offsets into the block's text. */
  passages: Passage[];
}

export interface PackedBlock {
  line: number;
  outline: string;
  text: Uint8Array;
}

/** A note that is ready to be written: all the work that needs no database is done. */
export interface PreparedNote extends FileStamp, NoteFacts {
  blocks: (PackedBlock & { columns: Columns; hashes: number[] })[];
}

export interface StoredNote extends NoteFacts {
  id: number;
  path: string;
  firstBlock: number;
  blocks: number;
}

export interface Obstacle {
  path: string;
  kind: 'offline' | 'link' | 'unreadable';
  reason: string;
}

type Outline = [headings: string[], passages: [start: number, end: number, heading: string][]];

export function packBlock({ line, text, headings, passages }: Block): PackedBlock {
  const outline: Outline = [headings, passages.map(({ start, end, heading }) => [start, end, heading])];
  // A copy, because a pooled buffer would take its whole pool along to another thread.
  return { line, outline: JSON.stringify(outline), text: new Uint8Array(snappy.compress(Buffer.from(text))) };
}

export function unpackBlock({ line, outline, text }: PackedBlock): Block {
  const [headings, passages] = JSON.parse(outline) as Outline;
  return {
    line,
    text: snappy.uncompress(text as Buffer).toString(),
    headings,
    passages: passages.map(([start, end, heading]) => ({ start, end, heading })),
  };
}

export function fileTitle(path: string): string {
  return basename(path, extname(path));
}

/** All that a note is called: its title, its aliases and its file's name. */
export function namesOf({ path, title, aliases }: Pick<StoredNote, 'path' | 'title' | 'aliases'>): string[] {
  const letters = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, ' ');
  const name = fileTitle(path);
  const titles = title === null ? aliases : [title, ...aliases];
  return titles.some((other) => letters(other) === letters(name)) ? titles : [...titles, name];
}

export function indexedText(
  note: Pick<StoredNote, 'path' | 'title' | 'aliases' | 'tags'>,
  blocks: Block[],
): IndexedText {
  return { names: namesOf(note), tags: note.tags, blocks };
}
