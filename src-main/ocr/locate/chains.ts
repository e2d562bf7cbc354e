import { type Point, quantile, type Region, regionAround } from '../grey.ts';
import type { Mark } from './marks.ts';

/** Marks that stand in a row as letters do. */
export interface Chain extends Region {
  /** The height of its middling mark, as a share of its own height. */
  letterShare: number;
  /** About how many letters it has, counting only those that stand close together. */
  letters: number;
}

/** In heights of a letter. */
const WIDEST = { gap: 1.7, gapInWord: 0.8, mark: 9, wobble: 0.13 };
const TALLEST_NEIGHBOUR = 2.1;
const MOST_INK_DIFFERENCE = 60;
const LOWEST_LETTER = 5;
const BAND = 16;

const heightOf = ({ top, bottom }: Mark): number => bottom - top;
const widthOf = ({ left, right }: Mark): number => right - left;

function mayBeLetter(mark: Mark): boolean {
  const [width, height] = [widthOf(mark), heightOf(mark)];
  return height >= LOWEST_LETTER && width <= height * WIDEST.mark && mark.pixels >= width * height * 0.12;
}

function mayFollow(a: Mark, b: Mark): boolean {
  const lower = Math.min(heightOf(a), heightOf(b));
  return (
    Math.max(heightOf(a), heightOf(b)) <= lower * TALLEST_NEIGHBOUR &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >= lower * 0.55 &&
    b.left - a.right > -0.6 * Math.min(widthOf(a), widthOf(b)) &&
    Math.abs(a.ink - b.ink) <= MOST_INK_DIFFERENCE
  );
}

/** Links each mark to the nearest like it on its right, and returns the rows so made. */
function rowsOf(all: Mark[]): Mark[][] {
  const marks = all.filter(mayBeLetter).sort((a, b) => a.left - b.left);
  const bands: Mark[][] = [];
  const following = new Map<Mark, Mark>();
  const before = new Map<Mark, Mark>();
  // From the right, so that the end of each band holds the marks that come next.
  for (const mark of marks.toReversed()) {
    const reach = mark.right + heightOf(mark) * WIDEST.gap;
    let next: Mark | undefined;
    for (let band = Math.floor(mark.top / BAND); band <= mark.bottom / BAND; band++) {
      const others = bands[band] ?? [];
      for (let at = others.length - 1; at >= 0 && others[at].left <= (next?.left ?? reach); at--)
        if (mayFollow(mark, others[at])) next = others[at];
    }
    if (next && !before.has(next)) {
      following.set(mark, next);
      before.set(next, mark);
    }
    (bands[Math.floor((mark.top + mark.bottom) / 2 / BAND)] ??= []).push(mark);
  }
  return marks
    .filter((mark) => following.has(mark) && !before.has(mark))
    .map((first) => {
      const row = [first];
      for (let mark; (mark = following.get(row.at(-1)!));) row.push(mark);
      return row;
    });
}

/** The middling slope between far-apart points, which a few tall letters do not move, and how far points stray from it. */
function fitLine(points: Point[]): { slope: number; wobble: number } {
  const apart = Math.ceil(points.length / 2);
  const slopes = [apart, apart - 1, apart + 1].flatMap((step) =>
    step === 0 ? [] : points.slice(step).map(([x, y], at) => (y - points[at][1]) / (x - points[at][0] || 1)),
  );
  const slope = quantile(slopes, 0.5);
  const offsets = points.map(([x, y]) => y - slope * x);
  const middle = quantile(offsets, 0.5);
  return {
    slope,
    wobble: quantile(
      offsets.map((offset) => Math.abs(offset - middle)),
      0.6,
    ),
  };
}

/** An arrow, a logo or a frame beside the words is taller than any letter, and would be read as one. */
function withoutSymbols(row: Mark[]): Mark[][] {
  const tall = quantile(row.map(heightOf), 0.75);
  const parts: Mark[][] = [[]];
  for (const mark of row) {
    if (heightOf(mark) > tall * 1.5 && widthOf(mark) > tall * 0.7) parts.push([]);
    else parts.at(-1)!.push(mark);
  }
  return parts.filter((part) => part.length >= 2);
}

function chainOf(row: Mark[]): Chain[] {
  const letterHeight = quantile(row.map(heightOf), 0.5);
  const closeness = (mark: Mark, at: number): number => {
    const gap = at === 0 ? row[1].left - mark.right : mark.left - row[at - 1].right;
    return Math.max(0, Math.min(1, 1.3 * (1 - gap / letterHeight / WIDEST.gapInWord)));
  };
  // Letters that touch are one wide mark, and the bars of a fence are many thin ones.
  const lettersIn = (mark: Mark): number => Math.min(3, widthOf(mark) / letterHeight / 0.6);
  const letters = row.reduce((sum, mark, at) => sum + closeness(mark, at) * lettersIn(mark), 0);
  if (letters < 2 || (row.length < 3 && letters < 3.5)) return [];

  const edge = (y: (mark: Mark) => number): ReturnType<typeof fitLine> =>
    fitLine(row.map((mark) => [(mark.left + mark.right) / 2, y(mark)]));
  const [feet, heads] = [edge(({ bottom }) => bottom), edge(({ top }) => top)];
  const { slope, wobble } = feet.wobble <= heads.wobble ? feet : heads;
  // A long line may bend with its page.
  if (wobble > 0.5 + letterHeight * (WIDEST.wobble + row.length / 200) || Math.abs(slope) > 0.7) return [];

  const points = row.flatMap(({ left, top, right, bottom }): Point[] => {
    const lean = (Math.abs(slope) * (right - left)) / 4;
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return [
      [x, top + lean],
      [x, bottom - lean],
      [left, y],
      [right, y],
    ];
  });
  const region = regionAround(points, Math.atan(slope));
  if (region.length < region.height * 1.4) return [];
  return [{ ...region, letterShare: letterHeight / region.height, letters }];
}

/** The rows of marks that run across the picture, and those that run down it. */
export function findChains(marks: Mark[]): Chain[] {
  const flipped = marks.map(({ left, top, right, bottom, pixels, ink }) => ({
    left: top,
    top: left,
    right: bottom,
    bottom: right,
    pixels,
    ink,
  }));
  const down = rowsOf(flipped)
    .flatMap(withoutSymbols)
    .flatMap(chainOf)
    .map((chain): Chain => ({
      ...chain,
      centre: [chain.centre[1], chain.centre[0]],
      angle: Math.PI / 2 - chain.angle,
    }));
  return [...rowsOf(marks).flatMap(withoutSymbols).flatMap(chainOf), ...down];
}
