import { basename, extname } from 'node:path';
import { compressSync, uncompressSync } from 'snappy';
import { type NotePlace, type Property, propertyText } from '../contract/note.ts';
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
  properties: Property[];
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

/** A note that is ready to be written. */
export interface PreparedNote extends FileStamp, NoteFacts {
  /** Its blocks, packed. */
  contents: Uint8Array[];
  passages: number;
}

export interface StoredNote extends NoteFacts, NotePlace {
  id: number;
  firstBlock: number;
  blocks: number;
}

export interface Obstacle {
  path: string;
  kind: 'offline' | 'link' | 'unreadable';
  reason: string;
}

/** Each passage is its distance from the one before, its length, and its heading's place in the list. */
type Outline = [line: number, ownHeadings: number, headings: string[], passages: number[]];

/** One value, so that the headings, which are also in the text, take almost no room. */
export function packBlock({ line, text, headings, passages }: Block): Uint8Array {
  const listed = [...headings];
  const numbers = passages.flatMap(({ start, end, heading }, i) => [
    start - (passages[i - 1]?.end ?? 0),
    end - start,
    listed.includes(heading) ? listed.indexOf(heading) : listed.push(heading) - 1,
  ]);
  const outline: Outline = [line, headings.length, listed, numbers];
  // Its own memory would be freed only when the thread's event loop turns, which a busy reader's seldom does.
  return compressSync(`${JSON.stringify(outline)}\n${text}`, { copyOutputData: true });
}

export function unpackBlock(content: Uint8Array): Block {
  const packed = uncompressSync(content, { asBuffer: false }) as string;
  const split = packed.indexOf('\n');
  const [line, ownHeadings, headings, numbers] = JSON.parse(packed.slice(0, split)) as Outline;
  const passages: Passage[] = [];
  for (let i = 0, end = 0; i < numbers.length; i += 3) {
    const start = end + numbers[i];
    passages.push({ start, end: (end = start + numbers[i + 1]), heading: headings[numbers[i + 2]] });
  }
  return {
    line,
    text: packed.slice(split + 1),
    headings: headings.slice(0, ownHeadings),
    passages,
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

export function valuesOf({ properties }: Pick<StoredNote, 'properties'>): string[] {
  return properties.map(propertyText);
}
