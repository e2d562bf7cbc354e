import { cornersOf, cutOut, type Grey, localExtremes, quantile, regionAround } from './grey.ts';
import type { TextLine } from './locate/text-lines.ts';
import { placed } from './strips.ts';
import type { Paragraph, ReadText } from './tesseract.ts';

/** The height of a middling letter, in pixels. Tesseract errs below this range, and is only slower above it. */
export const LETTER_HEIGHT = { least: 14, best: 20, most: 30 };
export const MOST_PIXELS = 14e6;
/** In heights of a letter: room for figures and single letters beside the lines that were found. */
const MARGIN = 16;
/** In radians. Tesseract follows lines that slope less, and turning a page blurs it. */
const NEGLIGIBLE_SKEW = 0.006;

/** The value for the middling letter of these lines. */
export function typical(lines: TextLine[], value: (line: TextLine) => number): number {
  return quantile(
    lines.flatMap((line) => Array<number>(Math.ceil(line.letters)).fill(value(line))),
    0.5,
  );
}

export function letterHeight(lines: TextLine[]): number {
  return typical(lines, ({ height, letterShare }) => height * letterShare);
}

/** Makes the paper white under shadows and tints, since Tesseract parts ink from paper at one level for a whole page. */
function whiten(page: Grey): void {
  const tile = 16;
  const { high } = localExtremes(page, tile);
  const { data, width, height } = page;
  const paper = cutOut(
    high,
    { centre: [width / tile / 2, height / tile / 2], angle: 0, length: width / tile, height: height / tile },
    tile,
  );
  for (let at = 0; at < data.length; at++)
    data[at] = Math.min(255, (data[at] * 265) / Math.max(32, paper.data[at]));
}

/** Reads lines that share a direction and a colour as one page, so that its columns come in their order. */
export async function readBody(read: ReadText, picture: Grey, lines: TextLine[]): Promise<Paragraph[]> {
  const letter = letterHeight(lines);
  const slope = typical(lines, ({ angle }) => angle);
  const square = (Math.round(slope / (Math.PI / 2)) * Math.PI) / 2;
  const angle = Math.abs(slope - square) < NEGLIGIBLE_SKEW ? square : slope;
  const padded = lines.map((line) => ({
    ...line,
    length: line.length + 2 * MARGIN * letter,
    height: line.height + MARGIN * letter,
  }));
  const inside = padded
    .flatMap(cornersOf)
    .map(([x, y]): [number, number] => [
      Math.round(Math.max(0, Math.min(picture.width, x))),
      Math.round(Math.max(0, Math.min(picture.height, y))),
    ]);
  const region = regionAround(inside, angle);
  const isGoodSize = letter >= LETTER_HEIGHT.least && letter <= LETTER_HEIGHT.most;
  const scale = Math.min(
    isGoodSize ? 1 : LETTER_HEIGHT.best / letter,
    Math.sqrt(MOST_PIXELS / region.length / region.height),
  );

  const page = cutOut(picture, region, scale);
  if (lines[0].isLightOnDark) for (let at = 0; at < page.data.length; at++) page.data[at] ^= 255;
  whiten(page);
  return (await read(page, 'page')).map((paragraph) =>
    paragraph.map((line) => line.map((word) => placed(word, region, scale))),
  );
}
