import { createHash } from 'node:crypto';
import Database from 'better-sqlite3';
import { indexPath } from '../../src-main/store/files.ts';
import { PASSAGES_PER_BLOCK } from '../../src-main/store/schema.ts';

const NOTES = '(SELECT d.*, path FROM documents d JOIN sources s ON s.id = d.source)';
const OF_NOTE = 'b.id >= n.first_block AND b.id < n.first_block + n.blocks';

/** What an index holds, without the ids that depend on the order of work. Orphans show as null. */
const CONTENT = {
  integrity: 'PRAGMA integrity_check',
  notes: `SELECT path, part, name, title, trail, date, tags, folders, blocks, passages, unembedded, skipped FROM ${NOTES} ORDER BY 1, 2`,
  ...Object.fromEntries(
    Object.entries({ names: 'x.key', properties: 'x.key, value', links: 'target, line' }).map(
      ([table, columns]) => [
        table,
        `SELECT path, part, ${columns} FROM ${table} x LEFT JOIN ${NOTES} n ON n.id = document ORDER BY 1, 2, 3`,
      ],
    ),
  ),
  loose: 'SELECT blocks FROM loose_blocks',
  blocks: `SELECT n.path || n.part, b.id - n.first_block, hex(b.content) FROM blocks b LEFT JOIN ${NOTES} n ON ${OF_NOTE} ORDER BY 1, 2`,
  passages: `SELECT n.path || n.part, b.id - n.first_block, p.id % ${PASSAGES_PER_BLOCK}, CAST(p.hash AS TEXT) FROM passages p
    LEFT JOIN blocks b ON b.id = p.id / ${PASSAGES_PER_BLOCK} LEFT JOIN ${NOTES} n ON ${OF_NOTE} ORDER BY 1, 2, 3`,
  terms: 'SELECT term, doc, cnt FROM temp.terms ORDER BY term',
  words: 'SELECT word, count FROM words ORDER BY word',
  vectors: 'SELECT CAST(hash AS TEXT), hex(vector) FROM vectors ORDER BY hash',
  bits: `SELECT CAST(v.hash AS TEXT) FROM vector_bits_rowids b LEFT JOIN vectors v ON v.id = b.rowid ORDER BY 1`,
};

/** A digest of each part of the index in a data folder. */
export function snapshot(dataDir: string): Record<string, string> {
  const db = new Database(indexPath(dataDir), { fileMustExist: true });
  try {
    db.exec('CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, block_terms, row)');
    const hasBits = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'vector_bits'").get();
    const digests = Object.entries(CONTENT).map(([part, sql]) => {
      const rows = part === 'bits' && !hasBits ? [] : db.prepare(sql).raw().all();
      return [
        part,
        `${rows.length} rows, ${createHash('sha256').update(JSON.stringify(rows)).digest('hex')}`,
      ];
    });
    return Object.fromEntries(digests);
  } finally {
    db.close();
  }
}
