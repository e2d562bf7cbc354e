import type Vips from 'wasm-vips';
import { drawPdfPage } from '../../src-main/ocr/decode/pdf-page.ts';
import { loadVips } from '../../src-main/ocr/decode/pictures.ts';
import { drawn, pdf } from '../extract/support.ts';

export const vips = await loadVips();

/** Enough lines to be read as a page, and not line by line. */
export const LETTER = [
  'Dear Ms Brook, thank you for your letter.',
  'We have inspected the roof of the house.',
  'The gutters on the north side are blocked.',
  'Several slates have slipped over the kitchen.',
  'Scaffolding arrives on Tuesday morning.',
  'Payment is due within thirty days.',
  'Yours sincerely, Hale and Sons.',
];

/** Black on white, 600 pixels wide, with 30 pixels to a line and 30 more above and below. */
export async function printed(...lines: string[]): Promise<Vips.Image> {
  const page = pdf([drawn(lines, { x: 15, y: 765, size: 12.5 })]);
  const { data, width, height } = await drawPdfPage(page, 1, 4 * 612 * 792);
  return vips.Image.newFromMemory(data, width, height, 1, vips.BandFormat.uchar)
    .copy({ interpretation: 'b-w' })
    .crop(0, 0, 600, 60 + 30 * lines.length);
}

export const png = async (...lines: string[]): Promise<Buffer> =>
  Buffer.from((await printed(...lines)).pngsaveBuffer());

/** Cells and specks, like gravel or leaves, in which Tesseract by itself reads letters. */
export function texture(seed: number): Vips.Image {
  return vips.Image.worley(900, 600, { cell_size: 14 + 6 * seed, seed })
    .add(vips.Image.gaussnoise(900, 600, { mean: 0, sigma: 1.5, seed }))
    .scale()
    .copy({ interpretation: 'b-w' });
}

/** The content of a PDF page that is a picture of these lines. */
export async function scannedPage(...lines: string[]): Promise<string> {
  const picture = await printed(...lines);
  const { width, height } = picture;
  const hex = Buffer.from(picture.writeToMemory()).toString('hex');
  return `q ${width / 2} 0 0 ${height / 2} 72 400 cm BI /W ${width} /H ${height} /CS /G /BPC 8 /F /AHx ID ${hex}> EI Q\n`;
}

/** A page for each line. */
export async function tiff(...lines: string[]): Promise<Buffer> {
  const pages = await Promise.all(lines.map((line) => printed(line)));
  const strip = vips.Image.arrayjoin(pages, { across: 1 });
  return Buffer.from(strip.tiffsaveBuffer({ page_height: pages[0].height }));
}
