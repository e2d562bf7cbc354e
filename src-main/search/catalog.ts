import type { Connection } from '../store/database.ts';
import { allNoteIds, countNotes, notesChangedSince } from '../store/note-reads.ts';
import { withRoom } from './arrays.ts';

/** What ranking needs of every note, in memory and by note id. It holds no text. */
export class Catalog {
  revision = -1;
  /** The ids of all notes. */
  ids: number[] = [];
  readonly paths: string[] = [];
  dates = new Float64Array(0);
  /** From the note's content, or NaN. */
  importance = new Float64Array(0);
  firstBlocks = new Int32Array(0);
  /** 0 for an id that is no note. */
  blockCounts = new Int32Array(0);
  /** By block id; 0 for a block that is gone. */
  noteOfBlock = new Int32Array(0);
  blocks = 0;

  /** Loads only the notes that have changed. Call it inside a snapshot. */
  update(db: Connection, revision: number): void {
    const [ids, paths, dates, importance, firstBlocks, blockCounts] = notesChangedSince(db, this.revision);
    const size = ids.reduce((most, id) => Math.max(most, id), 0) + 1;
    this.dates = withRoom(this.dates, size);
    this.importance = withRoom(this.importance, size);
    this.firstBlocks = withRoom(this.firstBlocks, size);
    this.blockCounts = withRoom(this.blockCounts, size);
    this.paths.length = this.dates.length;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (this.blockCounts[id] === 0) this.ids.push(id);
      else this.forget(id);
      this.paths[id] = paths[i];
      this.dates[id] = dates[i];
      this.importance[id] = importance[i] ?? NaN;
      this.firstBlocks[id] = firstBlocks[i];
      this.blockCounts[id] = blockCounts[i];
      this.blocks += blockCounts[i];
      const end = firstBlocks[i] + blockCounts[i];
      this.noteOfBlock = withRoom(this.noteOfBlock, end);
      for (let block = firstBlocks[i]; block < end; block++) this.noteOfBlock[block] = id;
    }
    if (this.revision >= 0 && this.ids.length !== countNotes(db)) {
      const present = new Set(allNoteIds(db));
      for (const id of this.ids) if (!present.has(id)) this.forget(id);
      this.ids = [...present];
    }
    this.revision = revision;
  }

  /** One more than any note's id. */
  get size(): number {
    return this.dates.length;
  }

  private forget(id: number): void {
    this.noteOfBlock.fill(0, this.firstBlocks[id], this.firstBlocks[id] + this.blockCounts[id]);
    this.blocks -= this.blockCounts[id];
    this.blockCounts[id] = 0;
    this.paths[id] = '';
  }
}
