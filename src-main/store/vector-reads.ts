import type { Connection } from './database.ts';
import { passageSpan } from './passages.ts';
import type { BlockSpan } from './records.ts';
import { toVector } from './vectors.ts';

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
    .map(toVector);
}
