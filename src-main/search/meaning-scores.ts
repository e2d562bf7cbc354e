import type { Connection } from '../store/database.ts';
import { cosineTo } from '../store/vectors.ts';
import { scratch } from './arrays.ts';
import type { Catalog } from './catalog.ts';
import type { VectorMirror } from './vector-mirror.ts';

/** Below any cosine: the note has no vector. */
export const NO_VECTOR = -2;

/** How far above its estimate a cosine is assumed to lie at most, in standard deviations of the estimate. */
const MARGIN = { small: 3.5, large: 1.5 };
const NOTES_TRIED_FOR_TOP = 12;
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
  /** The best cosine of the few likeliest notes in the whole index, whatever the filters. */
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
    this.top = this.findTop(this.boundNotes(catalog.ids));
  }

  isExact(note: number): boolean {
    return this.stage[note] === EXACT;
  }

  /** Tightens the note's bound: first by its likeliest passage, then by all that might still beat that. */
  refine(note: number): void {
    const { counts, boundOfCount, bestSlot } = this;
    const { vectorOfSlot, firstSlot, slotCount } = this.mirror;
    const isFirstStep = this.stage[note] === ESTIMATED;
    const likeliest = (bestSlot[note] = this.likeliestSlot(note));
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

  private likeliestSlot(note: number): number {
    const { counts } = this;
    const { vectorOfSlot, firstSlot, slotCount } = this.mirror;
    let best = -1;
    for (let slot = firstSlot[note], end = slot + slotCount[note]; slot < end; slot++) {
      if (vectorOfSlot[slot] !== 0 && (best < 0 || counts[slot] > counts[best])) best = slot;
    }
    return best;
  }

  /** Returns the notes with the highest bounds. */
  private boundNotes(notes: number[]): number[] {
    const { counts, cosine, boundOfCount, stage } = this;
    const { firstSlot, slotCount, embeddedCount } = this.mirror;
    const leadersByCount: number[][] = [];
    let least = 0;
    let aboveLeast = 0;
    for (let i = 0; i < notes.length; i++) {
      const note = notes[i];
      if (embeddedCount[note] === 0) {
        cosine[note] = NO_VECTOR;
        stage[note] = EXACT;
        continue;
      }
      const most = largest(counts, firstSlot[note], firstSlot[note] + slotCount[note]);
      cosine[note] = boundOfCount[most];
      if (most < least) continue;
      (leadersByCount[most] ??= []).push(note);
      if (most > least) aboveLeast++;
      while (aboveLeast >= NOTES_TRIED_FOR_TOP) aboveLeast -= leadersByCount[++least]?.length ?? 0;
    }
    return leadersByCount.slice(least).flat();
  }

  private findTop(leaders: number[]): number {
    return leaders.reduce((top, note) => Math.max(top, this.cosineOfSlot(this.likeliestSlot(note))), -1);
  }
}

/** Without a branch, which the processor would often mispredict here. */
function largest(counts: Uint8Array, from: number, to: number): number {
  let most = 0;
  for (let i = from; i < to; i++) {
    const shortfall = (most - counts[i]) | 0;
    most = (most - (shortfall & (shortfall >> 31))) | 0;
  }
  return most;
}
