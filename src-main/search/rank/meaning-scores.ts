import { SketchQuery, stepOf } from '../../runtime/sketch.ts';
import type { Connection } from '../../store/database.ts';
import { cosineTo } from '../../store/vector-reads.ts';
import type { Workspace } from '../../runtime/arrays.ts';
import type { Catalog } from '../catalog.ts';
import { LEVELS, type SignScan } from '../../vectors/sign-scan.ts';
import type { VectorMirror } from '../../vectors/vector-mirror.ts';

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
const NONE = -1;

/**
 * The cosine of each note's best passage. A scan of the signs bounds it for every note. For the notes that
 * the ranker asks about, the sketches tighten the bound, and the stored vectors then make it exact.
 * Valid until the next search.
 */
export class MeaningScores {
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
  /** By the id of a note that has been opened. */
  private readonly cosine: Float64Array;
  /** By note id: no slot that is still to be sketched has a higher level. */
  private readonly ceiling: Int8Array;
  /** By the id of an open note: the highest bound from a sketch, and the best slot so far. */
  private readonly sketched: Float64Array;
  private readonly bestSlot: Int32Array;
  /** By slot, once its sketch has been read. */
  private readonly upper: Float32Array;
  private readonly rescored = new Map<number, number>();
  private bestEstimate = -1;

  /** `exhaustive` rescores every passage; tests and benchmarks compare with it. */
  constructor(
    { db, catalog, workspace }: { db: Connection; catalog: Catalog; workspace: Workspace },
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
    this.cosine = workspace.take('cosine', Float64Array, catalog.size);
    this.sketched = workspace.take('sketched', Float64Array, catalog.size);
    this.ceiling = workspace.take('ceiling', Int8Array, catalog.size);
    this.bestSlot = workspace.take('best slot', Int32Array, catalog.size);
    this.stage = workspace.zeroed('stage', Uint8Array, catalog.size);
    this.upper = workspace.take('upper', Float32Array, mirror.slots);
    this.boundNotes(catalog);
    this.top = Math.min(1, this.bestEstimate);
  }

  /** A bound until the note is exact. */
  cosineOf(note: number): number {
    if (this.stage[note] !== UNOPENED) return this.cosine[note];
    return this.mirror.embeddedCount[note] > 0 ? this.boundOfLevel[this.ceiling[note]] : NO_VECTOR;
  }

  /** Some of its passages have no vector yet. */
  isPartial(note: number): boolean {
    return this.mirror.embeddedCount[note] < this.mirror.slotCount[note];
  }

  isExact(note: number): boolean {
    return this.stage[note] === EXACT || this.mirror.embeddedCount[note] === 0;
  }

  /** Tightens the note's bound, by whichever of its passages holds it up. */
  refine(note: number): void {
    if (this.stage[note] === UNOPENED || this.signBound(note) > this.sketched[note]) this.sketchLevel(note);
    else this.settle(note);
  }

  /** The note's passages that are closest to the query, by id, the closest first. The note must be exact. */
  bestPassages(note: number, most: number): { passage: number; cosine: number }[] {
    if (this.cosineOf(note) === NO_VECTOR) return [];
    const { vectorOfSlot, firstSlot, slotCount } = this.mirror;
    const best = this.bestSlot[note];
    if (most === 1) return [{ passage: this.mirror.passageOf(best), cosine: this.cosine[note] }];
    const likeliest = Array.from({ length: slotCount[note] }, (_, i) => firstSlot[note] + i)
      .filter((slot) => vectorOfSlot[slot] !== 0)
      .sort((a, b) => this.scan.levelOf(b) - this.scan.levelOf(a))
      .slice(0, 3 * most);
    return [...new Set([best, ...likeliest])]
      .map((slot) => ({
        passage: this.mirror.passageOf(slot),
        cosine: Math.min(this.cosine[note], this.cosineOfSlot(slot)),
      }))
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, most);
  }

  /** Bounds every note by its signs, and the likeliest by their sketches too. */
  private boundNotes(catalog: Catalog): void {
    const { ceiling, mirror, scan } = this;
    const sample = new Int8Array(SAMPLE.slots);
    for (let i = 0; i < sample.length; i++)
      sample[i] = scan.levelOf(Math.floor((i * mirror.slots) / sample.length));
    let leaders: number[] = [];
    for (let least = sample.sort().at(-SAMPLE.rank)!; ; least -= 4) {
      leaders = this.findCeilings(catalog, Math.max(1, least));
      if (leaders.length >= NOTES_TRIED_FOR_TOP || least <= 1) break;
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
    this.scan.visit(0, mirror.slots, least, LEVELS, (slot, level) => {
      const note = noteOfBlock[mirror.blockOfSlot[slot]];
      if (note === 0 || mirror.vectorOfSlot[slot] === 0 || level <= ceiling[note]) return;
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
    if (this.stage[note] === UNOPENED) {
      this.sketched[note] = NO_VECTOR;
      this.stage[note] = OPEN;
    }
    const ceiling = this.ceiling[note];
    this.ceiling[note] = this.visitSlots(note, ceiling, ceiling, (slot) => this.sketch(note, slot));
    this.cosine[note] = Math.max(this.signBound(note), this.sketched[note]);
  }

  /** As `SignScan.visit`, for the note's slots that have a vector. */
  private visitSlots(
    note: number,
    least: number,
    most: number,
    visit: (slot: number, level: number) => void,
  ): number {
    const { vectorOfSlot, firstSlot, slotCount } = this.mirror;
    return this.scan.visit(firstSlot[note], firstSlot[note] + slotCount[note], least, most, (slot, level) => {
      if (vectorOfSlot[slot] !== 0) visit(slot, level);
    });
  }

  private sketch(note: number, slot: number): void {
    const sketches = this.mirror.sketchesAround(this.db, slot);
    const offset = this.mirror.sketchOffset(slot);
    const estimate = this.sketchQuery.cosine(sketches, offset);
    const bound = estimate + this.sketchMargin * stepOf(sketches, offset, this.query.length);
    this.bestEstimate = Math.max(this.bestEstimate, estimate);
    this.upper[slot] = this.exhaustive ? 1 : Math.min(1, bound);
    if (this.upper[slot] <= this.sketched[note]) return;
    this.sketched[note] = this.upper[slot];
    this.bestSlot[note] = slot;
  }

  /** Rescores the likeliest passage, and then all that might still beat it. */
  private settle(note: number): void {
    const { upper, boundOfLevel } = this;
    const ceiling = this.ceiling[note];
    let bestSlot = this.bestSlot[note];
    let best = this.cosineOfSlot(bestSlot);
    let least = ceiling + 1;
    while (least > 0 && boundOfLevel[least - 1] > best) least--;
    this.visitSlots(note, least, LEVELS, (slot, level) => {
      if (level <= ceiling) {
        if (boundOfLevel[level] <= best) return;
        this.sketch(note, slot);
      }
      if (upper[slot] > best && this.cosineOfSlot(slot) > best) best = this.cosineOfSlot((bestSlot = slot));
    });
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
