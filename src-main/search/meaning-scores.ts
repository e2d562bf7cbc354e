import { SketchQuery, stepOf } from '../runtime/sketch.ts';
import type { Connection } from '../store/database.ts';
import { cosineTo } from '../store/vectors.ts';
import { scratch, workspace } from './arrays.ts';
import type { Catalog } from './catalog.ts';
import { LEVELS, type SignScan } from './sign-planes.ts';
import type { VectorMirror } from './vector-mirror.ts';

/** Below any cosine: the note has no vector. */
export const NO_VECTOR = -2;

/**
 * How far above its estimate a cosine is assumed to lie at most, in standard deviations. A small index can
 * afford to be sure. In a large one the best estimates are mostly lucky ones, which is a margin of its own.
 */
const SIGN_MARGIN = { most: 3.5, upToPassages: 1500, lessPerDoubling: 0.5, least: 0.7 };
/** A wider margin costs a sketch little, so it has this much more. */
const SKETCH_EXTRA_MARGIN = 1.5;
/** Signs saturate, so the estimate falls short for passages that are very close to the query. */
const SATURATION = 0.7;
const NOTES_TRIED_FOR_TOP = 24;
/** Only the slots that would be this high in a sample are looked at one by one. */
const SAMPLE = { slots: 256, rank: 4 };

const UNOPENED = 0;
const OPEN = 1;
const EXACT = 2;
/** In place of a level, once a slot's sketch has been read. */
const SKETCHED = LEVELS;
const NONE = -1;

const cosineSpace = workspace(Float64Array);
const sketchedSpace = workspace(Float64Array);
const ceilingSpace = workspace(Int8Array);
const bestSlotSpace = workspace(Int32Array);
const levelSpace = workspace(Int8Array);
const upperSpace = workspace(Float32Array);
const stageScratch = scratch(Uint8Array);

/**
 * The cosine of each note's best passage. A scan of the signs bounds it for every note. For the notes that
 * the ranker asks about, the sketches tighten the bound, and the stored vectors then make it exact.
 * Valid until the next search.
 */
export class MeaningScores {
  /** By note id: a bound until the note is exact. */
  readonly cosine: Float64Array;
  /** About the best cosine in the whole index, whatever the filters. */
  readonly top: number;
  private readonly db: Connection;
  private readonly mirror: VectorMirror;
  private readonly query: Float32Array;
  private readonly sketchQuery: SketchQuery;
  private readonly scan: SignScan;
  private readonly exhaustive: boolean;
  private readonly sketchMargin: number;
  private readonly boundOfLevel = new Float64Array(LEVELS);
  private readonly stage: Uint8Array;
  /** By note id: no slot that is still to be sketched has a higher level. */
  private readonly ceiling: Int8Array;
  /** By the id of an open note: the highest bound from a sketch, and the best slot so far. */
  private readonly sketched: Float64Array;
  private readonly bestSlot: Int32Array;
  /** By the slot of an open note. */
  private readonly levels: Int8Array;
  private readonly upper: Float32Array;
  private readonly rescored = new Map<number, number>();
  private bestEstimate = -1;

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
    this.exhaustive = exhaustive;
    this.sketchQuery = new SketchQuery(query);
    this.scan = mirror.planes.scan(query, mirror.slots);
    const { most, upToPassages, lessPerDoubling, least } = SIGN_MARGIN;
    const doublings = Math.max(0, Math.log2(mirror.passages / upToPassages));
    const margin = Math.max(least, most - lessPerDoubling * doublings);
    this.sketchMargin = (margin + SKETCH_EXTRA_MARGIN) / Math.sqrt(12);
    for (let level = 0; level < LEVELS; level++) {
      const estimate = this.scan.estimate(level);
      const bound = estimate + margin * this.scan.noise + Math.max(0, estimate - SATURATION);
      this.boundOfLevel[level] = exhaustive ? 1 : Math.max(-1, Math.min(1, bound));
    }
    this.cosine = cosineSpace(catalog.size);
    this.sketched = sketchedSpace(catalog.size);
    this.ceiling = ceilingSpace(catalog.size);
    this.bestSlot = bestSlotSpace(catalog.size);
    this.stage = stageScratch(catalog.size);
    this.levels = levelSpace(mirror.slots);
    this.upper = upperSpace(mirror.slots);
    this.boundNotes(catalog);
    this.top = Math.min(1, this.bestEstimate);
  }

  isExact(note: number): boolean {
    return this.stage[note] === EXACT;
  }

  /** Tightens the note's bound, by whichever of its passages holds it up. */
  refine(note: number): void {
    if (this.stage[note] === UNOPENED || this.signBound(note) > this.sketched[note]) this.sketchLevel(note);
    else this.settle(note);
  }

  /** The note's passages that are closest to the query, by id, the closest first. The note must be exact. */
  bestPassages(note: number, most: number): { passage: number; cosine: number }[] {
    if (this.cosine[note] === NO_VECTOR) return [];
    const { vectorOfSlot, firstSlot, slotCount, passageOfSlot } = this.mirror;
    const best = this.bestSlot[note];
    if (most === 1) return [{ passage: passageOfSlot[best], cosine: this.cosine[note] }];
    const likeliest = Array.from({ length: slotCount[note] }, (_, i) => firstSlot[note] + i)
      .filter((slot) => vectorOfSlot[slot] !== 0)
      .sort((a, b) => this.scan.levelOf(b) - this.scan.levelOf(a))
      .slice(0, 3 * most);
    return [...new Set([best, ...likeliest])]
      .map((slot) => ({
        passage: passageOfSlot[slot],
        cosine: Math.min(this.cosine[note], this.cosineOfSlot(slot)),
      }))
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, most);
  }

  /** Bounds every note by its signs, and the likeliest by their sketches too. */
  private boundNotes(catalog: Catalog): void {
    const { cosine, ceiling, boundOfLevel, mirror, scan } = this;
    const sample = new Int8Array(SAMPLE.slots);
    for (let i = 0; i < sample.length; i++)
      sample[i] = scan.levelOf(Math.floor((i * mirror.slots) / sample.length));
    let leaders: number[] = [];
    for (let least = sample.sort().at(-SAMPLE.rank)!; ; least -= 4) {
      leaders = this.findCeilings(catalog, Math.max(1, least));
      if (leaders.length >= NOTES_TRIED_FOR_TOP || least <= 1) break;
    }
    const { ids } = catalog;
    for (let i = 0; i < ids.length; i++) {
      const note = ids[i];
      if (mirror.embeddedCount[note] > 0) cosine[note] = boundOfLevel[ceiling[note]];
      else [cosine[note], this.stage[note]] = [NO_VECTOR, EXACT];
    }
    // A whole level is taken or left, so that the result does not depend on the order of the slots.
    const notesAt = new Int32Array(LEVELS);
    for (const note of leaders) notesAt[ceiling[note]]++;
    let lowest = LEVELS;
    for (let taken = 0; taken < NOTES_TRIED_FOR_TOP && lowest > 1;) taken += notesAt[--lowest];
    for (const note of leaders) while (ceiling[note] >= lowest) this.sketchLevel(note);
  }

  /** Returns the notes that have a slot at this level or above. The others get the level below it. */
  private findCeilings({ noteOfBlock, size }: Catalog, least: number): number[] {
    const { ceiling, mirror } = this;
    const leaders: number[] = [];
    ceiling.fill(least - 1, 0, size);
    this.scan.forEachFrom(least, (slot, level) => {
      const note = noteOfBlock[mirror.embeddedBlockOfSlot[slot]];
      if (note === 0 || level <= ceiling[note]) return;
      if (ceiling[note] < least) leaders.push(note);
      ceiling[note] = level;
    });
    return leaders;
  }

  private signBound(note: number): number {
    return this.ceiling[note] === NONE ? NO_VECTOR : this.boundOfLevel[this.ceiling[note]];
  }

  /** Reads the sketches of the slots at the note's ceiling. */
  private sketchLevel(note: number): void {
    const { levels, scan } = this;
    const { vectorOfSlot, firstSlot, slotCount } = this.mirror;
    const first = firstSlot[note];
    const end = first + slotCount[note];
    if (this.stage[note] === UNOPENED) {
      for (let slot = first; slot < end; slot++)
        levels[slot] = vectorOfSlot[slot] === 0 ? NONE : scan.levelOf(slot);
      this.sketched[note] = NO_VECTOR;
      this.stage[note] = OPEN;
    }
    const ceiling = this.ceiling[note];
    let next = NONE;
    for (let slot = first; slot < end; slot++) {
      const level = levels[slot];
      if (level === ceiling) this.sketch(note, slot);
      else if (level > next && level < ceiling) next = level;
    }
    this.ceiling[note] = next;
    this.cosine[note] = Math.max(this.signBound(note), this.sketched[note]);
  }

  private sketch(note: number, slot: number): void {
    const sketches = this.mirror.sketchesAround(this.db, slot);
    const offset = this.mirror.sketchOffset(slot);
    const estimate = this.sketchQuery.cosine(sketches, offset);
    const bound = estimate + this.sketchMargin * stepOf(sketches, offset, this.query.length);
    this.bestEstimate = Math.max(this.bestEstimate, estimate);
    this.levels[slot] = SKETCHED;
    this.upper[slot] = this.exhaustive ? 1 : Math.min(1, bound);
    if (this.upper[slot] <= this.sketched[note]) return;
    this.sketched[note] = this.upper[slot];
    this.bestSlot[note] = slot;
  }

  /** Rescores the likeliest passage, and then all that might still beat it. */
  private settle(note: number): void {
    const { levels, upper, boundOfLevel } = this;
    const { firstSlot, slotCount } = this.mirror;
    let bestSlot = this.bestSlot[note];
    let best = this.cosineOfSlot(bestSlot);
    for (let slot = firstSlot[note], end = slot + slotCount[note]; slot < end; slot++) {
      const level = levels[slot];
      if (level === NONE || (level !== SKETCHED && boundOfLevel[level] <= best)) continue;
      if (level !== SKETCHED) this.sketch(note, slot);
      if (upper[slot] > best && this.cosineOfSlot(slot) > best) best = this.cosineOfSlot((bestSlot = slot));
    }
    this.bestSlot[note] = bestSlot;
    this.cosine[note] = best;
    this.stage[note] = EXACT;
  }

  private cosineOfSlot(slot: number): number {
    const vector = this.mirror.vectorOfSlot[slot];
    let cosine = this.rescored.get(vector);
    if (cosine === undefined) this.rescored.set(vector, (cosine = cosineTo(this.db, this.query, vector)));
    return cosine;
  }
}
