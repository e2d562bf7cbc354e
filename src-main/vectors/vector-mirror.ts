import { withRoom } from '../runtime/arrays.ts';
import { sketchWords } from '../runtime/sketch.ts';
import type { Catalog } from '../search/catalog.ts';
import type { Connection, IndexState } from '../store/database.ts';
import type { BlockSpan } from '../store/records.ts';
import { PASSAGES_PER_BLOCK } from '../store/schema.ts';
import {
  allPassages,
  bitChunk,
  chunksWithVectorsAfter,
  type PassageColumns,
  passagesEmbeddedAfter,
  passagesIn,
  sketchChunk,
} from '../store/vector-reads.ts';
import { CHUNK_VECTORS } from '../store/vectors.ts';
import { LANES } from './sign-counting.ts';
import { SignPlanes } from './sign-planes.ts';

const ID_BYTES = 8;

const blockOf = (passage: number): number => Math.floor(passage / PASSAGES_PER_BLOCK);

/** The quantised vectors of sqlite-vec, in memory: a slot for each passage, those of a note in a row. */
export class VectorMirror {
  readonly planes: SignPlanes;
  readonly epoch: number;
  slots = 0;
  /** 0 for a passage with no vector yet. */
  vectorOfSlot = new Int32Array(0);
  blockOfSlot = new Int32Array(0);
  /** By note id: its first slot, how many it has, and how many of those have a vector. */
  firstSlot = new Int32Array(0);
  slotCount = new Int32Array(0);
  embeddedCount = new Int32Array(0);
  /** Of the notes that exist now. */
  passages = 0;
  embedded = 0;
  private firstSlotOfBlock = new Int32Array(0);
  /** By vector id, where sqlite-vec keeps it: its chunk times the size of a chunk, plus its offset. */
  private placeOfVector = new Int32Array(0);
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
    const hasNewVectors = state.lastVector > this.lastVector;
    if (state.revision === this.revision && !hasNewVectors) return;
    if (hasNewVectors) this.placeVectors(db, state.lastVector);
    const isFirst = this.slots === 0;
    const { ids, firstBlocks, blockCounts } = catalog;
    this.loadedBlock = withRoom(this.loadedBlock, catalog.size);
    const fresh = ids.filter((id) => this.loadedBlock[id] !== firstBlocks[id]);
    const spanOf = (id: number): BlockSpan => ({ firstBlock: firstBlocks[id], blocks: blockCounts[id] });
    const rows = isFirst ? allPassages(db) : passagesIn(db, fresh.map(spanOf));
    this.addSlots(catalog, fresh, rows[0]);
    this.attachVectors(db, catalog, rows);
    if (hasNewVectors && !isFirst)
      this.attachVectors(db, catalog, passagesEmbeddedAfter(db, this.lastVector));
    this.lastVector = Math.max(this.lastVector, state.lastVector);
    this.revision = state.revision;
    this.passages = ids.reduce((sum, id) => sum + this.slotCount[id], 0);
    this.embedded = ids.reduce((sum, id) => sum + this.embeddedCount[id], 0);
  }

  passageOf(slot: number): number {
    const block = this.blockOfSlot[slot];
    return block * PASSAGES_PER_BLOCK + slot - this.firstSlotOfBlock[block];
  }

  /** The chunk of sketches that holds the slot's, at `sketchOffset`. */
  sketchesAround(db: Connection, slot: number): Int32Array {
    const chunk = (this.placeOf(slot) / CHUNK_VECTORS) | 0;
    return (this.sketches[chunk] ??= sketchChunk(db, chunk));
  }

  sketchOffset(slot: number): number {
    return (this.placeOf(slot) % CHUNK_VECTORS) * sketchWords(this.dimensions);
  }

  private placeOf(slot: number): number {
    return this.placeOfVector[this.vectorOfSlot[slot]];
  }

  private placeVectors(db: Connection, lastVector: number): void {
    const places = (this.placeOfVector = withRoom(this.placeOfVector, lastVector + 1));
    for (const [chunk, bytes] of chunksWithVectorsAfter(db, this.lastVector)) {
      const ids = new DataView(bytes.buffer, bytes.byteOffset);
      for (let i = 0; i < CHUNK_VECTORS; i++)
        places[ids.getInt32(i * ID_BYTES, true)] = chunk * CHUNK_VECTORS + i;
      this.sketches[chunk] = undefined;
    }
  }

  private addSlots(catalog: Catalog, notes: number[], passages: number[]): void {
    const { firstBlocks, blockCounts, noteOfBlock, size } = catalog;
    const passagesOfBlock = new Uint8Array(noteOfBlock.length);
    for (let row = 0; row < passages.length; row++) passagesOfBlock[blockOf(passages[row])]++;
    const most = this.slots + passages.length;
    this.planes.reserve(most);
    this.vectorOfSlot = withRoom(this.vectorOfSlot, most);
    this.blockOfSlot = withRoom(this.blockOfSlot, most);
    this.firstSlotOfBlock = withRoom(this.firstSlotOfBlock, noteOfBlock.length);
    this.firstSlot = withRoom(this.firstSlot, size);
    this.slotCount = withRoom(this.slotCount, size);
    this.embeddedCount = withRoom(this.embeddedCount, size);
    for (const note of notes) {
      this.firstSlot[note] = this.slots;
      for (let block = firstBlocks[note], end = block + blockCounts[note]; block < end; block++) {
        this.firstSlotOfBlock[block] = this.slots;
        this.blockOfSlot.fill(block, this.slots, (this.slots += passagesOfBlock[block]));
      }
      this.slotCount[note] = this.slots - this.firstSlot[note];
      this.embeddedCount[note] = 0;
      this.loadedBlock[note] = firstBlocks[note];
    }
  }

  private attachVectors(db: Connection, { noteOfBlock }: Catalog, [passages, vectors]: PassageColumns): void {
    const { vectorOfSlot, firstSlotOfBlock, embeddedCount } = this;
    // By the word of the planes: its lanes that have just got a vector.
    const attached = new Int32Array(Math.ceil(this.slots / LANES));
    for (let row = 0; row < passages.length; row++) {
      const block = blockOf(passages[row]);
      const slot = firstSlotOfBlock[block] + passages[row] - block * PASSAGES_PER_BLOCK;
      // A block of no note is half written, or waits to be erased.
      if (!noteOfBlock[block] || vectors[row] === 0 || vectorOfSlot[slot] !== 0) continue;
      vectorOfSlot[slot] = vectors[row];
      embeddedCount[noteOfBlock[block]]++;
      attached[slot >> 5] |= 1 << (slot & 31);
    }
    this.loadSigns(db, attached);
  }

  private loadSigns(db: Connection, lanesOfWord: Int32Array): void {
    const chunks: DataView[] = [];
    const bytes = this.dimensions / 8;
    const width = Math.ceil(bytes / 4);
    const signs = new Int32Array(LANES * width);
    lanesOfWord.forEach((lanes, word) => {
      if (lanes === 0) return;
      signs.fill(0);
      for (let lane = 0; lane < LANES; lane++) {
        if (((lanes >> lane) & 1) === 0) continue;
        const place = this.placeOf(word * LANES + lane);
        const chunk = (place / CHUNK_VECTORS) | 0;
        const stored = (chunks[chunk] ??= bitChunk(db, chunk));
        const from = (place % CHUNK_VECTORS) * bytes;
        for (let i = 0; i < width; i++) signs[lane * width + i] = stored.getInt32(from + 4 * i, true);
      }
      this.planes.set(word, signs);
    });
  }
}
