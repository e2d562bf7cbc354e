import { join } from 'node:path';
import Tesseract from 'tesseract.js';
import type { Grey, Point, Region } from './grey.ts';

export interface Word extends Region {
  text: string;
  /** From 0 to 100. */
  confidence: number;
}

export type Line = Word[];
export type Paragraph = Line[];

/** Reads dark, level text. A `page` may have columns and pictures. */
export type ReadText = (picture: Grey, layout: 'page' | 'line') => Promise<Paragraph[]>;

/** The source and the bundle lie equally deep. */
const ENGLISH_FOLDER = join(import.meta.dirname, '../../resources/ocr');
const LEVEL = { paragraph: '3', line: '4', word: '5' };

function paragraphsOf(table: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const row of table.split('\n')) {
    const [level, ...cells] = row.split('\t');
    const [left, top, length, height, confidence] = cells.slice(5, 10).map(Number);
    const text = cells[10]?.trim();
    if (level === LEVEL.paragraph) paragraphs.push([]);
    else if (level === LEVEL.line) paragraphs.at(-1)?.push([]);
    else if (level === LEVEL.word && text) {
      const centre: Point = [left + length / 2, top + height / 2];
      paragraphs.at(-1)?.at(-1)?.push({ text, confidence, centre, angle: 0, length, height });
    }
  }
  return paragraphs;
}

/** Starts Tesseract with English, and with these further languages from files named `<code>.traineddata` in the folder. */
export async function startTesseract(languages: string[], folder: string): Promise<ReadText> {
  const worker = await Tesseract.createWorker([...languages, 'eng'], Tesseract.OEM.LSTM_ONLY, {
    // With a folder here it never turns to its CDN.
    langPath: ENGLISH_FOLDER,
    cachePath: folder,
    cacheMethod: 'readOnly',
  });
  // Light text was made dark already, and trying each doubtful line both ways doubles its time.
  await worker.setParameters({ tessedit_do_invert: '0', user_defined_dpi: '300', debug_file: '/dev/null' });

  return async ({ data, width, height }, layout) => {
    await worker.setParameters({
      tessedit_pageseg_mode: layout === 'page' ? Tesseract.PSM.AUTO : Tesseract.PSM.SINGLE_LINE,
    });
    const image = Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]);
    return paragraphsOf((await worker.recognize(image, {}, { text: false, tsv: true })).data.tsv ?? '');
  };
}
