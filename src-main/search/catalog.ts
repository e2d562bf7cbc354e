import type { NoteAddress } from '../contract/note.ts';
import type { Connection, IndexState } from '../store/database.ts';
import {
  addressById,
  allNoteIds,
  countDocuments,
  factsChangedSince,
  idLimits,
  spansChangedSince,
} from '../store/note-reads.ts';
import { withRoom } from '../runtime/arrays.ts';

const MOST_PATHS_FETCHED = 1000;

/** By note id. */
interface Facts {
  paths: string[];
  parts: (string | null)[];
  types: string[];
  /** Of its text. */
  characters: Int32Array;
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
  /** By note id: 1 for a file that is known by its name only. */
  nameOnly = new Uint8Array(0);
  /** The rows of the keyword index, as its bm25() counts them. */
  blocks = 0;
  private readonly db: Connection;
  private readonly known: Facts = {
    paths: [],
    parts: [],
    types: [],
    characters: new Int32Array(0),
    dates: new Float64Array(0),
    importance: new Float64Array(0),
  };
  private factsRevision = -1;
  private pathsFetched = 0;

  constructor(db: Connection) {
    this.db = db;
  }

  /** Loads only the notes that have changed. */
  update({ revision, keywordRows }: IndexState): void {
    const [ids, firsts, counts, nameOnly] = spansChangedSince(this.db, this.revision);
    const [noteLimit, blockLimit] = idLimits(this.db);
    const firstBlocks = (this.firstBlocks = withRoom(this.firstBlocks, noteLimit));
    const blockCounts = (this.blockCounts = withRoom(this.blockCounts, noteLimit));
    const noteOfBlock = (this.noteOfBlock = withRoom(this.noteOfBlock, blockLimit));
    this.nameOnly = withRoom(this.nameOnly, noteLimit);
    this.blocks = keywordRows;
    for (const list of [this.known.paths, this.known.parts, this.known.types]) list.length = this.size;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (blockCounts[id] === 0) this.ids.push(id);
      else this.forget(id);
      let block = (firstBlocks[id] = firsts[i]);
      const count = (blockCounts[id] = counts[i]);
      this.nameOnly[id] = nameOnly[i];
      for (const end = block + count; block < end; block++) noteOfBlock[block] = id;
    }
    if (this.revision >= 0 && this.ids.length !== countDocuments(this.db)) {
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
    const { known } = this;
    if (known.paths[id]) return known.paths[id];
    if (++this.pathsFetched > MOST_PATHS_FETCHED) return this.facts.paths[id];
    ({ path: known.paths[id], part: known.parts[id] } = addressById(this.db, id));
    return known.paths[id];
  }

  addressOf(id: number): NoteAddress {
    return { path: this.pathOf(id), part: this.known.parts[id] };
  }

  /** The order that ties are broken in. */
  isBefore(a: number, b: number): boolean {
    const [first, second] = [this.pathOf(a), this.pathOf(b)];
    return first === second ? (this.known.parts[a] ?? '') < (this.known.parts[b] ?? '') : first < second;
  }

  private loadFacts(): void {
    const { known } = this;
    const [ids, paths, parts, types, characters, dates, importance] = factsChangedSince(
      this.db,
      this.factsRevision,
    );
    known.dates = withRoom(known.dates, this.size);
    known.importance = withRoom(known.importance, this.size);
    known.characters = withRoom(known.characters, this.size);
    ids.forEach((id, i) => {
      known.parts[id] = parts[i];
      known.types[id] = types[i];
      known.characters[id] = characters[i];
      known.paths[id] = paths[i];
      known.dates[id] = dates[i];
      known.importance[id] = importance[i] ?? NaN;
    });
    this.factsRevision = this.revision;
  }

  private forget(id: number): void {
    this.noteOfBlock.fill(0, this.firstBlocks[id], this.firstBlocks[id] + this.blockCounts[id]);
    this.blockCounts[id] = 0;
    this.known.paths[id] = '';
  }
}
