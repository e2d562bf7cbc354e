import { scratch } from './arrays.ts';

/** How many of the query's largest parts are compared: the first count double. Multiples of 16. */
export const HEAVY = 64;
export const LIGHT = 112;
const COUNT_BITS = 8;

/** Turns a count of agreeing signs into a cosine: `slope * count + intercept`, give or take `noise`. */
export interface SignEstimates {
  /** By slot. Valid until the next scan. */
  counts: Uint8Array;
  slope: number;
  intercept: number;
  noise: number;
}

const sumsScratch = scratch(Int32Array);
const countsScratch = scratch(Int32Array);

/**
 * The sign bits of many vectors, stored by dimension: one machine word holds the same dimension of 32
 * vectors. A scan then reads only the dimensions that matter to the query, and counts for 32 vectors at once.
 */
export class SignPlanes {
  private readonly dimensions: number;
  private words = 0;
  private planes = new Int32Array(0);

  constructor(dimensions: number) {
    this.dimensions = dimensions;
  }

  reserve(slots: number): void {
    if (slots <= this.words * 32) return;
    const words = Math.ceil((slots * 1.1) / 32);
    const planes = new Int32Array(words * this.dimensions);
    for (let d = 0; d < this.dimensions; d++) {
      planes.set(this.planes.subarray(d * this.words, (d + 1) * this.words), d * words);
    }
    this.planes = planes;
    this.words = words;
  }

  /** Takes a vector's bits as sqlite-vec packs them. A slot is set once. */
  set(slot: number, bits: Uint8Array, offset: number): void {
    const { planes, words } = this;
    // The place that `spread` turns into byte `slot` of its output.
    const mask = 1 << (((slot >> 2) & 7) + 8 * (slot & 3));
    let at = slot >> 5;
    for (let byte = 0; byte < this.dimensions >> 3; byte++) {
      const value = bits[offset + byte];
      for (let bit = 0; bit < 8; bit++, at += words) planes[at] |= mask & -((value >> bit) & 1);
    }
  }

  scan(query: Float32Array, slots: number): SignEstimates {
    const order = largestParts(query, HEAVY + LIGHT);
    const used = Math.ceil(slots / 32);
    const sums = sumsScratch(used * (COUNT_BITS + 1));
    const starts = order.map((d) => d * this.words);
    const flips = order.map((d) => (query[d] > 0 ? 0 : -1));
    for (let i = 0; i < order.length; i += 16) {
      addSixteen(this.planes, starts.subarray(i), flips.subarray(i), sums, i < HEAVY ? 1 : 0, used);
    }
    const counts = countsScratch(used * 8);
    spread(sums, counts, used);
    // A part of a vector at this cosine to the query has the query's sign in proportion to the query's part.
    let signal = 0;
    for (let i = 0; i < order.length; i++) signal += (i < HEAVY ? 2 : 1) * Math.abs(query[order[i]]);
    signal *= Math.sqrt((2 * this.dimensions) / Math.PI);
    return {
      counts: new Uint8Array(counts.buffer, 0, used * 32),
      slope: 2 / signal,
      intercept: -(2 * HEAVY + LIGHT) / signal,
      noise: Math.sqrt(4 * HEAVY + LIGHT) / signal,
    };
  }
}

function largestParts(query: Float32Array, count: number): Int32Array {
  // Size and place in one number, so that the quick numeric sort can be used.
  const keys = new Float64Array(query.length);
  for (let d = 0; d < query.length; d++) keys[d] = Math.round(Math.abs(query[d]) * 2 ** 24) * 2 ** 16 + d;
  keys.sort();
  return new Int32Array(count).map((_, i) => keys[keys.length - 1 - i] % 2 ** 16);
}

const carry = (a: number, b: number, c: number): number => (a & b) | ((a ^ b) & c);

/** Adds 16 planes to binary counters, starting at bit `level`, with a tree of carry-save adders. */
// prettier-ignore
function addSixteen(
  planes: Int32Array, starts: Int32Array, flips: Int32Array, sums: Int32Array, level: number, words: number,
): void {
  const [s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15] = starts;
  const [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15] = flips;
  for (let w = 0, at = level; w < words; w++, at += COUNT_BITS + 1) {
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

/** Turns the counters, which are stored bit by bit, into one byte for each slot. */
function spread(sums: Int32Array, counts: Int32Array, words: number): void {
  const LOW_BITS = 0x01010101;
  for (let w = 0, at = 0; w < words; w++, at += COUNT_BITS + 1) {
    for (let shift = 0; shift < 8; shift++) {
      counts[w * 8 + shift] =
        ((sums[at] >> shift) & LOW_BITS) |
        (((sums[at + 1] >> shift) & LOW_BITS) << 1) |
        (((sums[at + 2] >> shift) & LOW_BITS) << 2) |
        (((sums[at + 3] >> shift) & LOW_BITS) << 3) |
        (((sums[at + 4] >> shift) & LOW_BITS) << 4) |
        (((sums[at + 5] >> shift) & LOW_BITS) << 5) |
        (((sums[at + 6] >> shift) & LOW_BITS) << 6) |
        (((sums[at + 7] >> shift) & LOW_BITS) << 7);
    }
  }
}
