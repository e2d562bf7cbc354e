import { type Grey, localExtremes } from '../grey.ts';

/** A connected patch that is darker, or lighter, than what lies around it: a letter, perhaps. */
export interface Mark {
  left: number;
  top: number;
  right: number;
  bottom: number;
  pixels: number;
  /** Its most extreme value, which is the colour of its ink. */
  ink: number;
}

const TILE = 8;
const LEAST_CONTRAST = 22;
const SMALLEST = { side: 5, pixels: 6 };

/** Joins the runs of each row to those that they touch in the row above. */
class Patches {
  private readonly marks: Mark[] = [];
  private readonly parents: number[] = [];
  /** Start, end and patch of each run. */
  private above: number[] = [];
  private current: number[] = [];
  private next = 0;
  private readonly extreme: (a: number, b: number) => number;

  constructor(extreme: (a: number, b: number) => number) {
    this.extreme = extreme;
  }

  addRun(y: number, left: number, right: number, ink: number): void {
    const { above, marks } = this;
    while (this.next < above.length && above[this.next + 1] < left) this.next += 3;
    let patch = -1;
    for (let at = this.next; at < above.length && above[at] <= right; at += 3) {
      const other = this.rootOf(above[at + 2]);
      if (patch < 0) patch = other;
      else if (other !== patch) {
        this.grow(marks[patch], marks[other]);
        this.parents[other] = patch;
      }
    }
    const run = { left, top: y, right, bottom: y + 1, pixels: right - left, ink };
    if (patch >= 0) this.grow(marks[patch], run);
    else this.parents.push((patch = marks.push(run) - 1));
    this.current.push(left, right, patch);
  }

  endRow(): void {
    [this.above, this.current, this.next] = [this.current, [], 0];
  }

  finish(): Mark[] {
    return this.marks.filter(
      ({ left, top, right, bottom, pixels }, patch) =>
        this.parents[patch] === patch &&
        pixels >= SMALLEST.pixels &&
        Math.max(right - left, bottom - top) >= SMALLEST.side,
    );
  }

  private rootOf(patch: number): number {
    const { parents } = this;
    while (parents[patch] !== patch) patch = parents[patch] = parents[parents[patch]];
    return patch;
  }

  private grow(mark: Mark, by: Mark): void {
    mark.left = Math.min(mark.left, by.left);
    mark.top = Math.min(mark.top, by.top);
    mark.right = Math.max(mark.right, by.right);
    mark.bottom = Math.max(mark.bottom, by.bottom);
    mark.pixels += by.pixels;
    mark.ink = this.extreme(mark.ink, by.ink);
  }
}

/** The dark marks and the light ones. A pixel is either by the middle of the values near it, or neither where they are flat. */
export function findMarks(picture: Grey): { dark: Mark[]; light: Mark[] } {
  const { data, width, height } = picture;
  const { low, high } = localExtremes(picture, TILE);
  const [dark, light] = [new Patches(Math.min), new Patches(Math.max)];
  for (let y = 0; y < height; y++) {
    const firstCell = Math.floor(y / TILE) * low.width;
    let side: Patches | null = null;
    let start = 0;
    let ink = 0;
    for (let x = 0; x < width;) {
      const cell = firstCell + x / TILE;
      const end = Math.min(width, x + TILE);
      if (high.data[cell] - low.data[cell] < LEAST_CONTRAST) {
        side?.addRun(y, start, x, ink);
        side = null;
        x = end;
        continue;
      }
      for (const middle = (high.data[cell] + low.data[cell]) >> 1; x < end; x++) {
        const value = data[y * width + x];
        const now: Patches = value <= middle ? dark : light;
        if (now !== side) {
          side?.addRun(y, start, x, ink);
          side = now;
          start = x;
          ink = value;
        } else if (now === dark ? value < ink : value > ink) ink = value;
      }
    }
    side?.addRun(y, start, width, ink);
    dark.endRow();
    light.endRow();
  }
  return { dark: dark.finish(), light: light.finish() };
}
