import { hash } from 'node:crypto';
import type { PartContent } from '../../contract/note.ts';
import type { ExtractedNote, UnreadableFile } from '../note.ts';
import type { Content } from './content.ts';

/** Something to read: a file on disk, or one inside another. */
export interface Item {
  /** Picks its reader. A part without a name makes one up, such as `message.eml`. */
  path: string;
  content: Content;
  /** Another file of the same folder, for a format that is several files. */
  beside?(name: string): Content | undefined;
  /** Stands in for the reader, where only the container knows how to read it. */
  open?(): Opened | Promise<Opened>;
  /** The container already knows that it cannot be read. */
  refusal?: UnreadableFile;
}

/** What a container holds. Its content can be read until the container is asked for the next part. */
export interface Part extends Item {
  /** Its address in the container, which no neighbour may change. It need not be unique. */
  key: string;
  /** Its own file name. Without one it goes by its title. */
  name: string | null;
  /** What to call it if it has no name and cannot be read. */
  label?(): string | null;
  /** Changes when it does, and is cheaper than its bytes. Without one, they are hashed. */
  fingerprint?: string;
  modified?: number;
}

/** What a reader makes of an item: text, more items, or both. */
export interface Opened {
  note: ExtractedNote | null;
  parts?: Iterable<Part> | AsyncIterable<Part>;
  /** Where the content says more than the extension does. */
  type?: string;
  /** Its file's name was made by a program, so it goes by its title. */
  isNameless?: boolean;
  /** The same in a form that a default app can open. */
  asFile?(): PartContent;
  /** Its app keeps it in the trash, or it only repeats a neighbour. */
  isLeftOut?: boolean;
}

/** 64 bits, enough to tell apart the parts of a file. */
export function shortHash(data: string | Uint8Array): string {
  return hash('sha256', data).slice(0, 16);
}

export async function fingerprintOf(part: Part): Promise<string> {
  return (part.fingerprint ??= part.refusal?.message ?? shortHash(await part.content.bytes()));
}

/** Each part with its address in the file. A second one of the same key is told apart by its content. */
export async function* addressed(
  { parts = [] }: Opened,
  parent: string | null,
): AsyncGenerator<[address: string, part: Part]> {
  const uses = new Map<string, number>();
  for await (const part of parts) {
    let key = part.key.toWellFormed();
    if (uses.has(key)) key += `~${shortHash(await fingerprintOf(part)).slice(0, 6)}`;
    for (let count; (count = uses.get(key)); key += `~${count + 1}`) uses.set(key, count + 1);
    uses.set(key, 1);
    yield [parent === null ? key : `${parent}/${key}`, part];
  }
}
