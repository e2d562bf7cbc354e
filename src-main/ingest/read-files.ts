import { readFileSync } from 'node:fs';
import { toErrorData } from '../contract/errors.ts';
import { extractNote } from '../extract/extract.ts';
import { type ExtractedNote, UnreadableFile } from '../extract/note.ts';
import { type NoteTerms, termsOf } from '../store/note-terms.ts';
import type { PreparedNote } from '../store/records.ts';
import { prepareNote } from './prepare.ts';
import { type FoundFile, whyUnreadable } from './scan.ts';

export interface ReadResult {
  notes: PreparedNote[];
  /** Absent when the analysis is left to the writer. */
  terms?: NoteTerms;
  /** Files that could not be opened just now. */
  failures: { file: FoundFile; reason: string }[];
}

async function parse(path: string, bytes: Uint8Array): Promise<ExtractedNote | string> {
  try {
    return await extractNote(path, bytes);
  } catch (error) {
    if (error instanceof UnreadableFile) return error.message;
    return `The file could not be parsed: ${toErrorData(error).message}`;
  }
}

/** Reads, parses and analyses files. It runs on a thread that can be stopped if a parser goes wrong. */
export async function readFiles(files: FoundFile[], analyse = true): Promise<ReadResult> {
  const notes: PreparedNote[] = [];
  const failures: ReadResult['failures'] = [];
  for (const file of files) {
    const { rawPath, refusal, ...stamp } = file;
    if (refusal) {
      notes.push(prepareNote(stamp, refusal));
      continue;
    }
    let bytes: Uint8Array;
    try {
      bytes = readFileSync(rawPath ? Buffer.from(rawPath) : file.path);
    } catch (error) {
      failures.push({ file, reason: whyUnreadable(error) });
      continue;
    }
    notes.push(prepareNote(stamp, await parse(file.path, bytes)));
  }
  return { notes, terms: analyse ? termsOf(notes) : undefined, failures };
}
