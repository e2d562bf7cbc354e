import { type Counting, createCounting, countSigns, HEAVY, LANES, LIGHT } from './sign-counting.ts';
import { SignScan } from './sign-scan.ts';

/**
 * The sign bits of many vectors, stored by dimension: one machine word holds the same dimension of 32
 * vectors. A scan then reads only the dimensions that matter to the query, and counts for 32 vectors at once.
 */
export class SignPlanes {
  private readonly dimensions: number;
  private words = 0;
  private counting: Counting = createCounting(0, 0);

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
    this.words = words;
  }

  /**
   * Takes the signs of the slots that share a word, each as sqlite-vec packs them, at the start of a row of `signs`.
   * A slot is set once, and has zeros at other times. It overwrites `signs`.
   */
  set(word: number, signs: Int32Array): void {
    const { planes } = this.counting;
    const width = signs.length / LANES;
    transpose(signs, width);
    for (let d = 0; d < this.dimensions; d++)
      planes[d * this.words + word] |= signs[(d & 31) * width + (d >> 5)];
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
      counting.flips[i] = part > 0 ? 0 : -1;
    }
    countSigns(counting, Math.ceil(slots / LANES));
    return new SignScan(counting.sums, signal * Math.sqrt((2 * this.dimensions) / Math.PI));
  }
}

/** Mirrors each column of 32 words, a square of bits, in its diagonal, by swapping ever smaller squares. */
function transpose(rows: Int32Array, width: number): void {
  for (let size = 16, mask = 0xffff; size > 0; size >>= 1, mask ^= mask << size) {
    for (let row = 0; row < LANES; row = (row + size + 1) & ~size) {
      for (let at = row * width, end = at + width, other = at + size * width; at < end; at++, other++) {
        const differing = ((rows[at] >>> size) ^ rows[other]) & mask;
        rows[at] ^= differing << size;
        rows[other] ^= differing;
      }
    }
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
