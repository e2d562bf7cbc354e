import { analysePiece, PIECE_BLOCKS } from '../store/keyword-writes.ts';
import type { Batch, Kept, Piece } from '../store/note-writes.ts';
import { labelsOf, packBlock, type SourceStamp } from '../store/records.ts';
import { TermBatch } from '../text/index-terms.ts';
import type { CutNote } from './prepare.ts';

/** One write then takes about a tenth of a second, which is all that another change has to wait. */
const FULL = { characters: 3 * 2 ** 20, entries: 2000 };

/** Analyses and packs documents for one write. */
export class BatchBuilder {
  private readonly terms = new TermBatch();
  private readonly entries: Batch['entries'] = [];
  private characters = 0;

  get isFull(): boolean {
    return this.characters >= FULL.characters || this.entries.length >= FULL.entries;
  }

  keep(path: string, part: string): void {
    this.entries.push({ kind: 'kept', path, part } satisfies Kept);
  }

  /** Adds the piece that starts at this block. Returns where the next starts, or null after the last. */
  addPiece({ note, blocks }: CutNote, offset: number, stamp?: SourceStamp): number | null {
    const end = offset + PIECE_BLOCKS;
    const own = blocks.slice(offset, end);
    const piece: Piece = {
      kind: 'piece',
      path: note.path,
      offset,
      total: blocks.length,
      title: note.title,
      contents: own.map(packBlock),
      ...analysePiece(this.terms, labelsOf(note), offset, own, blocks[end]),
    };
    for (const { text } of own) this.characters += text.length;
    this.entries.push(end < blocks.length ? piece : { ...piece, note, stamp });
    return end < blocks.length ? end : null;
  }

  finish(): Batch {
    return { entries: this.entries, vocabulary: this.terms.vocabulary() };
  }
}

/** All of these notes in one batch, however large. */
export function batchOf(notes: readonly (CutNote & { stamp?: SourceStamp })[]): Batch {
  const builder = new BatchBuilder();
  for (const note of notes) {
    for (let offset: number | null = 0; offset !== null;) offset = builder.addPiece(note, offset, note.stamp);
  }
  return builder.finish();
}
