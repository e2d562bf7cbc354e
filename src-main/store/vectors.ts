import { sketchOf, sketchWords } from '../runtime/sketch.ts';
import type { Connection } from './database.ts';
import { listAllPassages } from './passages.ts';
import type { StoredNote } from './records.ts';
import { PASSAGES_PER_BLOCK } from './schema.ts';

type BlockSpan = Pick<StoredNote, 'firstBlock' | 'blocks'>;

export const CHUNK_VECTORS = 1024;

/** The first of a note's passage ids, and the one past its last. */
export function passageSpan({ firstBlock, blocks }: BlockSpan): [number, number] {
  return [firstBlock * PASSAGES_PER_BLOCK, (firstBlock + blocks) * PASSAGES_PER_BLOCK];
}

/** Drops every vector, and takes vectors of this model from now on; null for none. */
export function resetVectors(
  db: Connection,
  model: { fingerprint: string; dimensions: number } | null,
): void {
  db.write(() => {
    if (model === null) db.exec('DELETE FROM passages');
    else if (db.state().model === null) listAllPassages(db);
    db.exec(
      'DELETE FROM vectors; DELETE FROM released; DELETE FROM dropped; UPDATE notes SET unembedded = passages',
    );
    if (db.whyNoVectors() === null) {
      db.exec('DROP TABLE IF EXISTS vector_bits');
      if (model) {
        db.exec(`CREATE VIRTUAL TABLE vector_bits USING vec0 (bits bit[${model.dimensions}],
          sketch bit[${32 * sketchWords(model.dimensions)}], chunk_size=${CHUNK_VECTORS})`);
      }
    }
    db.run(
      'UPDATE state SET model = ?, dimensions = ?, vector_epoch = vector_epoch + 1',
      model?.fingerprint ?? null,
      model?.dimensions ?? 0,
    );
  });
}

export type UnembeddedColumns = [
  ids: number[],
  paths: string[],
  dates: number[],
  importance: (number | null)[],
  unembedded: number[],
];

export function notesToEmbed(db: Connection): UnembeddedColumns {
  return db.columns(`SELECT json_group_array(id), json_group_array(path), json_group_array(date),
    json_group_array(importance), json_group_array(unembedded) FROM notes WHERE unembedded > 0`);
}

export function countUnembedded(db: Connection): number {
  return db.value<number>('SELECT total(unembedded) FROM notes WHERE unembedded > 0')!;
}

const WITHOUT_VECTOR = 'FROM passages WHERE id >= ? AND id < ? AND hash NOT IN (SELECT hash FROM vectors)';

export function passagesWithoutVector(
  db: Connection,
  [first, end]: [number, number],
  most: number,
): [id: number, hash: number][] {
  return db.tuples(`SELECT id, hash ${WITHOUT_VECTOR} ORDER BY id LIMIT ?`, first, end, most);
}

export function countWithoutVector(db: Connection, note: BlockSpan): number {
  return db.value<number>(`SELECT count(*) ${WITHOUT_VECTOR}`, ...passageSpan(note))!;
}

/** Call it inside a write. */
export function recountUnembedded(db: Connection, note: BlockSpan & { id: number }): void {
  db.run('UPDATE notes SET unembedded = ? WHERE id = ?', countWithoutVector(db, note), note.id);
}

/** Call it inside a write. A vector whose passage has gone in the meantime is not kept. */
export function insertVector(db: Connection, hash: number, vector: Float32Array): void {
  const { changes, lastInsertRowid } = db.run(
    `INSERT OR IGNORE INTO vectors (hash, vector) SELECT hash, ? FROM passages WHERE hash = ? LIMIT 1`,
    vector,
    hash,
  );
  if (changes === 0) return;
  db.run(
    'INSERT INTO vector_bits (rowid, bits, sketch) VALUES (?, vec_quantize_binary(?), vec_bit(?))',
    BigInt(lastInsertRowid),
    vector,
    sketchOf(vector),
  );
}

export function releaseVectors(db: Connection, note: BlockSpan): void {
  // CROSS fixes the order. Left to choose, SQLite walks all the vectors for each note.
  db.run(
    `INSERT OR IGNORE INTO released SELECT hash FROM passages p CROSS JOIN vectors USING (hash)
      WHERE p.id >= ? AND p.id < ?`,
    ...passageSpan(note),
  );
}

/** Deletes the released vectors that no passage has taken up again. */
export function dropUnusedVectors(db: Connection): void {
  if (!db.value('SELECT 1 FROM released UNION ALL SELECT 1 FROM dropped')) return;
  const hasBits = db.whyNoVectors() === null;
  db.write(() => {
    const ids = db.values<number>(`DELETE FROM vectors WHERE hash IN
      (SELECT hash FROM released WHERE hash NOT IN (SELECT hash FROM passages)) RETURNING id`);
    db.run('INSERT INTO dropped SELECT value FROM json_each(?)', JSON.stringify(ids));
    db.run('DELETE FROM released');
    if (!hasBits) return;
    for (const id of db.values<number>('DELETE FROM dropped RETURNING id')) {
      db.run('DELETE FROM vector_bits WHERE rowid = ?', BigInt(id));
    }
  });
}

export function countPassagesFrom(db: Connection, first: number): number {
  return db.value<number>('SELECT count(*) FROM passages WHERE id >= ?', first)!;
}

/** Passages in order of id. Those with no vector have vector 0. */
export type PassageColumns = [passages: number[], vectors: number[], chunks: number[], offsets: number[]];

// sqlite-vec keeps its vectors in chunks. Read whole, they load 40 times faster than through the virtual
// table; its version is pinned, and a test compares the two.
const PASSAGE_COLUMNS = `SELECT json_group_array(p.id), json_group_array(ifnull(b.rowid, 0)),
  json_group_array(ifnull(b.chunk_id, 0)), json_group_array(ifnull(b.chunk_offset, 0))`;

export function passagesBetween(db: Connection, first: number, end: number): PassageColumns {
  return db.columns(
    `${PASSAGE_COLUMNS} FROM passages p LEFT JOIN vectors v ON v.hash = p.hash
      LEFT JOIN vector_bits_rowids b ON b.rowid = v.id WHERE p.id >= ? AND p.id < ?`,
    first,
    end,
  );
}

export function passagesEmbeddedAfter(db: Connection, vectorId: number): PassageColumns {
  return db.columns(
    `${PASSAGE_COLUMNS} FROM vectors v CROSS JOIN passages p ON p.hash = v.hash
      CROSS JOIN vector_bits_rowids b ON b.rowid = v.id WHERE v.id > ?`,
    vectorId,
  );
}

/** The sign bits of a chunk's vectors, one vector after another. */
export function bitChunk(db: Connection, chunk: number): Uint8Array {
  return db.value<Buffer>('SELECT vectors FROM vector_bits_vector_chunks00 WHERE rowid = ?', chunk)!;
}

export function sketchChunk(db: Connection, chunk: number): Int32Array {
  const bytes = db.value<Buffer>('SELECT vectors FROM vector_bits_vector_chunks01 WHERE rowid = ?', chunk)!;
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

/** The exact cosine between the query and a stored vector. Both have unit length. */
export function cosineTo(db: Connection, query: Float32Array, vectorId: number): number {
  const distance = db.value<number>(
    'SELECT vec_distance_l2(vector, ?) FROM vectors WHERE id = ?',
    query,
    vectorId,
  )!;
  return Math.max(-1, 1 - (distance * distance) / 2);
}

export function vectorsOf(db: Connection, note: BlockSpan, most: number): Float32Array[] {
  return db
    .values<Buffer>(
      'SELECT vector FROM passages p JOIN vectors USING (hash) WHERE p.id >= ? AND p.id < ? ORDER BY p.id LIMIT ?',
      ...passageSpan(note),
      most,
    )
    .map((bytes) => new Float32Array(new Uint8Array(bytes).buffer));
}
