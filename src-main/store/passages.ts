import { modelInput } from '../text/passages.ts';
import type { Connection } from './database.ts';
import { loadBlock } from './note-reads.ts';
import type { Block, StoredNote } from './records.ts';
import { PASSAGES_PER_BLOCK } from './schema.ts';

type TitledSpan = Pick<StoredNote, 'title' | 'firstBlock' | 'blocks'>;

/** Of what the model reads of each passage: 52 bits, the most that stays exact as a JavaScript number. */
export function passageHashes(title: string | null, { text, passages }: Block): number[] {
  // Loaded here, as a search would only wait for it.
  const { hash } = process.getBuiltinModule('node:crypto');
  return passages.map((passage) => parseInt(hash('sha1', modelInput(title, text, passage)).slice(0, 13), 16));
}

/** Lists the passages of a note whose blocks are stored. Call it inside a write. */
export function listPassages(db: Connection, { title, firstBlock, blocks }: TitledSpan): void {
  for (let block = firstBlock; block < firstBlock + blocks; block++) {
    passageHashes(title, loadBlock(db, block)).forEach((hash, place) => {
      db.run('INSERT INTO passages VALUES (?, ?)', block * PASSAGES_PER_BLOCK + place, hash);
    });
  }
}

export function listAllPassages(db: Connection): void {
  const notes = db.rows<TitledSpan>(
    'SELECT title, first_block AS firstBlock, blocks FROM notes ORDER BY first_block',
  );
  for (const note of notes) listPassages(db, note);
}
