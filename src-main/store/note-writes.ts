import { TermBatch } from '../text/index-terms.ts';
import type { Connection } from './database.ts';
import { deleteIndexSetAside } from './files.ts';
import { IN_SCOPE, loadBlocks, noteByPath, scopeOf } from './note-reads.ts';
import { rowsOf, termsOf } from './note-terms.ts';
import { listPassages } from './passages.ts';
import type { FileStamp, Obstacle, PreparedNote, StoredNote } from './records.ts';
import { countWithoutVector, passageSpan, releaseVectors } from './vectors.ts';

function nextRevision(db: Connection): number {
  return db.value<number>('UPDATE state SET revision = revision + 1 RETURNING revision')!;
}

function addToVocabulary(db: Connection, json: string, sign: 1 | -1): void {
  db.run(
    `INSERT INTO words SELECT key, atom * ? FROM json_each(?) WHERE true
      ON CONFLICT DO UPDATE SET count = count + excluded.count`,
    sign,
    json,
  );
  if (sign < 0) {
    db.run('DELETE FROM words WHERE count <= 0 AND word IN (SELECT key FROM json_each(?))', json);
  }
}

function eraseNotes(db: Connection, notes: StoredNote[]): void {
  if (notes.length === 0) return;
  const terms = new TermBatch();
  // FTS5 writes a new segment whenever the rowids stop rising.
  for (const note of notes.toSorted((a, b) => a.firstBlock - b.firstBlock)) {
    rowsOf(note, loadBlocks(db, note), terms).forEach((columns, i) => {
      db.run(
        `INSERT INTO block_terms (block_terms, rowid, title, headings, body, forms) VALUES ('delete', ?, ?, ?, ?, ?)`,
        note.firstBlock + i,
        ...columns,
      );
    });
  }
  for (const note of notes) {
    db.run('DELETE FROM notes WHERE id = ?', note.id);
    db.run('DELETE FROM blocks WHERE id >= ? AND id < ?', note.firstBlock, note.firstBlock + note.blocks);
    releaseVectors(db, note);
    db.run('DELETE FROM passages WHERE id >= ? AND id < ?', ...passageSpan(note));
  }
  addToVocabulary(db, terms.vocabulary(), -1);
}

const INSERT_NOTE = `INSERT INTO notes VALUES (${'?, '.repeat(19)}?)`;

interface Placement {
  /** Null for a new note. */
  id: number | null;
  firstBlock: number;
  revision: number;
  hasModel: boolean;
}

function insertNote(
  db: Connection,
  note: PreparedNote,
  { id, firstBlock, revision, hasModel }: Placement,
): void {
  note.contents.forEach((content, i) => db.run('INSERT INTO blocks VALUES (?, ?)', firstBlock + i, content));
  const span = { title: note.title, firstBlock, blocks: note.contents.length };
  if (hasModel) listPassages(db, span);
  db.run(
    INSERT_NOTE,
    id,
    note.path,
    note.size,
    note.modified,
    note.changed,
    note.identity,
    revision,
    note.date,
    note.importance,
    firstBlock,
    note.contents.length,
    note.passages,
    hasModel ? countWithoutVector(db, span) : note.passages,
    note.title,
    JSON.stringify(note.aliases),
    JSON.stringify(note.tags),
    JSON.stringify(note.pageStarts),
    note.skipped,
    note.warning,
    JSON.stringify(note.properties),
  );
}

/** Adds or replaces notes, all or none. Returns how many replaced an entry. */
export function writeNotes(
  db: Connection,
  notes: PreparedNote[],
  { rows, vocabulary } = termsOf(notes),
): number {
  return db.write(() => {
    const replaced = notes.flatMap((note) => noteByPath(db, note.path) ?? []);
    eraseNotes(db, replaced);
    const ids = new Map(replaced.map(({ path, id }) => [path, id]));
    const hasModel = db.state().model !== null;
    const revision = nextRevision(db);
    const firstBlock = db.value<number>('SELECT next_block FROM state')!;
    let block = firstBlock;
    for (const note of notes) {
      insertNote(db, note, { id: ids.get(note.path) ?? null, firstBlock: block, revision, hasModel });
      block += note.contents.length;
    }
    db.run('UPDATE state SET next_block = ?', block);
    addToVocabulary(db, vocabulary, 1);
    // Last and together, as any statement that opens a savepoint makes FTS5 write a segment.
    block = firstBlock;
    for (const columns of rows) {
      db.run(
        'INSERT INTO block_terms (rowid, title, headings, body, forms) VALUES (?, ?, ?, ?, ?)',
        block++,
        ...columns,
      );
    }
    return replaced.length;
  });
}

const REMOVED_AT_ONCE = 1000;

export function removeNotes(db: Connection, paths: readonly string[]): void {
  for (let i = 0; i < paths.length; i += REMOVED_AT_ONCE) {
    db.write(() => {
      const notes = paths.slice(i, i + REMOVED_AT_ONCE).flatMap((path) => noteByPath(db, path) ?? []);
      eraseNotes(db, notes);
      nextRevision(db);
    });
  }
}

/** Empties the index without reading it. The caller drops the vectors. */
export function removeAllNotes(db: Connection): void {
  db.write(() => {
    db.exec(`DELETE FROM notes; DELETE FROM blocks; DELETE FROM passages; DELETE FROM words;
      DELETE FROM obstacles; INSERT INTO block_terms (block_terms) VALUES ('delete-all')`);
    nextRevision(db);
  });
}

export function stampOf(db: Connection, path: string): FileStamp | undefined {
  return db.row('SELECT path, size, modified, changed, identity FROM notes WHERE path = ?', path);
}

/** Makes these the obstacles at and below the path. Returns whether that changed anything. */
export function replaceObstacles(db: Connection, scope: string, found: readonly Obstacle[]): boolean {
  const describe = (list: readonly Obstacle[]): string =>
    list
      .map(({ path, reason }) => `${path}\0${reason}`)
      .sort()
      .join('\0');
  const known = db.rows<Obstacle>(`SELECT * FROM obstacles WHERE ${IN_SCOPE}`, ...scopeOf(scope));
  if (describe(known) === describe(found)) return false;
  db.write(() => {
    db.run(`DELETE FROM obstacles WHERE ${IN_SCOPE}`, ...scopeOf(scope));
    for (const { path, kind, reason } of found) {
      db.run('INSERT OR REPLACE INTO obstacles VALUES (?, ?, ?)', path, kind, reason);
    }
  });
  return true;
}

/** Joins the keyword index into one segment, which searches fastest and holds no deleted term. */
export function mergeKeywordIndex(db: Connection): void {
  db.exec(`INSERT INTO block_terms (block_terms) VALUES ('optimize')`);
}

export function requestScrub(db: Connection): void {
  db.run('UPDATE state SET needs_scrub = 1');
}

export function needsScrub(db: Connection): boolean {
  return db.value('SELECT needs_scrub FROM state') === 1;
}

/** Rewrites the index, so that nothing deleted is left in its free space or its write-ahead log. */
export function scrub(db: Connection): void {
  deleteIndexSetAside(db.dataDir);
  mergeKeywordIndex(db);
  db.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE); UPDATE state SET needs_scrub = 0');
}
