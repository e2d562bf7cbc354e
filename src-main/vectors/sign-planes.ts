import {
  ALL_LANES,
  type Counting,
  createCounting,
  countSigns,
  HEAVY,
  LANES,
  LIGHT,
} from './sign-counting.ts';
import { SignScan } from './sign-scan.ts';

/**
 * The sign bits of many vectors, stored by dimension: one machine word holds the same dimension of 63
 * vectors. A scan then reads only the dimensions that matter to the query, and counts for 63 vectors at once.
 */
export class SignPlanes {
  private readonly dimensions: number;
  private words = 0;
  private counting: Counting = createCounting(0, 0);
  private halves: Int32Array = new Int32Array(0);

  constructor(dimensions: number) {
    this.dimensions = dimensions;
  }

  reserve(slots: number): void {
    if (slots <= this.words * LANES) return;
    const words = Math.ceil((slots * 1.1) / LANES);
    const before = this.counting.planes;
    this.counting = createCounting(words, this.dimensions);
    const { planes } = this.counting;
    for (let d = 0; d < this.dimensions; d++)
      planes.set(before.subarray(d * this.words, (d + 1) * this.words), d * words);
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
    const { counting } = this;
    // A part of a vector at some cosine to the query has the query's sign in proportion to the query's part.
    let signal = 0;
    const order = largestParts(query, HEAVY + LIGHT);
    for (let i = 0; i < order.length; i++) {
      const part = query[order[i]];
      signal += (i < HEAVY ? 2 : 1) * Math.abs(part);
      counting.starts[i] = order[i] * this.words;
      counting.flips[i] = part > 0 ? 0n : ALL_LANES;
    }
    countSigns(counting, Math.ceil(slots / LANES));
    return new SignScan(
      new Int32Array(counting.sums.buffer),
      signal * Math.sqrt((2 * this.dimensions) / Math.PI),
    );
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
