import type { ScannedWord } from '../contract/ocr.ts';
import { LETTER_HEIGHT, letterHeight, MOST_PIXELS } from './body.ts';
import { cornersOf, type Grey, regionAround, scaled } from './grey.ts';
import { promiseOf, readLines } from './lines.ts';
import { coveredShare, findTextLines, type TextLine } from './locate/text-lines.ts';
import { textOf } from './page-text.ts';
import type { Paragraph, ReadText, Word } from './tesseract.ts';

export interface RecognisedPage {
  text: string;
  words: ScannedWord[];
}

/** A page that can be drawn at several sizes. */
export interface PageImage {
  /** How many pixels show all that it has. */
  pixels: number;
  /** Enough to see whether there is text. */
  glancePixels: number;
  draw(mostPixels: number): Promise<Grey>;
}

/** It takes so many letters, in lines of so many. Below this height in pixels, a glance misses some lines. */
const SMALL_PRINT = { letters: 16, line: 6, blurredBelow: 9 };

const runsDown = ({ angle }: TextLine): boolean => Math.abs(Math.sin(angle)) > Math.SQRT1_2;

function boxOf(word: Word, { width, height }: Grey): ScannedWord['box'] {
  const { centre, length, height: tall } = regionAround(cornersOf(word), 0);
  const share = (part: number, whole: number): number =>
    Math.round(Math.max(0, Math.min(1, part / whole)) * 1e4) / 1e4;
  return [
    share(centre[0] - length / 2, width),
    share(centre[1] - tall / 2, height),
    share(length, width),
    share(tall, height),
  ];
}

/** Draws the page, and again in more detail if it shows small print. */
async function look(image: PageImage): Promise<{ picture: Grey; lines: TextLine[] }> {
  const glance = await image.draw(image.glancePixels);
  const lines = findTextLines(glance);
  const pixels = glance.width * glance.height;
  const long = lines.filter(({ promise }) => promise >= SMALL_PRINT.line);
  const letter = promiseOf(long) >= SMALL_PRINT.letters ? letterHeight(long) : Infinity;
  if (letter >= LETTER_HEIGHT.least || image.pixels < pixels * 1.3) return { picture: glance, lines };

  const picture = await image.draw(Math.min(MOST_PIXELS, pixels * (LETTER_HEIGHT.best / letter) ** 2));
  if (letter < SMALL_PRINT.blurredBelow) return { picture, lines: findTextLines(picture) };
  return { picture, lines: lines.map((line) => scaled(line, picture.width / glance.width)) };
}

/** The text on a page or in a photo. Tesseract sees only what looks like text, so most photos never reach it. */
export async function recognise(read: ReadText, image: PageImage): Promise<RecognisedPage> {
  const { picture, lines } = await look(image);
  const paragraphs: Paragraph[] = [];
  for (const direction of [...Map.groupBy(lines, runsDown).values()].sort(
    (a, b) => promiseOf(b) - promiseOf(a),
  )) {
    const taken = paragraphs.flat(2);
    const unread = direction.filter((line) => coveredShare(line, taken) === 0);
    paragraphs.push(...(await readLines(read, picture, unread)));
  }
  return {
    text: textOf(paragraphs),
    words: paragraphs.flat(2).map((word) => ({ text: word.text, box: boxOf(word, picture) })),
  };
}
