import { basename, extname } from 'node:path';
import { compressSync, uncompressSync } from 'snappy';
import {
  type Heading,
  type Link,
  type NotePlace,
  type Property,
  propertyText,
  type Task,
} from '../contract/note.ts';
import { foldText } from '../text/fold.ts';
import type { IndexedText } from '../text/index-terms.ts';
import type { Passage } from '../text/passages.ts';

/** What the file system says of a file. */
export interface FileStamp {
  path: string;
  size: number;
  modified: number;
  changed: number;
  identity: number;
}

/** A file is read again when any of this but its identity differs. */
export interface SourceStamp extends FileStamp {
  /** The version of what reads it. */
  reader: string;
}

export interface NoteFacts extends NotePlace {
  /** Its own file name, if it has one. */
  name: string | null;
  /** From the content; null when the name has to serve. */
  title: string | null;
  aliases: string[];
  tags: string[];
  properties: Property[];
  tasks: Task[];
  /** The names of the folders between the added one and the note. */
  folders: string[];
  addresses: string[];
  date: number;
  importance: number | null;
  pageStarts: number[];
  skipped: string | null;
  warning: string | null;
  digest: string | null;
  scannedPages: number[];
  contentHash: string | null;
  ocrStamp: string | null;
  ocrLines: string | null;
}

export interface Block {
  /** The line of the note on which the block starts. */
  line: number;
  text: string;
  headings: string[];
  /** With offsets into the block's text. */
  passages: Passage[];
  /** In a note's first block: its name and its properties as the model reads them. They follow the passages. */
  cards: string[];
}

/** A note that is ready to be written, but for its blocks. */
export interface PreparedNote extends NoteFacts {
  links: Link[];
  headings: Heading[];
  characters: number;
  blocks: number;
  /** Its cards included. */
  passages: number;
}

export interface StoredNote extends NoteFacts {
  id: number;
  firstBlock: number;
  blocks: number;
}

export type BlockSpan = Pick<StoredNote, 'firstBlock' | 'blocks'>;

export interface Obstacle {
  path: string;
  kind: 'offline' | 'link' | 'unreadable';
  reason: string;
}

/** Each passage is its distance from the one before, its length, and its heading's place in the list. */
type Outline = [
  line: number,
  ownHeadings: number,
  headings: string[],
  passages: number[],
  ...cards: string[],
];

/** One value, so that the headings, which are also in the text, take almost no room. */
export function packBlock({ line, text, headings, passages, cards }: Block): Uint8Array {
  const listed = [...headings];
  const numbers = passages.flatMap(({ start, end, heading }, i) => [
    start - (passages[i - 1]?.end ?? 0),
    end - start,
    listed.includes(heading) ? listed.indexOf(heading) : listed.push(heading) - 1,
  ]);
  const outline: Outline = [line, headings.length, listed, numbers, ...cards];
  // Its own memory would be freed only when the thread's event loop turns, which a busy reader's seldom does.
  return compressSync(`${JSON.stringify(outline)}\n${text}`, { copyOutputData: true });
}

export function unpackBlock(content: Uint8Array): Block {
  const packed = uncompressSync(content, { asBuffer: false }) as string;
  const split = packed.indexOf('\n');
  const [line, ownHeadings, headings, numbers, ...cards] = JSON.parse(packed.slice(0, split)) as Outline;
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
    cards,
  };
}

export function fileTitle(path: string): string {
  return basename(path, extname(path));
}

export type Named = Pick<NoteFacts, 'name' | 'title' | 'aliases'>;

/** The name of its file without the extension; null for a part that is no file, such as a message. */
export function ownName({ name }: Pick<Named, 'name'>): string | null {
  return name === null ? null : fileTitle(name);
}

export function titleOf(note: Pick<NoteFacts, 'name' | 'title' | 'trail'>): string {
  // Logseq saves the page a/b as a___b.md.
  return note.title ?? ownName(note)?.replace(/(?<=[^_])___(?=[^_])/g, '/') ?? note.trail.at(-1) ?? '';
}

/** Equal for names that differ only in case, accents or what parts their words. */
export function nameKey(name: string): string {
  return foldText(name)
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

/** What a link is looked up by. */
export function linkKey(target: string): string {
  return nameKey(target.slice(target.lastIndexOf('/') + 1).replace(/\.(md|org|txt)$/i, ''));
}

/** All that a note is called: its title, its aliases and its file's name. */
export function namesOf(note: Named): string[] {
  const letters = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, ' ');
  const name = ownName(note);
  const titles = note.title === null ? note.aliases : [note.title, ...note.aliases];
  return name === null || titles.some((other) => letters(other) === letters(name))
    ? titles
    : [...titles, name];
}

export function valuesOf({ properties }: Pick<StoredNote, 'properties'>): string[] {
  return properties.map(propertyText);
}

/** What the keyword index takes of a note besides its text. */
export type Labels = Pick<IndexedText, 'names' | 'tags' | 'values' | 'folders' | 'addresses'>;

export function labelsOf(note: NoteFacts): Labels {
  const { tags, folders, addresses } = note;
  // A file that is known by nothing else is also found by its whole name.
  const names = note.nameOnly ? [...new Set([note.title ?? [], note.name ?? []].flat())] : namesOf(note);
  return { names, tags, values: valuesOf(note), folders, addresses };
}
