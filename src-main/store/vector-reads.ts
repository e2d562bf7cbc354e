import type { Connection } from './database.ts';
import { passageSpan } from './passages.ts';
import type { BlockSpan } from './records.ts';
import { toVector } from './vectors.ts';

/** Passages in no order. Those with no vector have vector 0. */
export type PassageColumns = [passages: number[], vectors: number[]];

const PASSAGE_COLUMNS = 'SELECT json_group_array(p.id), json_group_array(ifnull(v.id, 0))';
const WITH_VECTORS = 'LEFT JOIN vectors v ON v.hash = p.hash';

/** In order of hash both sides are read from end to end, which is three times as fast. */
export function allPassages(db: Connection): PassageColumns {
  return db.columns(`${PASSAGE_COLUMNS} FROM passages p INDEXED BY passages_by_hash ${WITH_VECTORS}`);
}

export function passagesIn(db: Connection, spans: readonly BlockSpan[]): PassageColumns {
  return db.columns(
    `${PASSAGE_COLUMNS} FROM json_each(?) span
      CROSS JOIN passages p ON p.id >= span.value ->> 0 AND p.id < span.value ->> 1 ${WITH_VECTORS}`,
    JSON.stringify(spans.map(passageSpan)),
  );
}

export function passagesEmbeddedAfter(db: Connection, vectorId: number): PassageColumns {
  return db.columns(
    `${PASSAGE_COLUMNS} FROM vectors v CROSS JOIN passages p ON p.hash = v.hash WHERE v.id > ?`,
    vectorId,
  );
}

// sqlite-vec keeps its vectors in chunks. Read whole, they load 40 times faster than through the virtual
// table; its version is pinned, and a test compares the two.

/** Each chunk that has a vector after this one, with the id of the vector at each of its offsets, or 0. */
export function chunksWithVectorsAfter(db: Connection, vectorId: number): [chunk: number, ids: Buffer][] {
  const all = 'SELECT chunk_id, rowids FROM vector_bits_chunks';
  if (vectorId === 0) return db.tuples(all);
  return db.tuples(
    `${all} WHERE chunk_id IN (SELECT chunk_id FROM vector_bits_rowids WHERE rowid > ?)`,
    vectorId,
  );
}

/** The sign bits of a chunk's vectors, one vector after another, and room to read the last by whole words. */
export function bitChunk(db: Connection, chunk: number): DataView {
  const bytes = db.value<Buffer>('SELECT vectors FROM vector_bits_vector_chunks00 WHERE rowid = ?', chunk)!;
  const padded = new Uint8Array(bytes.length + 3);
  padded.set(bytes);
  return new DataView(padded.buffer);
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
    .map(toVector);
}
