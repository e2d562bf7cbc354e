import { scratch } from './arrays.ts';

/** How many of the query's largest parts are compared: the first count double. Multiples of 16. */
export const HEAVY = 64;
export const LIGHT = 112;
/** A level is a count of agreeing signs without its two lowest bits. */
export const COUNTS_PER_LEVEL = 4;
export const LEVELS = 64;

/** V8 keeps a BigInt in a register only while it fits a signed word, and is 50 times slower once one has not. */
const LANES = 63;
const ALL_LANES = 2n ** BigInt(LANES) - 1n;
/** Eight bits to a counter, and one spare for the adder that starts at the second. */
const SUM_WORDS = 9;

const sumsScratch = scratch(Int32Array);

/** How far each vector's signs agree with the query's. Valid until the next scan. */
export class SignScan {
  /** The standard deviation of an estimate, for unrelated vectors. */
  readonly noise: number;
  private readonly signal: number;
  /** The counters, bit by bit, in halves of a word. */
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
    const word = (slot / LANES) | 0;
    const lane = slot - word * LANES;
    return levelAt(this.sums, 2 * SUM_WORDS * word + (lane >> 5), lane & 31);
  }

  /**
   * Visits the slots between `first` and `end` whose level is in the range, 32 slots at a step.
   * Returns the highest level below the range among those slots, or -1.
   */
  visit(first: number, end: number, least: number, most: number, visit: (slot: number, level: number) => void): number {
    const { sums } = this;
    let below = -1;
    for (let half = halfOf(first), last = halfOf(end - 1); half <= last; half++) {
      const at = 2 * SUM_WORDS * (half >> 1) + (half & 1);
      const start = (half >> 1) * LANES + (half & 1) * 32;
      const lanes = (-1 << Math.max(0, first - start)) & (-1 >>> (32 - Math.min(32 - (half & 1), end - start)));
      const high = lanesFrom(sums, at, least);
      for (let found = lanes & high; found !== 0; found &= found - 1) {
        const lane = 31 - Math.clz32(found & -found);
        const level = levelAt(sums, at, lane);
        if (level <= most) visit(start + lane, level);
      }
      if (below < least - 1 && (lanes & ~high) !== 0) below = Math.max(below, highestAmong(sums, at, lanes & ~high));
    }
    return below;
  }
}

/** The half of a word that holds the slot. */
function halfOf(slot: number): number {
  const word = (slot / LANES) | 0;
  return 2 * word + ((slot - word * LANES) >> 5);
}

/** The lanes that are at the level or above it. */
function lanesFrom(sums: Int32Array, at: number, level: number): number {
  let lanes = -1;
  for (let bit = 0; bit < 6; bit++) {
    const ones = sums[at + 4 + 2 * bit];
    const isClear = ((level >> bit) & 1) - 1;
    lanes = (lanes & ones) | (isClear & (lanes | ones));
  }
  return lanes;
}

function highestAmong(sums: Int32Array, at: number, lanes: number): number {
  let level = 0;
  let left = lanes;
  for (let bit = 5; bit >= 0; bit--) {
    const ones = left & sums[at + 4 + 2 * bit];
    const hasAny = (ones | -ones) >> 31;
    left = ones | (left & ~hasAny);
    level |= hasAny & (1 << bit);
  }
  return level;
}

function levelAt(sums: Int32Array, at: number, lane: number): number {
  let level = 0;
  for (let bit = 0; bit < 6; bit++) level |= ((sums[at + 4 + 2 * bit] >> lane) & 1) << bit;
  return level;
}

/**
 * The sign bits of many vectors, stored by dimension: one machine word holds the same dimension of 63
 * vectors. A scan then reads only the dimensions that matter to the query, and counts for 63 vectors at once.
 */
export class SignPlanes {
  private readonly dimensions: number;
  private words = 0;
  private planes = new BigInt64Array(0);
  private halves = new Int32Array(0);

  constructor(dimensions: number) {
    this.dimensions = dimensions;
  }

  reserve(slots: number): void {
    if (slots <= this.words * LANES) return;
    const words = Math.ceil((slots * 1.1) / LANES);
    const planes = new BigInt64Array(words * this.dimensions);
    for (let d = 0; d < this.dimensions; d++) {
      planes.set(this.planes.subarray(d * this.words, (d + 1) * this.words), d * words);
    }
    this.planes = planes;
    this.halves = new Int32Array(planes.buffer);
    this.words = words;
  }

  /** Takes a vector's bits as sqlite-vec packs them. A slot is set once. */
  set(slot: number, bits: Uint8Array, offset: number): void {
    const { halves } = this;
    const stride = 2 * this.words;
    const lane = slot % LANES;
    const mask = 1 << (lane & 31);
    let at = 2 * ((slot / LANES) | 0) + (lane >> 5);
    for (let byte = 0; byte < this.dimensions >> 3; byte++) {
      const value = bits[offset + byte];
      for (let bit = 0; bit < 8; bit++, at += stride) halves[at] |= mask & -((value >> bit) & 1);
    }
  }

  scan(query: Float32Array, slots: number): SignScan {
    const order = largestParts(query, HEAVY + LIGHT);
    const used = Math.ceil(slots / LANES);
    const halves = sumsScratch(2 * used * SUM_WORDS);
    const sums = new BigInt64Array(halves.buffer, 0, used * SUM_WORDS);
    const starts = new Int32Array(16);
    const flips = new BigInt64Array(16);
    // A part of a vector at some cosine to the query has the query's sign in proportion to the query's part.
    let signal = 0;
    for (let i = 0; i < order.length; i++) {
      const part = query[order[i]];
      signal += (i < HEAVY ? 2 : 1) * Math.abs(part);
      starts[i & 15] = order[i] * this.words;
      flips[i & 15] = part > 0 ? 0n : ALL_LANES;
      if ((i & 15) === 15) addSixteen(this.planes, starts, flips, sums, i < HEAVY ? 1 : 0, used);
    }
    return new SignScan(halves, signal * Math.sqrt((2 * this.dimensions) / Math.PI));
  }
}

function largestParts(query: Float32Array, count: number): Int32Array {
  // Size and place in one number, so that the quick numeric sort can be used.
  const keys = new Int32Array(query.length);
  for (let d = 0; d < query.length; d++) keys[d] = (Math.round(Math.abs(query[d]) * 2 ** 16) << 14) | d;
  const largest = keys.sort().reverse().subarray(0, count);
  for (let i = 0; i < count; i++) largest[i] &= 2 ** 14 - 1;
  return largest;
}

const carry = (a: bigint, b: bigint, c: bigint): bigint => (a & b) | ((a ^ b) & c);

/** Adds 16 planes to binary counters, starting at bit `level`, with a tree of carry-save adders. */
// prettier-ignore
function addSixteen(
  planes: BigInt64Array, starts: Int32Array, flips: BigInt64Array, sums: BigInt64Array, level: number, words: number,
): void {
  const [s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15] = starts;
  const [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15] = flips;
  for (let w = 0, at = level; w < words; w++, at += SUM_WORDS) {
    let ones = sums[at], twos = sums[at + 1], fours = sums[at + 2];
    let a = planes[s0 + w] ^ f0, b = planes[s1 + w] ^ f1;
    let twosA = carry(a, b, ones); ones ^= a ^ b;
    a = planes[s2 + w] ^ f2; b = planes[s3 + w] ^ f3;
    let twosB = carry(a, b, ones); ones ^= a ^ b;
    let foursA = carry(twosA, twosB, twos); twos ^= twosA ^ twosB;
    a = planes[s4 + w] ^ f4; b = planes[s5 + w] ^ f5;
    twosA = carry(a, b, ones); ones ^= a ^ b;
    a = planes[s6 + w] ^ f6; b = planes[s7 + w] ^ f7;
    twosB = carry(a, b, ones); ones ^= a ^ b;
    let foursB = carry(twosA, twosB, twos); twos ^= twosA ^ twosB;
    const eightsA = carry(foursA, foursB, fours); fours ^= foursA ^ foursB;
    a = planes[s8 + w] ^ f8; b = planes[s9 + w] ^ f9;
    twosA = carry(a, b, ones); ones ^= a ^ b;
    a = planes[s10 + w] ^ f10; b = planes[s11 + w] ^ f11;
    twosB = carry(a, b, ones); ones ^= a ^ b;
    foursA = carry(twosA, twosB, twos); twos ^= twosA ^ twosB;
    a = planes[s12 + w] ^ f12; b = planes[s13 + w] ^ f13;
    twosA = carry(a, b, ones); ones ^= a ^ b;
    a = planes[s14 + w] ^ f14; b = planes[s15 + w] ^ f15;
    twosB = carry(a, b, ones); ones ^= a ^ b;
    foursB = carry(twosA, twosB, twos); twos ^= twosA ^ twosB;
    const eightsB = carry(foursA, foursB, fours); fours ^= foursA ^ foursB;
    const eights = sums[at + 3];
    sums[at] = ones; sums[at + 1] = twos; sums[at + 2] = fours; sums[at + 3] = eights ^ eightsA ^ eightsB;
    let rest = carry(eightsA, eightsB, eights);
    a = sums[at + 4]; sums[at + 4] = a ^ rest; rest &= a;
    a = sums[at + 5]; sums[at + 5] = a ^ rest; rest &= a;
    a = sums[at + 6]; sums[at + 6] = a ^ rest; rest &= a;
    sums[at + 7] ^= rest;
  }
}
