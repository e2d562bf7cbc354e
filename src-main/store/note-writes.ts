import { foldText } from '../text/fold.ts';
import { ChangeTally } from './change-tally.ts';
import type { Connection } from './database.ts';
import { insertTerms, type PieceTerms, type PlacedTerms } from './keyword-writes.ts';
import { noteById } from './note-reads.ts';
import { countPassages, listPassages } from './passages.ts';
import { labelsOf, linkKey, nameKey, namesOf, type PreparedNote, type SourceStamp } from './records.ts';
import { countWithoutVector } from './vectors.ts';

/** Some consecutive blocks of a document. Most documents are one piece. */
export interface Piece extends PieceTerms {
  kind: 'piece';
  path: string;
  /** Which of the document's blocks comes first, and how many it has in all. */
  offset: number;
  total: number;
  title: string | null;
  contents: Uint8Array[];
  /** With the last piece. */
  note?: PreparedNote;
  /** With the last piece of the file's last document. */
  stamp?: SourceStamp;
}

/** A part that has not changed, and stays with all that is inside it. */
export interface Kept {
  kind: 'kept';
  path: string;
  part: string;
}

export interface Batch {
  entries: (Piece | Kept)[];
  /** The words of all the pieces, counted. */
  vocabulary: string;
}

/** How far the writing of a file has come. */
interface OpenSource {
  id: number;
  isNew: boolean;
  written: Set<string>;
  kept: Set<string>;
  /** Of the document that is half written. */
  firstBlock: number;
}

const INSERT_DOCUMENT = `INSERT INTO documents VALUES (${'?, '.repeat(29)}?)`;
const REMOVED_AT_ONCE = 1000;

const json = (list: readonly unknown[]): string => (list.length === 0 ? '[]' : JSON.stringify(list));

/** Takes a document out of the results, and leaves its blocks to be erased. Returns whether it was a note. */
function retire(db: Connection, id: number): boolean {
  const note = noteById(db, id)!;
  db.run(
    'INSERT INTO loose_blocks VALUES (?, ?, 0, ?)',
    note.firstBlock,
    note.blocks,
    JSON.stringify(labelsOf(note)),
  );
  db.run('DELETE FROM documents WHERE id = ?', id);
  for (const table of ['names', 'properties', 'links']) db.run(`DELETE FROM ${table} WHERE document = ?`, id);
  return !note.nameOnly;
}

function isStillThere(part: string, { written, kept }: OpenSource): boolean {
  for (let end = part.length; end > 0; end = part.lastIndexOf('/', end - 1)) {
    if (kept.has(part.slice(0, end))) return true;
  }
  return written.has(part);
}

/** Writes what the readers give, a batch at a time. A document shows once its last piece is in. */
export class NoteWriter {
  tally = new ChangeTally();
  private readonly open = new Map<string, OpenSource>();

  /** All or nothing. After a failure the writer is of no more use. */
  write(db: Connection, { entries, vocabulary }: Batch): void {
    if (entries.length === 0) return;
    db.write(() => {
      const revision = db.nextRevision();
      const hasModel = db.state().model !== null;
      let nextBlock = db.value<number>('SELECT next_block FROM state')!;
      const terms: PlacedTerms[] = [];
      for (const entry of entries) {
        const source = this.open.get(entry.path) ?? this.begin(db, entry.path);
        if (entry.kind === 'kept') {
          source.kept.add(entry.part);
          continue;
        }
        const { offset, total, title, contents, note, stamp, rows, checksum } = entry;
        if (offset === 0) {
          source.firstBlock = nextBlock;
          nextBlock += total;
          if (!note) db.run('INSERT INTO loose_blocks VALUES (?, ?, 0, NULL)', source.firstBlock, total);
        }
        const firstBlock = source.firstBlock + offset;
        contents.forEach((content, i) => db.run('INSERT INTO blocks VALUES (?, ?)', firstBlock + i, content));
        if (hasModel) listPassages(db, { title, firstBlock, blocks: contents.length });
        terms.push({ firstBlock, rows, checksum });
        if (note && offset > 0) db.run('DELETE FROM loose_blocks WHERE first_block = ?', source.firstBlock);
        if (note) this.commit(db, source, note, revision, hasModel);
        if (stamp) this.finish(db, source, stamp);
      }
      db.run('UPDATE state SET next_block = ?', nextBlock);
      insertTerms(db, terms, vocabulary);
    });
  }

  /** Gives a stored document other text, and leaves its file and its parts as they are. */
  rewrite(db: Connection, path: string, batch: Batch): void {
    const id = db.value<number>('SELECT id FROM sources WHERE path = ?', path)!;
    // As a new source, so that no part of it is taken to have gone. Nothing else of the file may be under way.
    this.open.set(path, { id, isNew: true, written: new Set(), kept: new Set(), firstBlock: 0 });
    this.write(db, batch);
    this.open.delete(path);
  }

  /** The file will not be finished in this reading. */
  forget(path: string): void {
    this.open.delete(path);
  }

  forgetAll(): void {
    this.open.clear();
  }

  /** Leaves the blocks of the documents that were never finished to be erased. None may be under way. */
  giveUpUnfinished(db: Connection): void {
    this.forgetAll();
    if (db.value('SELECT 1 FROM loose_blocks WHERE labels IS NULL'))
      db.run(`UPDATE loose_blocks SET labels = 'null' WHERE labels IS NULL`);
  }

  remove(db: Connection, paths: readonly string[], atOnce = REMOVED_AT_ONCE): void {
    for (const path of paths) this.forget(path);
    for (let i = 0; i < paths.length; i += atOnce) {
      db.write(() => {
        for (const path of paths.slice(i, i + atOnce)) {
          const source = db.value<number>('SELECT id FROM sources WHERE path = ?', path) ?? null;
          for (const id of db.values<number>('SELECT id FROM documents WHERE source = ?', source))
            this.tally.record(retire(db, id), false);
          db.run('DELETE FROM sources WHERE id = ?', source);
        }
        db.nextRevision();
      });
    }
  }

  private begin(db: Connection, path: string): OpenSource {
    const known = db.value<number>('SELECT id FROM sources WHERE path = ?', path);
    // No file has this stamp, so one that is cut short is read again.
    const id =
      known ?? Number(db.run(`INSERT INTO sources VALUES (NULL, ?, 0, 0, -1, 0, '')`, path).lastInsertRowid);
    const source = {
      id,
      isNew: known === undefined,
      written: new Set<string>(),
      kept: new Set<string>(),
      firstBlock: 0,
    };
    this.open.set(path, source);
    return source;
  }

  private finish(
    db: Connection,
    { id }: OpenSource,
    { path, size, modified, changed, identity, reader }: SourceStamp,
  ): void {
    db.run(
      'UPDATE sources SET size = ?, modified = ?, changed = ?, identity = ?, reader = ? WHERE id = ?',
      size,
      modified,
      changed,
      identity,
      reader,
      id,
    );
    this.open.delete(path);
  }

  /** A document comes after those inside it, so any of them that has not come is gone. */
  private retireMissingParts(db: Connection, source: OpenSource, part: string): void {
    const prefix = part && `${part}/`;
    const inside = db.tuples<[number, string]>(
      'SELECT id, part FROM documents WHERE source = ? AND part > ? AND part < ?',
      source.id,
      prefix,
      `${prefix}\u{10ffff}`,
    );
    for (const [id, inner] of inside)
      if (!isStillThere(inner, source)) this.tally.record(retire(db, id), false);
  }

  private commit(
    db: Connection,
    source: OpenSource,
    note: PreparedNote,
    revision: number,
    hasModel: boolean,
  ): void {
    const part = note.part ?? '';
    const span = { title: note.title, firstBlock: source.firstBlock, blocks: note.blocks };
    const earlier = db.value<number>(
      'SELECT id FROM documents WHERE source = ? AND part = ?',
      source.id,
      part,
    );
    const wasNote = earlier !== undefined && retire(db, earlier);
    this.tally.record(wasNote, !note.nameOnly, note.contentHash ? `${source.id}/${part}` : undefined);
    if (!source.isNew) {
      source.written.add(part);
      this.retireMissingParts(db, source, part);
    }
    // The index may have got its first model between two pieces.
    if (hasModel && countPassages(db, span) !== note.passages) listPassages(db, span);
    const { lastInsertRowid: id } = db.run(
      INSERT_DOCUMENT,
      earlier ?? null,
      source.id,
      part,
      revision,
      note.date,
      note.importance,
      Number(note.nameOnly),
      note.type,
      span.firstBlock,
      note.blocks,
      note.characters,
      note.passages,
      hasModel ? countWithoutVector(db, span) : note.passages,
      note.digest,
      note.contentHash,
      note.ocrStamp,
      note.ocrLines,
      note.name,
      note.title,
      note.skipped,
      note.warning,
      ...[note.trail, note.aliases, note.tags, note.pageStarts].map(json),
      ...[note.scannedPages, note.tasks, note.folders, note.addresses].map(json),
      json(note.headings.map(({ line, level }) => [line, level])),
    );
    for (const name of namesOf(note)) db.run('INSERT OR IGNORE INTO names VALUES (?, ?)', id, nameKey(name));
    note.properties.forEach(({ key, type, value, written = null }, place) => {
      db.run(
        'INSERT INTO properties VALUES (?, ?, ?, ?, ?, ?, ?)',
        id,
        place,
        foldText(key),
        key,
        type,
        JSON.stringify(value),
        written,
      );
    });
    note.links.forEach(({ target, line, embeds }, place) => {
      db.run(
        'INSERT INTO links VALUES (?, ?, ?, ?, ?, ?)',
        id,
        place,
        linkKey(target),
        target,
        line,
        Number(embeds),
      );
    });
  }
}
