import { toErrorData } from '../contract/errors.ts';
import type { Connection } from './database.ts';
import { deleteIndexSetAside, indexBytes } from './files.ts';
import {
  deleteTerms,
  mergeKeywords,
  outdateKeywords,
  PIECE_BLOCKS,
  type StoredPiece,
} from './keyword-writes.ts';
import { zeroPageGaps } from './page-gaps.ts';
import { passageSpan } from './passages.ts';
import type { Labels } from './records.ts';
import { releaseVectors } from './vectors.ts';

/** Deleting a block's terms in place costs about as much as merging this many rows. */
const ROWS_MERGED_PER_BLOCK = 500;
const ALWAYS_IN_PLACE = 16;
/** They hold only zeros, and the next edits will fill them. */
const KEPT_FREE_PAGES = 64;
const LARGEST_IN_MEMORY = 2 ** 28;

type Loose = [firstBlock: number, blocks: number, erased: number, labels: string];

/** Erases about so many of the blocks that belong to no document. Returns whether there were any. */
export function eraseLooseBlocks(db: Connection, most: number, isShortOfRoom: boolean): boolean {
  if (!db.value('SELECT 1 FROM loose_blocks WHERE labels IS NOT NULL')) return false;
  db.write(() => {
    const pieces: StoredPiece[] = [];
    let room = most;
    const loose = db.tuples<Loose>(
      'SELECT * FROM loose_blocks WHERE labels IS NOT NULL ORDER BY 1 LIMIT ?',
      most,
    );
    const taken: Loose[] = [];
    for (const [firstBlock, blocks, erased, json] of loose) {
      if (room <= 0) break;
      const labels = JSON.parse(json) as Labels | null;
      // What was never finished has no labels to make its terms from.
      if (!labels) outdateKeywords(db);
      let offset = erased;
      for (; offset < blocks && room > 0; offset += PIECE_BLOCKS) {
        if (labels) pieces.push({ firstBlock, blocks, offset, labels });
        room -= Math.min(PIECE_BLOCKS, blocks - offset);
      }
      taken.push([firstBlock, blocks, Math.min(offset, blocks), json]);
    }
    const inPlace = db.value(
      `SELECT NOT needs_merge AND ? + keyword_rows / ? >=
        (SELECT total(blocks - erased) FROM loose_blocks WHERE labels IS NOT NULL) FROM state`,
      ALWAYS_IN_PLACE,
      ROWS_MERGED_PER_BLOCK,
    );
    deleteTerms(db, pieces, inPlace === 1 && !isShortOfRoom);
    for (const [firstBlock, blocks, erased] of taken) {
      const span = { firstBlock, blocks: erased };
      db.run('DELETE FROM blocks WHERE id >= ? AND id < ?', firstBlock, firstBlock + erased);
      releaseVectors(db, span);
      db.run('DELETE FROM passages WHERE id >= ? AND id < ?', ...passageSpan(span));
      if (erased === blocks) db.run('DELETE FROM loose_blocks WHERE first_block = ?', firstBlock);
      else db.run('UPDATE loose_blocks SET erased = ? WHERE first_block = ?', erased, firstBlock);
    }
    db.run('UPDATE state SET needs_checkpoint = 1');
    db.nextRevision();
  });
  return true;
}

/** Gives freed pages back to the disk, and empties the log, which holds pages as they were before. */
export function emptyLog(db: Connection): void {
  let pages = 8;
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  // In steps, as each needs room in the log before it gives any back.
  while (
    db.value<number>('PRAGMA freelist_count')! > KEPT_FREE_PAGES &&
    db.value('PRAGMA auto_vacuum') !== 0
  ) {
    db.exec(`PRAGMA incremental_vacuum(${pages}); PRAGMA wal_checkpoint(TRUNCATE)`);
    pages *= 2;
  }
}

export function requestScrub(db: Connection): void {
  db.run('UPDATE state SET needs_scrub = 1');
}

/** Writes the whole file afresh. Returns false if that has to wait for room on the disk. */
function scrub(db: Connection): boolean {
  try {
    // SQLite does not encrypt its temporary files.
    if (!db.isEncrypted || indexBytes(db.dataDir) < LARGEST_IN_MEMORY)
      db.exec(
        `PRAGMA temp_store = ${db.isEncrypted ? 'MEMORY' : 'FILE'}; PRAGMA auto_vacuum = INCREMENTAL; VACUUM`,
      );
  } catch (error) {
    if (toErrorData(error).code !== 'disk-full') throw error;
    emptyLog(db);
    return false;
  } finally {
    db.exec('PRAGMA temp_store = MEMORY');
  }
  db.run('UPDATE state SET needs_scrub = 0, needs_checkpoint = 1');
  return true;
}

/** Does a step towards a file in which nothing deleted is left. Returns whether there was one to do. */
export function removeTraces(db: Connection, mergedPages: number): boolean {
  const needs = db.row<Record<'merge' | 'scrub' | 'checkpoint', number>>(
    'SELECT needs_merge AS merge, needs_scrub AS scrub, needs_checkpoint AS checkpoint FROM state',
  )!;
  if (needs.merge) mergeKeywords(db, mergedPages);
  else if (needs.checkpoint) {
    // It may hold the same text.
    deleteIndexSetAside(db.dataDir);
    emptyLog(db);
    if (db.isEncrypted || zeroPageGaps(db)) db.run('UPDATE state SET needs_checkpoint = 0');
  } else if (needs.scrub) {
    return scrub(db);
  } else return false;
  return true;
}
