import type { Connection } from '../store/database.ts';
import {
  allNoteIds,
  countNotes,
  factsChangedSince,
  idLimits,
  pathById,
  spansChangedSince,
} from '../store/note-reads.ts';
import { withRoom } from '../runtime/arrays.ts';

const MOST_PATHS_FETCHED = 1000;

/** By note id. */
interface Facts {
  paths: string[];
  dates: Float64Array;
  /** From the note's content, or NaN. */
  importance: Float64Array;
}

/** What ranking needs of every note, in memory and by note id. It holds no text. Use it inside a snapshot. */
export class Catalog {
  revision = -1;
  /** The ids of all notes. */
  ids: number[] = [];
  firstBlocks = new Int32Array(0);
  /** 0 for an id that is no note. */
  blockCounts = new Int32Array(0);
  /** By block id; 0 for a block that is gone. */
  noteOfBlock = new Int32Array(0);
  blocks = 0;
  private readonly db: Connection;
  private readonly known: Facts = { paths: [], dates: new Float64Array(0), importance: new Float64Array(0) };
  private factsRevision = -1;
  private pathsFetched = 0;

  constructor(db: Connection) {
    this.db = db;
  }

  /** Loads only the notes that have changed. */
  update(revision: number): void {
    const [ids, firsts, counts] = spansChangedSince(this.db, this.revision);
    const [noteLimit, blockLimit] = idLimits(this.db);
    const firstBlocks = (this.firstBlocks = withRoom(this.firstBlocks, noteLimit));
    const blockCounts = (this.blockCounts = withRoom(this.blockCounts, noteLimit));
    const noteOfBlock = (this.noteOfBlock = withRoom(this.noteOfBlock, blockLimit));
    this.known.paths.length = this.size;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (blockCounts[id] === 0) this.ids.push(id);
      else this.forget(id);
      let block = (firstBlocks[id] = firsts[i]);
      const count = (blockCounts[id] = counts[i]);
      this.blocks += count;
      for (const end = block + count; block < end; block++) noteOfBlock[block] = id;
    }
    if (this.revision >= 0 && this.ids.length !== countNotes(this.db)) {
      const present = new Set(allNoteIds(this.db));
      for (const id of this.ids) if (!present.has(id)) this.forget(id);
      this.ids = [...present];
    }
    this.revision = revision;
  }

  /** More than any note's id. */
  get size(): number {
    return this.blockCounts.length;
  }

  /** Loaded when first needed, which a plain search never does. */
  get facts(): Facts {
    if (this.factsRevision !== this.revision) this.loadFacts();
    return this.known;
  }

  /** A single search needs few paths. Once many have been asked for, all are loaded. */
  pathOf(id: number): string {
    return (this.known.paths[id] ||=
      ++this.pathsFetched > MOST_PATHS_FETCHED ? this.facts.paths[id] : pathById(this.db, id));
  }

  private loadFacts(): void {
    const { known } = this;
    const [ids, paths, dates, importance] = factsChangedSince(this.db, this.factsRevision);
    known.dates = withRoom(known.dates, this.size);
    known.importance = withRoom(known.importance, this.size);
    ids.forEach((id, i) => {
      known.paths[id] = paths[i];
      known.dates[id] = dates[i];
      known.importance[id] = importance[i] ?? NaN;
    });
    this.factsRevision = this.revision;
  }

  private forget(id: number): void {
    this.noteOfBlock.fill(0, this.firstBlocks[id], this.firstBlocks[id] + this.blockCounts[id]);
    this.blocks -= this.blockCounts[id];
    this.blockCounts[id] = 0;
    this.known.paths[id] = '';
  }
}
