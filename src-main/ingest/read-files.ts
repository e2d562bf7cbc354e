import { basename } from 'node:path';
import { toErrorData } from '../contract/errors.ts';
import { type FoundDocument, type KeptPart, readDocuments } from '../extract/documents.ts';
import { extensionOf, type ReadSettings } from '../extract/formats.ts';
import type { Batch } from '../store/note-writes.ts';
import { BatchBuilder } from './batch-builder.ts';
import { type FoundFile, whyUnreadable } from './discover/found-file.ts';
import { prepareNote } from './prepare.ts';

export interface FileToRead extends FoundFile {
  settings: ReadSettings;
  /** Why it is to be indexed by its name alone. */
  refusal?: string;
  /** By part: the digests that the index holds, and why those that brought a reader down are not read. */
  known?: Map<string, string>;
  refused?: Map<string, string>;
}

export interface ReadResult extends Batch {
  /** Files that could not be read just now, through no fault of their content. */
  failures: { path: string; reason: string }[];
  isLast: boolean;
}

/** So that the first documents of a slow file are soon searchable. */
const LONGEST_BATCH_MS = 1000;
const NO_DIGESTS = new Map<string, string>();

function byNameAlone({ path }: FileToRead, skipped: string): FoundDocument {
  const whole = { part: null, trail: [], name: basename(path), type: extensionOf(path) };
  return { ...whole, digest: null, note: null, skipped, contentHash: null };
}

function whyFailed(error: unknown): string {
  if ((error as NodeJS.ErrnoException).syscall) return whyUnreadable(error);
  return `Dowser failed to read it, and will try again (${toErrorData(error).message}).`;
}

/** Reads, parses and analyses files, a batch for each call. Its thread can be stopped if a parser goes wrong. */
export class FileReader {
  private readonly onPart: (part: string) => void;
  private results: AsyncGenerator<ReadResult, ReadResult> | undefined;

  constructor(onPart: (part: string) => void) {
    this.onPart = onPart;
  }

  start(files: FileToRead[]): Promise<ReadResult> {
    this.results = this.read(files);
    return this.next();
  }

  async next(): Promise<ReadResult> {
    return (await this.results!.next()).value;
  }

  protected documentsOf(file: FileToRead): AsyncIterable<FoundDocument | KeptPart> | FoundDocument[] {
    const { settings, refusal, known = NO_DIGESTS, refused } = file;
    if (refusal) return [byNameAlone(file, refusal)];
    return readDocuments(file, { ...settings, known, refused, onPart: this.onPart });
  }

  private async *read(files: FileToRead[]): AsyncGenerator<ReadResult, ReadResult> {
    let batch = new BatchBuilder();
    let due = Date.now() + LONGEST_BATCH_MS;
    const failures: ReadResult['failures'] = [];
    function* sendIfDue(): Generator<ReadResult> {
      if (!batch.isFull && Date.now() < due) return;
      yield { ...batch.finish(), failures: failures.splice(0), isLast: false };
      batch = new BatchBuilder();
      due = Date.now() + LONGEST_BATCH_MS;
    }
    for (const file of files) {
      const { path, size, modified, changed, identity, reader } = file;
      try {
        for await (const found of this.documentsOf(file)) {
          if ('kept' in found) {
            batch.keep(path, found.kept);
            for (const result of sendIfDue()) yield result;
            continue;
          }
          const note = prepareNote(file, found);
          const stamp = found.part === null ? { path, size, modified, changed, identity, reader } : undefined;
          for (let offset: number | null = 0; offset !== null;) {
            offset = batch.addPiece(note, offset, stamp);
            for (const result of sendIfDue()) yield result;
          }
        }
      } catch (error) {
        failures.push({ path, reason: whyFailed(error) });
      }
    }
    return { ...batch.finish(), failures, isLast: true };
  }
}
