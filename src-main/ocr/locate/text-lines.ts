import { contains, cutOut, type Grey, pointIn, quantile, type Region, scaled, wholeOf } from '../grey.ts';
import { type Chain, findChains } from './chains.ts';
import { findMarks } from './marks.ts';

/** What looks like a line of text. It may be upside down, or a row of windows. */
export interface TextLine extends Chain {
  isLightOnDark: boolean;
  /** Its letters, counted for less the less plain their background is. */
  promise: number;
}

/** The thick strokes of large letters are whole only in a smaller picture. */
const SMALLER = 0.3;
/** A line is judged at this height in pixels, with a margin above and below. */
const SAMPLE = { rows: 16, margin: 2 };
const MOST_INK_IN_MARGIN = 0.25;
const MOST_INK = 0.68;
const LEAST_PROMISE = 1.5;

/** Text lies on a plain ground, which shows above and below it. Leaves, gravel and brickwork go on. */
function judge(picture: Grey, chain: Chain, isLightOnDark: boolean): TextLine[] {
  const { rows, margin } = SAMPLE;
  const padded = { ...chain, height: (chain.height * (rows + 2 * margin)) / rows };
  const { data, width } = cutOut(picture, padded, rows / chain.height);
  const rowAt = (y: number): Uint8Array => data.subarray(y * width, (y + 1) * width);
  const body = data.subarray(margin * width, -margin * width).toSorted();
  const [dark, light] = [0.04, 0.96].map((share) => body[Math.floor(share * body.length)]);
  // A sign's frame may lie just beyond the rows that touch the letters.
  const ground = quantile([...rowAt(margin - 1), ...rowAt(rows + margin)], 0.5);
  const contrast = isLightOnDark ? light - ground : ground - dark;
  const inkIn = (y: number): number =>
    rowAt(y).filter((value) => Math.abs(value - ground) > contrast * 0.3).length / width;
  const cleanest = (first: number): number => Math.min(inkIn(first), inkIn(first + 1));
  const inMargin = (cleanest(0) + cleanest(rows + margin)) / 2;
  const beyondGround = Math.max(0, light - dark - contrast) / contrast;
  const inkShare = body.filter((value) => Math.abs(value - ground) > contrast / 2).length / body.length;
  if (contrast < 16 || inMargin > MOST_INK_IN_MARGIN || beyondGround > 0.5 || inkShare > MOST_INK) return [];
  const promise = chain.letters * (1 - inMargin / MOST_INK_IN_MARGIN) * (1 - beyondGround);
  return promise < LEAST_PROMISE ? [] : [{ ...chain, isLightOnDark, promise }];
}

/** How much of a line's middle lies in these regions, from 0 to 1. */
export function coveredShare(line: Region, regions: Region[]): number {
  const points = [-0.4, -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4].map((share) =>
    pointIn(line, share * line.length, 0),
  );
  const near = regions.filter(
    ({ centre, length, height }) =>
      Math.abs(centre[0] - line.centre[0]) + Math.abs(centre[1] - line.centre[1]) <
      length + height + line.length,
  );
  return points.filter((point) => near.some((region) => contains(region, point))).length / points.length;
}

/** The most promising first. It takes a small part of the time that Tesseract needs to find that there is no text. */
export function findTextLines(picture: Grey): TextLine[] {
  const linesIn = (grey: Grey): TextLine[] => {
    const { dark, light } = findMarks(grey);
    return [dark, light].flatMap((marks) =>
      findChains(marks).flatMap((chain) => judge(grey, chain, marks === light)),
    );
  };
  const large = linesIn(cutOut(picture, wholeOf(picture), SMALLER))
    .filter(({ height, letterShare }) => height * letterShare >= 9)
    .map((line) => scaled(line, 1 / SMALLER));
  const lines: TextLine[] = [];
  // The holes in letters, and letters above each other, make rows too.
  for (const line of [...linesIn(picture), ...large].sort((a, b) => b.promise - a.promise))
    if (coveredShare(line, lines) < 0.4) lines.push(line);
  return lines;
}
