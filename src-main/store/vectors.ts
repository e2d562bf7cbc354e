import { sketchOf, sketchWords } from '../runtime/sketch.ts';
import type { Connection } from './database.ts';
import { DOCUMENTS } from './note-reads.ts';
import { listAllPassages, passageSpan } from './passages.ts';
import type { BlockSpan } from './records.ts';

export const CHUNK_VECTORS = 1024;

export interface VectorSpace {
  fingerprint: string;
  dimensions: number;
}

/** Where new vectors go: beside those that answer, while one model is taking over from another. */
const filling = (db: Connection): string =>
  db.value('SELECT next_model FROM state') ? 'next_vectors' : 'vectors';

function dropVectors(db: Connection, model: VectorSpace | null): void {
  db.exec('DELETE FROM vectors; DELETE FROM dropped');
  if (db.whyNoVectors() === null) {
    db.exec('DROP TABLE IF EXISTS vector_bits');
    if (model) {
      db.exec(`CREATE VIRTUAL TABLE vector_bits USING vec0 (bits bit[${model.dimensions}],
        sketch bit[${32 * sketchWords(model.dimensions)}], chunk_size=${CHUNK_VECTORS})`);
    }
  }
  db.run(
    'UPDATE state SET model = ?, dimensions = ?, next_model = NULL, vector_epoch = vector_epoch + 1, needs_checkpoint = 1',
    model?.fingerprint ?? null,
    model?.dimensions ?? 0,
  );
}

/** Drops every vector, and takes vectors of this model from now on; null for none. */
export function resetVectors(db: Connection, model: VectorSpace | null): void {
  db.write(() => {
    if (model === null) db.exec('DELETE FROM passages');
    else if (db.state().model === null) listAllPassages(db);
    db.exec('DELETE FROM next_vectors; DELETE FROM released; UPDATE documents SET unembedded = passages');
    dropVectors(db, model);
  });
}

/** Starts on this model's vectors while the old ones go on answering. Null goes back to the old ones. */
export function prepareNextVectors(db: Connection, fingerprint: string | null): void {
  db.write(() => {
    db.run('DELETE FROM next_vectors');
    db.run('UPDATE state SET next_model = ?', fingerprint);
    if (fingerprint) return void db.run('UPDATE documents SET unembedded = passages');
    const notes = db.rows<BlockSpan & { id: number }>(
      'SELECT id, first_block AS firstBlock, blocks FROM documents',
    );
    for (const note of notes) recountUnembedded(db, note);
  });
}

export function switchToNextVectors(db: Connection, model: VectorSpace): void {
  db.write(() => {
    dropVectors(db, model);
    for (const hash of db.values<number>('SELECT hash FROM next_vectors')) {
      insertVector(
        db,
        hash,
        toVector(db.value<Buffer>('DELETE FROM next_vectors WHERE hash = ? RETURNING vector', hash)!),
      );
    }
  });
}

export const toVector = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);

export type UnembeddedColumns = [
  ids: number[],
  paths: string[],
  parts: (string | null)[],
  dates: number[],
  importance: (number | null)[],
  unembedded: number[],
  passages: number[],
];

export function notesToEmbed(db: Connection): UnembeddedColumns {
  return db.columns(`SELECT json_group_array(d.id), json_group_array(path), json_group_array(nullif(part, '')),
    json_group_array(date), json_group_array(importance), json_group_array(unembedded), json_group_array(passages)
    FROM ${DOCUMENTS} WHERE unembedded > 0`);
}

export function countAllPassages(db: Connection): number {
  return db.value<number>('SELECT total(passages) FROM documents')!;
}

export function countUnembedded(db: Connection): number {
  return db.value<number>('SELECT total(unembedded) FROM documents WHERE unembedded > 0')!;
}

const withoutVector = (db: Connection): string =>
  `FROM passages WHERE id >= ? AND id < ? AND hash NOT IN (SELECT hash FROM ${filling(db)})`;

export function passagesWithoutVector(
  db: Connection,
  [first, end]: [number, number],
  most: number,
): [id: number, hash: number][] {
  return db.tuples(`SELECT id, hash ${withoutVector(db)} ORDER BY id LIMIT ?`, first, end, most);
}

export function countWithoutVector(db: Connection, note: BlockSpan): number {
  return db.value<number>(`SELECT count(*) ${withoutVector(db)}`, ...passageSpan(note))!;
}

/** Call it inside a write. */
export function recountUnembedded(db: Connection, note: BlockSpan & { id: number }): void {
  db.run('UPDATE documents SET unembedded = ? WHERE id = ?', countWithoutVector(db, note), note.id);
}

/** Call it inside a write. A vector whose passage has gone in the meantime is not kept. */
export function insertVector(db: Connection, hash: number, vector: Float32Array): void {
  const table = filling(db);
  const { changes, lastInsertRowid } = db.run(
    `INSERT OR IGNORE INTO ${table} (hash, vector) SELECT hash, ? FROM passages WHERE hash = ? LIMIT 1`,
    vector,
    hash,
  );
  if (changes === 0 || table !== 'vectors') return;
  db.run(
    'INSERT INTO vector_bits (rowid, bits, sketch) VALUES (?, vec_quantize_binary(?), vec_bit(?))',
    BigInt(lastInsertRowid),
    vector,
    sketchOf(vector),
  );
}

export function releaseVectors(db: Connection, note: BlockSpan): void {
  db.run(
    'INSERT OR IGNORE INTO released SELECT hash FROM passages WHERE id >= ? AND id < ?',
    ...passageSpan(note),
  );
}

/** Deletes some of the released vectors that no passage has taken up again. Returns whether there were any. */
export function dropUnusedVectors(db: Connection, most: number): boolean {
  const hasDropped = db.value('SELECT 1 FROM dropped') === 1 && db.whyNoVectors() === null;
  if (!hasDropped && !db.value('SELECT 1 FROM released')) return false;
  const hasBits = db.whyNoVectors() === null;
  db.write(() => {
    for (const hash of db.values<number>('SELECT hash FROM released LIMIT ?', most)) {
      db.run('DELETE FROM released WHERE hash = ?', hash);
      if (db.value('SELECT 1 FROM passages WHERE hash = ?', hash)) continue;
      db.run('INSERT INTO dropped SELECT id FROM vectors WHERE hash = ?', hash);
      for (const table of ['vectors', 'next_vectors']) db.run(`DELETE FROM ${table} WHERE hash = ?`, hash);
    }
    db.run('UPDATE state SET needs_checkpoint = 1');
    if (!hasBits) return;
    for (const id of db.values<number>('DELETE FROM dropped RETURNING id')) {
      db.run('DELETE FROM vector_bits WHERE rowid = ?', BigInt(id));
    }
  });
  return true;
}
