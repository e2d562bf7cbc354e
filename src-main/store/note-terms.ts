import { type Columns, TermBatch } from '../text/index-terms.ts';
import { type Block, namesOf, type PreparedNote, type StoredNote, unpackBlock, valuesOf } from './records.ts';

/** What the keyword index takes of some notes. */
export interface NoteTerms {
  /** One for each block, in order. */
  rows: Columns[];
  vocabulary: string;
}

export function rowsOf(note: PreparedNote | StoredNote, blocks: Block[], terms: TermBatch): Columns[] {
  return terms.rowsOf({ names: namesOf(note), tags: note.tags, values: valuesOf(note), blocks });
}

export function termsOf(notes: readonly PreparedNote[]): NoteTerms {
  const terms = new TermBatch();
  const rows = notes.flatMap((note) => rowsOf(note, note.contents.map(unpackBlock), terms));
  return { rows, vocabulary: terms.vocabulary() };
}
