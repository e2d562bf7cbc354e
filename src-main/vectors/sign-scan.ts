import { HEAVY, LANES, LIGHT, SUM_WORDS } from './sign-counting.ts';

/** A level is a count of agreeing signs without its two lowest bits. */
export const COUNTS_PER_LEVEL = 4;
export const LEVELS = 64;

/** How far each vector's signs agree with the query's. Valid until the next scan. */
export class SignScan {
  /** The standard deviation of an estimate, for unrelated vectors. */
  readonly noise: number;
  private readonly signal: number;
  /** The counters, bit by bit. */
  private readonly sums: Int32Array;

  constructor(sums: Int32Array, signal: number) {
    this.sums = sums;
    this.signal = signal;
    this.noise = Math.sqrt(4 * HEAVY + LIGHT) / signal;
  }

  /** The cosine that goes with a level. */
  estimate(level: number): number {
    return (2 * ((level + 0.5) * COUNTS_PER_LEVEL - 0.5) - (2 * HEAVY + LIGHT)) / this.signal;
  }

  levelOf(slot: number): number {
    return levelAt(this.sums, (slot >> 5) * SUM_WORDS, slot & 31);
  }

  /**
   * Visits the slots between `first` and `end` whose level is in the range, 32 slots at a step.
   * Returns the highest level below the range among those slots, or -1.
   */
  visit(
    first: number,
    end: number,
    least: number,
    most: number,
    visit: (slot: number, level: number) => void,
  ): number {
    const { sums } = this;
    let below = -1;
    for (let start = first & -LANES; start < end; start += LANES) {
      const at = (start >> 5) * SUM_WORDS;
      const lanes = (-1 << Math.max(0, first - start)) & (-1 >>> Math.max(0, start + LANES - end));
      const high = lanesFrom(sums, at, least);
      for (let found = lanes & high; found !== 0; found &= found - 1) {
        const lane = 31 - Math.clz32(found & -found);
        const level = levelAt(sums, at, lane);
        if (level <= most) visit(start + lane, level);
      }
      if (below < least - 1 && (lanes & ~high) !== 0)
        below = Math.max(below, highestAmong(sums, at, lanes & ~high));
    }
    return below;
  }
}

/** The lanes that are at the level or above it. */
function lanesFrom(sums: Int32Array, at: number, level: number): number {
  let lanes = -1;
  for (let bit = 0; bit < 6; bit++) {
    const ones = sums[at + 2 + bit];
    const isClear = ((level >> bit) & 1) - 1;
    lanes = (lanes & ones) | (isClear & (lanes | ones));
  }
  return lanes;
}

function highestAmong(sums: Int32Array, at: number, lanes: number): number {
  let level = 0;
  let left = lanes;
  for (let bit = 5; bit >= 0; bit--) {
    const ones = left & sums[at + 2 + bit];
    const hasAny = (ones | -ones) >> 31;
    left = ones | (left & ~hasAny);
    level |= hasAny & (1 << bit);
  }
  return level;
}

function levelAt(sums: Int32Array, at: number, lane: number): number {
  let level = 0;
  for (let bit = 0; bit < 6; bit++) level |= ((sums[at + 2 + bit] >> lane) & 1) << bit;
  return level;
}
