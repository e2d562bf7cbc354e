import type { NoteAddress } from '../contract/note.ts';
import type { ScannedPage } from '../contract/ocr.ts';
import type { Connection } from './database.ts';
import { DOCUMENTS } from './note-reads.ts';
import type { StoredNote } from './records.ts';

/**
 * A document's `ocr_stamp` is null while its text may lag behind its rows in `scans`. Otherwise it is the
 * stamp that all its pages were read with, or one of these.
 */
export const OCR_STATE = { unfinished: '', turnedOff: 'off' } as const;

export interface ScanRow {
  page: number;
  stamp: string;
  text: string | null;
  /** JSON. */
  words: string | null;
  failure: string | null;
}

export interface UnreadScan extends NoteAddress {
  name: string | null;
  type: string;
  folders: string[];
  contentHash: string;
  /** Those that have no result with the present stamp. */
  pages: number[];
  allPages: number;
}

export function scanRows(db: Connection, contentHash: string): Omit<ScanRow, 'words'>[] {
  return db.rows(
    'SELECT page, stamp, text, failure FROM scans WHERE content_hash = ? ORDER BY page',
    contentHash,
  );
}

export function countScanRows(db: Connection, contentHash: string, stamp: string): number {
  return db.value<number>(
    'SELECT count(*) FROM scans WHERE content_hash = ? AND stamp = ?',
    contentHash,
    stamp,
  )!;
}

export function scannedWords(db: Connection, { contentHash, ocrStamp }: StoredNote): ScannedPage[] {
  if (ocrStamp === OCR_STATE.turnedOff) return [];
  return db
    .tuples<[number, string]>(
      `SELECT page, words FROM scans WHERE content_hash = ? AND words <> '[]' ORDER BY page`,
      contentHash,
    )
    .map(([page, words]) => ({ page, words: JSON.parse(words) as ScannedPage['words'] }));
}

export function saveScanRow(db: Connection, contentHash: string, row: ScanRow): void {
  const { page, stamp, text, words, failure } = row;
  db.run(
    'INSERT OR REPLACE INTO scans VALUES (?, ?, ?, ?, ?, ?)',
    contentHash,
    page,
    stamp,
    text,
    words,
    failure,
  );
  db.run('UPDATE state SET needs_checkpoint = 1');
}

export function deleteScanRow(db: Connection, contentHash: string, page: number): void {
  db.run('DELETE FROM scans WHERE content_hash = ? AND page = ?', contentHash, page);
}

/** Has every document with this content take in its rows again. */
export function outdateScannedText(db: Connection, contentHash: string): void {
  db.run(
    'UPDATE documents SET ocr_stamp = NULL WHERE content_hash = ? AND ocr_stamp IS NOT NULL',
    contentHash,
  );
}

export function setOcrStamp(db: Connection, id: number, stamp: string | null): void {
  db.run('UPDATE documents SET ocr_stamp = ? WHERE id = ?', stamp, id);
}

export function laggingDocuments(db: Connection, most: number): number[] {
  return db.values(
    'SELECT id FROM documents WHERE content_hash IS NOT NULL AND ocr_stamp IS NULL LIMIT ?',
    most,
  );
}

export function scannedDocuments(db: Connection): [id: number, path: string, stamp: string | null][] {
  return db.tuples(`SELECT d.id, path, ocr_stamp FROM ${DOCUMENTS} WHERE content_hash IS NOT NULL`);
}

/** The newest files first, and a file's parts in its order. */
export function unreadScans(db: Connection, stamp: string): UnreadScan[] {
  return db
    .values<string>(
      `SELECT json_object('path', path, 'part', nullif(part, ''), 'name', name, 'type', type, 'folders', json(folders),
        'contentHash', content_hash, 'allPages', json_array_length(scanned_pages),
        'pages', json((SELECT json_group_array(value) FROM json_each(scanned_pages)
          WHERE NOT EXISTS (SELECT 1 FROM scans WHERE scans.content_hash = d.content_hash AND page = value AND stamp = :stamp))))
      FROM documents d INDEXED BY documents_scanned JOIN sources s ON s.id = d.source
      WHERE content_hash IS NOT NULL AND ocr_stamp IS NOT :stamp ORDER BY modified DESC, d.id`,
      { stamp },
    )
    .map((json) => JSON.parse(json) as UnreadScan);
}

/** Erases what was recognised in content that no document has any longer. Returns whether there was any. */
export function dropUnusedScans(db: Connection): boolean {
  const unused = `FROM scans WHERE NOT EXISTS (SELECT 1 FROM documents d
    WHERE d.content_hash = scans.content_hash AND ocr_stamp IS NOT '${OCR_STATE.turnedOff}')`;
  if (!db.value(`SELECT 1 ${unused}`)) return false;
  db.write(() => db.exec(`DELETE ${unused}; UPDATE state SET needs_checkpoint = 1`));
  return true;
}
