import { sketchWords } from '../runtime/sketch.ts';
import type { Connection, IndexState } from '../store/database.ts';
import { PASSAGES_PER_BLOCK } from '../store/schema.ts';
import { passageSpan } from '../store/passages.ts';
import type { BlockSpan } from '../store/records.ts';
import {
  bitChunk,
  type PassageColumns,
  passagesBetween,
  passagesEmbeddedAfter,
  sketchChunk,
} from '../store/vector-reads.ts';
import { CHUNK_VECTORS, countAllPassages } from '../store/vectors.ts';
import { withRoom } from '../runtime/arrays.ts';
import type { Catalog } from '../search/catalog.ts';
import { SignPlanes } from './sign-planes.ts';

/** Loading in steps keeps the JSON that carries the rows small. */
const BLOCKS_PER_LOAD = 20_000;

/** The quantised vectors of sqlite-vec, in memory: a slot for each passage, those of a note in a row. */
export class VectorMirror {
  readonly planes: SignPlanes;
  readonly epoch: number;
  slots = 0;
  passageOfSlot = new Float64Array(0);
  /** 0 for a passage with no vector yet. */
  vectorOfSlot = new Int32Array(0);
  embeddedBlockOfSlot = new Int32Array(0);
  /** By note id: its first slot, how many it has, and how many of those have a vector. */
  firstSlot = new Int32Array(0);
  slotCount = new Int32Array(0);
  embeddedCount = new Int32Array(0);
  /** Of the notes that exist now. */
  passages = 0;
  embedded = 0;
  /** Where sqlite-vec keeps the slot's vector: its chunk times the size of a chunk, plus its offset. */
  private placeOfSlot = new Int32Array(0);
  /** By chunk, each loaded when first needed. */
  private readonly sketches: (Int32Array | undefined)[] = [];
  private readonly dimensions: number;
  /** By note id: the first of the blocks whose passages have slots. */
  private loadedBlock = new Int32Array(0);
  private lastVector = 0;
  private revision = -1;

  constructor({ dimensions, vectorEpoch }: IndexState) {
    this.planes = new SignPlanes(dimensions);
    this.dimensions = dimensions;
    this.epoch = vectorEpoch;
  }

  /** Slots are not reused, so a mirror that is mostly edited-away passages is better loaded again. */
  get isWasteful(): boolean {
    return this.slots > 2 * this.passages + 1000;
  }

  /** Loads the passages and vectors that are new. Call it inside the snapshot that updated the catalog. */
  update(db: Connection, catalog: Catalog, state: IndexState): void {
    if (state.revision === this.revision && state.lastVector <= this.lastVector) return;
    this.firstSlot = withRoom(this.firstSlot, catalog.size);
    this.slotCount = withRoom(this.slotCount, catalog.size);
    this.embeddedCount = withRoom(this.embeddedCount, catalog.size);
    this.loadedBlock = withRoom(this.loadedBlock, catalog.size);
    if (this.slots === 0) this.reserve(countAllPassages(db));
    else if (state.lastVector > this.lastVector) {
      const rows = passagesEmbeddedAfter(db, this.lastVector);
      this.attachVectors(db, catalog, rows, (row) => this.slotOf(catalog, rows[0][row]));
    }
    for (const { firstBlock, blocks } of this.takeNewSpans(catalog)) {
      for (let block = firstBlock, end = block + blocks; block < end; block += BLOCKS_PER_LOAD) {
        const span = passageSpan({ firstBlock: block, blocks: Math.min(BLOCKS_PER_LOAD, end - block) });
        this.append(db, catalog, passagesBetween(db, ...span));
      }
    }
    this.lastVector = Math.max(this.lastVector, state.lastVector);
    this.revision = state.revision;
    this.passages = catalog.ids.reduce((sum, id) => sum + this.slotCount[id], 0);
    this.embedded = catalog.ids.reduce((sum, id) => sum + this.embeddedCount[id], 0);
  }

  /** The chunk of sketches that holds the slot's, at `sketchOffset`. */
  sketchesAround(db: Connection, slot: number): Int32Array {
    const chunk = (this.placeOfSlot[slot] / CHUNK_VECTORS) | 0;
    return (this.sketches[chunk] ??= sketchChunk(db, chunk));
  }

  sketchOffset(slot: number): number {
    return (this.placeOfSlot[slot] % CHUNK_VECTORS) * sketchWords(this.dimensions);
  }

  /** The blocks of the notes that have no slots yet, joined where they touch. */
  private takeNewSpans({ ids, firstBlocks, blockCounts }: Catalog): BlockSpan[] {
    const spans: BlockSpan[] = [];
    const fresh = ids.filter((id) => this.loadedBlock[id] !== firstBlocks[id]);
    for (const id of fresh.sort((a, b) => firstBlocks[a] - firstBlocks[b])) {
      this.slotCount[id] = this.embeddedCount[id] = 0;
      this.loadedBlock[id] = firstBlocks[id];
      const last = spans.at(-1);
      if (last && last.firstBlock + last.blocks === firstBlocks[id]) last.blocks += blockCounts[id];
      else spans.push({ firstBlock: firstBlocks[id], blocks: blockCounts[id] });
    }
    return spans;
  }

  private reserve(slots: number): void {
    this.planes.reserve(slots);
    this.passageOfSlot = withRoom(this.passageOfSlot, slots);
    this.vectorOfSlot = withRoom(this.vectorOfSlot, slots);
    this.embeddedBlockOfSlot = withRoom(this.embeddedBlockOfSlot, slots);
    this.placeOfSlot = withRoom(this.placeOfSlot, slots);
  }

  private append(db: Connection, catalog: Catalog, rows: PassageColumns): void {
    const [passages] = rows;
    const first = this.slots;
    this.slots += passages.length;
    this.reserve(this.slots);
    this.passageOfSlot.set(passages, first);
    passages.forEach((passage, row) => {
      const note = noteOfPassage(catalog, passage);
      if (this.slotCount[note]++ === 0) this.firstSlot[note] = first + row;
    });
    this.attachVectors(db, catalog, rows, (row) => first + row);
  }

  private attachVectors(
    db: Connection,
    catalog: Catalog,
    [passages, vectors, chunkIds, offsets]: PassageColumns,
    slotOfRow: (row: number) => number,
  ): void {
    const chunks: Uint8Array[] = [];
    for (let row = 0; row < passages.length; row++) {
      const slot = slotOfRow(row);
      if (slot < 0 || vectors[row] === 0) continue;
      const chunk = (chunks[chunkIds[row]] ??= bitChunk(db, chunkIds[row]));
      this.planes.set(slot, chunk, (offsets[row] * this.dimensions) / 8);
      this.vectorOfSlot[slot] = vectors[row];
      this.embeddedBlockOfSlot[slot] = Math.floor(passages[row] / PASSAGES_PER_BLOCK);
      this.placeOfSlot[slot] = chunkIds[row] * CHUNK_VECTORS + offsets[row];
      this.sketches[chunkIds[row]] = undefined;
      this.embeddedCount[noteOfPassage(catalog, passages[row])]++;
    }
  }

  /** -1 for a passage that is not loaded yet. */
  private slotOf(catalog: Catalog, passage: number): number {
    const note = noteOfPassage(catalog, passage);
    if (note === 0 || this.loadedBlock[note] !== catalog.firstBlocks[note]) return -1;
    let low = this.firstSlot[note];
    for (let high = low + this.slotCount[note] - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.passageOfSlot[middle] < passage) low = middle + 1;
      else high = middle;
    }
    return this.passageOfSlot[low] === passage ? low : -1;
  }
}

function noteOfPassage(catalog: Catalog, passage: number): number {
  return catalog.noteOfBlock[Math.floor(passage / PASSAGES_PER_BLOCK)];
}
