// A sketch is a unit vector at four bits a part, eight parts to a word, and then the size of a step.
// It gives a cosine to about 0.006, in a tenth of the time that fetching the vector takes.

const MIDDLE = 7;
const TWO_PARTS = 0x000f000f;

export const sketchWords = (dimensions: number): number => dimensions / 8 + 1;

export function sketchOf(vector: Float32Array): Int32Array {
  const step = vector.reduce((most, part) => Math.max(most, Math.abs(part)), 0) / MIDDLE;
  const sketch = new Int32Array(sketchWords(vector.length));
  vector.forEach((part, d) => (sketch[d >> 3] |= Math.round(part / step + MIDDLE) << (4 * (d & 7))));
  sketch[sketch.length - 1] = Math.round(step * 2 ** 30);
  return sketch;
}

/** The step of the sketch at this offset. An estimate's standard error is the step over the root of 12. */
export function stepOf(sketches: Int32Array, offset: number, dimensions: number): number {
  return sketches[offset + (dimensions >> 3)] / 2 ** 30;
}

/** A query in whole numbers, two to a word, so that one multiplication serves two parts. */
export class SketchQuery {
  private readonly dimensions: number;
  private readonly pairs: Int32Array;
  private readonly scale: number;
  private readonly start: number;

  constructor(query: Float32Array) {
    this.dimensions = query.length;
    // The sum builds up in the upper half of a word, and must fit there whatever the sketch and the rounding.
    const root = Math.sqrt(query.length);
    const scale = 32_000 / (MIDDLE * root) - root / 2;
    this.pairs = new Int32Array(query.length / 2);
    this.scale = 0;
    let sum = 0;
    for (let i = 0; i < this.pairs.length; i++) {
      const d = 2 * i - (i & 3);
      const low = Math.round(query[d] * scale);
      const high = Math.round(query[d + 4] * scale);
      this.scale += low * query[d] + high * query[d + 4];
      this.pairs[i] = (low << 16) + high;
      sum += low + high;
    }
    this.start = (-MIDDLE * sum * 2 ** 16) | 0;
  }

  cosine(sketches: Int32Array, offset: number): number {
    const { pairs } = this;
    let sum = this.start;
    for (let i = 0, at = offset; i < pairs.length; i += 4, at++) {
      const word = sketches[at];
      const first = Math.imul(word & TWO_PARTS, pairs[i]) + Math.imul((word >> 4) & TWO_PARTS, pairs[i + 1]);
      const second =
        Math.imul((word >> 8) & TWO_PARTS, pairs[i + 2]) + Math.imul((word >> 12) & TWO_PARTS, pairs[i + 3]);
      sum = (sum + first + second) | 0;
    }
    return ((sum / 2 ** 16) * stepOf(sketches, offset, this.dimensions)) / this.scale;
  }
}
