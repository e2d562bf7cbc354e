import type { Connection } from '../store/database.ts';
import { cosineTo } from '../store/vectors.ts';
import { scratch } from './arrays.ts';
import type { Catalog } from './catalog.ts';
import type { VectorMirror } from './vector-mirror.ts';

/** Below any cosine: the note has no vector. */
export const NO_VECTOR = -2;

/** How far above its estimate a cosine is assumed to lie at most, in standard deviations of the estimate. */
const MARGIN = { small: 3.5, large: Number(process.env.X_MARGIN ?? 1.5) };
const SMALL_INDEX_PASSAGES = 5000;
/** Signs saturate, so the estimate falls short for passages that are very close to the query. */
const SATURATION = 0.7;

const cosineScratch = scratch(Float64Array);
const stageScratch = scratch(Uint8Array);
const bestSlotScratch = scratch(Int32Array);

const ESTIMATED = 0;
const LIKELIEST_SCORED = 1;
const EXACT = 2;

/**
 * The cosine of each note's best passage, in two stages: a bound for every note from the quantised scan,
 * made exact from the stored vectors for the notes that the ranker asks about. Valid until the next search.
 */
export class MeaningScores {
  /** By note id: a bound until the note is exact. */
  readonly cosine: Float64Array;
  /** The best cosine in the whole index, whatever the filters. */
  readonly top: number;
  private readonly db: Connection;
  private readonly mirror: VectorMirror;
  private readonly query: Float32Array;
  private readonly counts: Uint8Array;
  private readonly boundOfCount = new Float64Array(256);
  private readonly stage: Uint8Array;
  private readonly bestSlot: Int32Array;
  private readonly rescored = new Map<number, number>();

  /** `exhaustive` rescores every passage; tests and benchmarks compare with it. */
  constructor(
    db: Connection,
    catalog: Catalog,
    mirror: VectorMirror,
    query: Float32Array,
    exhaustive: boolean,
  ) {
    this.db = db;
    this.mirror = mirror;
    this.query = query;
    const { counts, slope, intercept, noise } = mirror.planes.scan(query, mirror.slots);
    const margin = noise * (mirror.passages < SMALL_INDEX_PASSAGES ? MARGIN.small : MARGIN.large);
    for (let count = 0; count < 256; count++) {
      const estimate = slope * count + intercept;
      const bound = estimate + margin + Math.max(0, estimate - SATURATION);
      this.boundOfCount[count] = exhaustive ? 1 : Math.max(-1, Math.min(1, bound));
    }
    this.counts = counts;
    this.cosine = cosineScratch(catalog.size);
    this.stage = stageScratch(catalog.size);
    this.bestSlot = bestSlotScratch(catalog.size);
    this.top = this.findTop(catalog.ids, this.boundNotes(catalog.ids));
  }

  isExact(note: number): boolean {
    return this.stage[note] === EXACT;
  }

  /** Tightens the note's bound: first by its likeliest passage, then by all that might still beat that. */
  refine(note: number): void {
    const { counts, boundOfCount, bestSlot } = this;
    const { vectorOfSlot, firstSlot, slotCount } = this.mirror;
    const likeliest = bestSlot[note];
    const isFirstStep = this.stage[note] === ESTIMATED;
    let best = this.cosineOfSlot(likeliest);
    let bound = best;
    for (let slot = firstSlot[note], end = slot + slotCount[note]; slot < end; slot++) {
      const possible = boundOfCount[counts[slot]];
      if (possible <= best || slot === likeliest || vectorOfSlot[slot] === 0) continue;
      if (isFirstStep) bound = Math.max(bound, possible);
      else if (this.cosineOfSlot(slot) > best) bound = best = this.cosineOfSlot((bestSlot[note] = slot));
    }
    this.cosine[note] = bound;
    this.stage[note] = bound > best ? LIKELIEST_SCORED : EXACT;
  }

  /** The note's passages that are closest to the query, by id, the closest first. The note must be exact. */
  bestPassages(note: number, most: number): { passage: number; cosine: number }[] {
    if (this.cosine[note] === NO_VECTOR) return [];
    const { vectorOfSlot, firstSlot, slotCount, passageOfSlot } = this.mirror;
    const slots = new Set([this.bestSlot[note]]);
    if (most > 1) {
      const all = Array.from({ length: slotCount[note] }, (_, i) => firstSlot[note] + i);
      const embedded = all.filter((slot) => vectorOfSlot[slot] !== 0);
      for (const slot of embedded.sort((a, b) => this.counts[b] - this.counts[a]).slice(0, 2 * most))
        slots.add(slot);
    }
    return [...slots]
      .map((slot) => ({
        passage: passageOfSlot[slot],
        cosine: Math.min(this.cosine[note], this.cosineOfSlot(slot)),
      }))
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, most);
  }

  private cosineOfSlot(slot: number): number {
    const vector = this.mirror.vectorOfSlot[slot];
    let cosine = this.rescored.get(vector);
    if (cosine === undefined) this.rescored.set(vector, (cosine = cosineTo(this.db, this.query, vector)));
    return cosine;
  }

  /** Returns the highest bound. */
  private boundNotes(notes: number[]): number {
    const { counts, cosine, bestSlot, boundOfCount, stage } = this;
    const { vectorOfSlot, firstSlot, slotCount, embeddedCount } = this.mirror;
    let highest = 0;
    for (let i = 0; i < notes.length; i++) {
      const note = notes[i];
      if (embeddedCount[note] === 0) {
        cosine[note] = NO_VECTOR;
        stage[note] = EXACT;
        continue;
      }
      let most = -1;
      for (let slot = firstSlot[note], end = slot + slotCount[note]; slot < end; slot++) {
        if (counts[slot] <= most || vectorOfSlot[slot] === 0) continue;
        most = counts[slot];
        bestSlot[note] = slot;
      }
      cosine[note] = boundOfCount[most];
      if (most > highest) highest = most;
    }
    return boundOfCount[highest];
  }

  private findTop(notes: number[], highestBound: number): number {
    const { cosine } = this;
    let top = -1;
    // The likeliest notes go first, so that few of the others can still beat them.
    for (const least of [highestBound, -1]) {
      for (let i = 0; i < notes.length; i++) {
        const note = notes[i];
        if (cosine[note] < least || cosine[note] <= top) continue;
        while (!this.isExact(note) && cosine[note] > top) this.refine(note);
        if (this.isExact(note)) top = Math.max(top, cosine[note]);
      }
    }
    return top;
  }
}
