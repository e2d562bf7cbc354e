import { readFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { DowserError } from '../contract/errors.ts';
import type { PartContent } from '../contract/note.ts';
import { extractNote } from './extract.ts';
import { formatOf } from './formats.ts';
import { type ExtractedNote, UnreadableFile } from './note.ts';

export interface SourceFile {
  path: string;
  size: number;
  /** The path's own bytes, when they are not UTF-8 and `path` is only a reading of them. */
  rawPath?: Uint8Array;
}

export interface ReadOptions {
  /** More extensions to read as plain text. */
  textExtensions: readonly string[];
  /** Read it even if it seems to hold passwords or keys. */
  readSecrets: boolean;
  /** The digest of each part that the index already holds. */
  known: ReadonlyMap<string, string>;
}

export interface FoundDocument {
  /** Null for the whole file. A part inside another is that one's address, a slash, and its own. */
  part: string | null;
  trail: string[];
  /** Its own file name, if it has one: a message in a mailbox has none. */
  name: string | null;
  type: string;
  /** Changes with the part's bytes and with the readers' versions. Null has the part read again next time. */
  digest: string | null;
  /** Null when only its name is known. */
  note: ExtractedNote | null;
  /** Why a type that is usually read was not. */
  skipped: string | null;
  /** The SHA-256 of its bytes, in hex, if it has `scannedPages`. */
  contentHash: string | null;
}

/** A part whose digest is the known one. It stays as it is, with all that lies inside it. */
export interface KeptPart {
  kept: string;
}

/**
 * The documents of a file, each after those inside it, so the last is the whole file. It throws only what
 * says nothing of the content: the file could not be opened, or a reader could not be loaded.
 */
export async function* readDocuments(
  { path, rawPath }: SourceFile,
  { textExtensions }: ReadOptions,
): AsyncGenerator<FoundDocument | KeptPart> {
  const whole: FoundDocument = {
    part: null,
    trail: [],
    name: basename(path),
    type: extname(path).slice(1).toLowerCase(),
    digest: null,
    note: null,
    skipped: null,
    contentHash: null,
  };
  try {
    if (formatOf(path, textExtensions))
      whole.note = await extractNote(path, readFileSync(rawPath ? Buffer.from(rawPath) : path));
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    whole.skipped = error.message;
  }
  yield whole;
}

export async function openPart(path: string, part: string): Promise<PartContent> {
  throw new DowserError('not-found', `${path} has no part ${part}.`);
}
