// The inner loop of the sign scan.

/** How many of the query's largest parts are compared: the first count double. Multiples of 16. */
export const HEAVY = 64;
export const LIGHT = 112;
/** A word holds a bit of so many vectors. */
export const LANES = 32;
/** Eight bits to a counter, and one spare for the adder that starts at the second. */
export const SUM_WORDS = 9;

/** This many words of each plane are counted at a time, so that their counters stay in the cache. */
const TILE_WORDS = 256;

export interface Counting {
  planes: Int32Array;
  sums: Int32Array;
  /** For each part that is compared: where its plane starts, and what turns its bits into agreements. */
  starts: Int32Array;
  flips: Int32Array;
}

export function createCounting(words: number, dimensions: number): Counting {
  return {
    planes: new Int32Array(words * dimensions),
    sums: new Int32Array(words * SUM_WORDS),
    starts: new Int32Array(HEAVY + LIGHT),
    flips: new Int32Array(HEAVY + LIGHT),
  };
}

/** Counts the agreements in the first so many words of the planes. */
export function countSigns({ planes, sums, starts, flips }: Counting, words: number): void {
  sums.fill(0, 0, words * SUM_WORDS);
  for (let from = 0; from < words; from += TILE_WORDS) {
    const to = Math.min(from + TILE_WORDS, words);
    for (let part = 0; part < starts.length; part += 16)
      addSixteen(planes, starts, flips, part, sums, from, to);
  }
}

const carry = (a: number, b: number, c: number): number => (a & b) | ((a ^ b) & c);

/** Adds the planes of 16 parts to binary counters, with a tree of carry-save adders. */
// prettier-ignore
function addSixteen(
  planes: Int32Array, starts: Int32Array, flips: Int32Array, part: number, sums: Int32Array, from: number, to: number,
): void {
  const s0 = starts[part], f0 = flips[part], s1 = starts[part + 1], f1 = flips[part + 1];
  const s2 = starts[part + 2], f2 = flips[part + 2], s3 = starts[part + 3], f3 = flips[part + 3];
  const s4 = starts[part + 4], f4 = flips[part + 4], s5 = starts[part + 5], f5 = flips[part + 5];
  const s6 = starts[part + 6], f6 = flips[part + 6], s7 = starts[part + 7], f7 = flips[part + 7];
  const s8 = starts[part + 8], f8 = flips[part + 8], s9 = starts[part + 9], f9 = flips[part + 9];
  const s10 = starts[part + 10], f10 = flips[part + 10], s11 = starts[part + 11], f11 = flips[part + 11];
  const s12 = starts[part + 12], f12 = flips[part + 12], s13 = starts[part + 13], f13 = flips[part + 13];
  const s14 = starts[part + 14], f14 = flips[part + 14], s15 = starts[part + 15], f15 = flips[part + 15];
  for (let w = from, at = from * SUM_WORDS + (part < HEAVY ? 1 : 0); w < to; w++, at += SUM_WORDS) {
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
