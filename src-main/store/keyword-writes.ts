// FTS5 keeps no text here, so a row is deleted by presenting its terms again, and other terms would damage the
// table. A checksum tells whether they are the same. If not, the row stays until the whole index is made anew.
import { crc32 } from 'node:zlib';
import { ANALYSER_VERSION } from '../text/analyser.ts';
import { type Columns, TermBatch } from '../text/index-terms.ts';
import type { Connection } from './database.ts';
import { type Release, tryLock } from './lock.ts';
import { loadBlock, loadBlocks, noteById } from './note-reads.ts';
import { wouldStayInPageKeys } from './page-keys.ts';
import { type Block, type BlockSpan, type Labels, labelsOf } from './records.ts';
import { keywordTables } from './schema.ts';

/** A document is analysed, written and erased this many blocks at a time: about a megabyte of text. */
export const PIECE_BLOCKS = 256;
const BLOCKS_PER_REFILL = 1000;
const MOST_ROWS_REFILLED_AT_OPENING = 4000;

/** The keyword index that answers, or the one that is being made to take its place. */
type Tables = '' | 'next_';

export interface PieceTerms {
  /** One for each block. */
  rows: Columns[];
  checksum: number;
}

export interface PlacedTerms extends PieceTerms {
  firstBlock: number;
}

/** A stored piece: the blocks of the span from `offset` on. */
export interface StoredPiece extends BlockSpan {
  offset: number;
  labels: Labels;
}

export function analysePiece(
  batch: TermBatch,
  labels: Labels,
  offset: number,
  blocks: Block[],
  following: Block | undefined,
): PieceTerms {
  const rows = batch.rowsOf({ ...labels, blocks, isOpening: offset === 0, following: following?.text });
  let checksum = 0;
  for (const row of rows)
    for (const column of row) checksum = crc32(column, (checksum + column.length) >>> 0);
  return { rows, checksum };
}

function analyseStored(db: Connection, batch: TermBatch, piece: StoredPiece): PlacedTerms {
  const { offset, labels } = piece;
  const firstBlock = piece.firstBlock + offset;
  const blocks = loadBlocks(db, { firstBlock, blocks: piece.blocks - offset }, PIECE_BLOCKS);
  const following =
    offset + PIECE_BLOCKS < piece.blocks ? loadBlock(db, firstBlock + PIECE_BLOCKS) : undefined;
  return { firstBlock, ...analysePiece(batch, labels, offset, blocks, following) };
}

function countWords(db: Connection, tables: Tables, json: string, sign: 1 | -1): void {
  db.run(
    `INSERT INTO ${tables}words SELECT key, atom * ? FROM json_each(?) WHERE true
      ON CONFLICT DO UPDATE SET count = count + excluded.count`,
    sign,
    json,
  );
  if (sign < 0) {
    db.run(`DELETE FROM ${tables}words WHERE count <= 0 AND word IN (SELECT key FROM json_each(?))`, json);
  }
}

const countRows = (pieces: readonly PieceTerms[]): number =>
  pieces.reduce((sum, { rows }) => sum + rows.length, 0);

/** Call it last in a write, as any later statement that opens a savepoint makes FTS5 write a segment. */
export function insertTerms(
  db: Connection,
  pieces: PlacedTerms[],
  vocabulary: string,
  tables: Tables = '',
): void {
  if (tables === '') {
    db.run(
      'UPDATE state SET keyword_rows = keyword_rows + ?, analyser = ifnull(analyser, ?)',
      countRows(pieces),
      ANALYSER_VERSION,
    );
  }
  countWords(db, tables, vocabulary, 1);
  for (const { firstBlock, rows, checksum } of pieces) {
    db.run(`INSERT INTO ${tables}pieces VALUES (?, ?, ?)`, firstBlock, rows.length, checksum);
  }
  const insert = `INSERT INTO ${tables}block_terms (rowid, title, headings, body, forms) VALUES (?, ?, ?, ?, ?)`;
  for (const { firstBlock, rows } of pieces) rows.forEach((row, i) => db.run(insert, firstBlock + i, ...row));
}

function deleteFrom(db: Connection, tables: Tables, pieces: StoredPiece[], wantsInPlace: boolean): void {
  const batch = new TermBatch();
  const matching: PlacedTerms[] = [];
  for (const piece of pieces) {
    const stored = db.value<number>(
      `DELETE FROM ${tables}pieces WHERE first_block = ? RETURNING checksum`,
      piece.firstBlock + piece.offset,
    );
    if (stored === undefined && tables === 'next_') continue;
    const terms = stored === undefined ? undefined : analyseStored(db, batch, piece);
    if (terms && terms.checksum === stored) matching.push(terms);
    else db.run(`UPDATE state SET ${tables}analyser = 0`);
  }
  if (tables === '') db.run('UPDATE state SET keyword_rows = keyword_rows - ?', countRows(matching));
  countWords(db, tables, batch.vocabulary(), -1);
  const inPlace = wantsInPlace && !wouldStayInPageKeys(db, matching);
  if (!inPlace && tables === '') requestMerge(db);
  const table = `${tables}block_terms`;
  db.run(`INSERT INTO ${table} (${table}, rank) VALUES ('secure-delete', ${Number(inPlace)})`);
  const erase = `INSERT INTO ${table} (${table}, rowid, title, headings, body, forms) VALUES ('delete', ?, ?, ?, ?, ?)`;
  for (const { firstBlock, rows } of matching)
    rows.forEach((row, i) => db.run(erase, firstBlock + i, ...row));
}

/**
 * Deletes the rows of pieces whose blocks are still stored, given in order. In place, their terms leave the
 * file at once, which suits a few. Otherwise they leave with the next merge.
 */
export function deleteTerms(db: Connection, pieces: StoredPiece[], inPlace: boolean): void {
  deleteFrom(db, '', pieces, inPlace);
  if (db.value('SELECT next_analyser FROM state')) deleteFrom(db, 'next_', pieces, false);
}

/** Has the keyword index made anew, and the one that it has go on answering until then. */
export function outdateKeywords(db: Connection): void {
  db.run('UPDATE state SET analyser = 0, next_analyser = NULL');
}

export function areKeywordsOutdated(db: Connection): boolean {
  return db.value('SELECT analyser <> ? FROM state', ANALYSER_VERSION) === 1;
}

const dropTables = (tables: Tables): string =>
  ['block_terms', 'words', 'pieces'].map((name) => `DROP TABLE IF EXISTS ${tables}${name};`).join('');

function takeOver(db: Connection): void {
  db.exec(dropTables(''));
  for (const name of ['block_terms', 'words', 'pieces'])
    db.exec(`ALTER TABLE next_${name} RENAME TO ${name}`);
  db.run(`UPDATE state SET analyser = next_analyser, next_analyser = NULL, needs_merge = 1, needs_checkpoint = 1,
    keyword_rows = (SELECT total(blocks) FROM pieces)`);
  db.nextRevision();
}

/**
 * Analyses some more of the stored text into a second keyword index, which takes over when it is whole.
 * Returns whether it has. No document may be half written.
 */
export function refillKeywords(db: Connection): boolean {
  return db.write(() => {
    if (db.value('SELECT next_analyser FROM state') !== ANALYSER_VERSION) {
      db.exec(dropTables('next_') + keywordTables('next_'));
      db.run('UPDATE state SET next_analyser = ?, next_analysed = 0', ANALYSER_VERSION);
    }
    let next = db.value<number>('SELECT next_analysed FROM state')!;
    const batch = new TermBatch();
    const pieces: PlacedTerms[] = [];
    for (let blocks = 0; blocks < BLOCKS_PER_REFILL;) {
      const id = db.value<number>(
        `SELECT id FROM documents WHERE first_block + blocks > ?1 AND first_block >=
          (SELECT ifnull(max(first_block), 0) FROM documents WHERE first_block <= ?1) ORDER BY first_block LIMIT 1`,
        { 1: next },
      );
      if (id === undefined) break;
      const note = noteById(db, id)!;
      const offset = Math.max(0, next - note.firstBlock);
      const terms = analyseStored(db, batch, { ...note, offset, labels: labelsOf(note) });
      pieces.push(terms);
      blocks += terms.rows.length;
      next = terms.firstBlock + terms.rows.length;
    }
    if (pieces.length === 0) takeOver(db);
    else {
      db.run('UPDATE state SET next_analysed = ?', next);
      insertTerms(db, pieces, batch.vocabulary(), 'next_');
    }
    return pieces.length === 0;
  });
}

/**
 * Another analyser's terms miss some words, and a search from the command line runs no stage. So whoever opens
 * a small index brings it up to date, unless it is being indexed.
 */
export function refillIfQuick(db: Connection): void {
  let release: Release | null = null;
  try {
    if (!areKeywordsOutdated(db) || db.state().keywordRows > MOST_ROWS_REFILLED_AT_OPENING) return;
    release = tryLock(db.dataDir, 'words');
    if (release) while (areKeywordsOutdated(db)) refillKeywords(db);
  } catch {
    // The old terms go on answering. The next indexing meets the same fault, and reports it.
  } finally {
    release?.();
  }
}

export function requestMerge(db: Connection): void {
  db.run('UPDATE state SET needs_merge = 1');
}

/** Goes on joining the keyword index into one segment, which searches fastest and holds no deleted term. */
export function mergeKeywords(db: Connection, pages: number): void {
  db.write(() => {
    const changes = (): number => db.value<number>('SELECT total_changes()')!;
    const before = changes();
    db.run(`INSERT INTO block_terms (block_terms, rank) VALUES ('merge', ?)`, BigInt(-pages));
    // FTS5's way of saying that nothing was left to do.
    if (changes() - before < 2) db.run('UPDATE state SET needs_merge = 0');
  });
}
