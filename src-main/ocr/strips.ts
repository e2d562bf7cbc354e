import { cutOut, type Grey, pointIn, type Region } from './grey.ts';
import type { TextLine } from './locate/text-lines.ts';
import type { Line, ReadText, Word } from './tesseract.ts';
import { confirmed, meanConfidence, worth } from './trust.ts';

/** In pixels. */
const STRIP = { text: 32, margin: 8, ends: 28, longest: 4000 };
const SECOND_READING = { belowConfidence: 85, stretch: 1.5 };

/** A word read in a cut-out of `region`, as it lies in the picture. */
export function placed(word: Word, region: Region, scale: number, stretch = 1): Word {
  const [x, y] = word.centre;
  return {
    ...word,
    centre: pointIn(region, x / scale / stretch - region.length / 2, y / scale - region.height / 2),
    angle: region.angle,
    length: word.length / scale / stretch,
    height: word.height / scale,
  };
}

/** Black on white, whatever its colours were. */
function ink({ data }: Grey, isLightOnDark: boolean): void {
  const sorted = data.toSorted();
  const [letters, ground] = (isLightOnDark ? [0.98, 0.4] : [0.02, 0.6]).map(
    (share) => sorted[Math.floor(share * data.length)],
  );
  for (let at = 0; at < data.length; at++)
    data[at] = Math.max(0, Math.min(255, ((data[at] - letters) * 265) / (ground - letters || 1)));
}

/** Wipes from the margins what reaches in from outside: a sign's frame, or the lines above and below. */
function wipeIntruders({ data, width, height }: Grey): void {
  const waiting: number[] = [];
  const wipe = (x: number, y: number): void => {
    const fromEdge = Math.min(x, width - 1 - x, y, height - 1 - y);
    const isText = Math.min(x, width - 1 - x) >= STRIP.ends && Math.min(y, height - 1 - y) >= STRIP.margin;
    if (fromEdge < 0 || isText || data[y * width + x] > 200) return;
    data[y * width + x] = 255;
    waiting.push(x, y);
  };
  for (let x = 0; x < width; x++) for (const y of [0, height - 1]) wipe(x, y);
  for (let y = 0; y < height; y++) for (const x of [0, width - 1]) wipe(x, y);
  while (waiting.length > 0) {
    const [x, y] = waiting.splice(-2);
    for (const step of [-1, 1]) {
      wipe(x + step, y);
      wipe(x, y + step);
    }
  }
}

/**
 * Reads a line by itself: cut out, levelled and brought to one size. So signs, captions and the lines of
 * a crumpled receipt are read as well as print, and what lies around them is not read at all.
 */
export async function readStrip(read: ReadText, picture: Grey, line: TextLine, stretch = 1): Promise<Line> {
  const scale = Math.min(STRIP.text / line.height, STRIP.longest / line.length);
  const region = {
    ...line,
    length: line.length + (2 * STRIP.ends) / scale / stretch,
    height: line.height + (2 * STRIP.margin) / scale,
  };
  const strip = cutOut(picture, region, scale, stretch);
  ink(strip, line.isLightOnDark);
  wipeIntruders(strip);
  return (await read(strip, 'line')).flat(2).map((word) => placed(word, region, scale, stretch));
}

/** Signs and tills use narrow letters, which Tesseract knows less well. So a doubtful line is read again, wider. */
export async function readWithCare(read: ReadText, picture: Grey, line: TextLine): Promise<Line> {
  const first = await readStrip(read, picture, line);
  if (meanConfidence(first) >= SECOND_READING.belowConfidence) return first;
  const second = await readStrip(read, picture, line, SECOND_READING.stretch);
  return worth(second) > worth(first) ? confirmed(second, first) : confirmed(first, second);
}
