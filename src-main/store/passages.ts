import { hash } from 'node:crypto';
import { modelInput } from '../text/passages.ts';
import type { Connection } from './database.ts';
import { loadBlock } from './note-reads.ts';
import type { Block, BlockSpan } from './records.ts';
import { PASSAGES_PER_BLOCK } from './schema.ts';

type TitledSpan = BlockSpan & { title: string | null };

/** The first of a note's passage ids, and the one past its last. */
export function passageSpan({ firstBlock, blocks }: BlockSpan): [number, number] {
  return [firstBlock * PASSAGES_PER_BLOCK, (firstBlock + blocks) * PASSAGES_PER_BLOCK];
}

/** What the model reads of the block, by place. */
export function modelInputs(title: string | null, { text, passages, cards }: Block): string[] {
  return [...passages.map((passage) => modelInput(title, text, passage)), ...cards];
}

/** 52 bits, the most that stays exact as a JavaScript number. */
export function passageHashes(title: string | null, block: Block): number[] {
  return modelInputs(title, block).map((input) => parseInt(hash('sha1', input).slice(0, 13), 16));
}

export function countPassages(db: Connection, span: BlockSpan): number {
  return db.value<number>('SELECT count(*) FROM passages WHERE id >= ? AND id < ?', ...passageSpan(span))!;
}

/** Lists the passages of blocks that are stored. Call it inside a write. */
export function listPassages(db: Connection, { title, firstBlock, blocks }: TitledSpan): void {
  for (let block = firstBlock; block < firstBlock + blocks; block++) {
    passageHashes(title, loadBlock(db, block)).forEach((hash, place) => {
      db.run('INSERT OR IGNORE INTO passages VALUES (?, ?)', block * PASSAGES_PER_BLOCK + place, hash);
    });
  }
}

export function listAllPassages(db: Connection): void {
  const notes = db.rows<TitledSpan>(
    'SELECT title, first_block AS firstBlock, blocks FROM documents WHERE passages > 0 ORDER BY first_block',
  );
  for (const note of notes) listPassages(db, note);
}
