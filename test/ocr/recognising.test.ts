import { expect, test } from 'vitest';
import { openPage } from '../../src-main/ocr/decode/page-image.ts';
import { recognise, type RecognisedPage } from '../../src-main/ocr/recognise.ts';
import { type ReadText, startTesseract } from '../../src-main/ocr/tesseract.ts';
import { LETTER, printed, texture, vips } from './pictures.ts';

const tesseract = await startTesseract([], import.meta.dirname);
const letter = await printed(...LETTER);
const label = await printed('Boiler serviced in March');

async function read(bytes: Uint8Array, readText: ReadText = tesseract): Promise<RecognisedPage> {
  return recognise(readText, await openPage(bytes, 'png', 1));
}

const wordsOf = (text: string): string[] => text.match(/\p{L}+/gu) ?? [];

test.each([
  ['upright', () => letter],
  ['on its side', () => letter.rot90()],
  ['upside down', () => letter.rot180()],
  ['skewed by ten degrees', () => letter.rotate(10, { background: 255 })],
  ['in a dark theme', () => letter.linear(-0.7, 210, { uchar: true })],
])('a page %s gives all its words, in order', async (_, picture) => {
  const { text } = await read(picture().pngsaveBuffer());
  expect(wordsOf(text)).toEqual(wordsOf(LETTER.join(' ')));
});

test.each([
  ['JPEG', () => label.jpegsaveBuffer()],
  ['WebP', () => label.webpsaveBuffer()],
  ['black on a clear ground', () => label.newFromImage(0).bandjoin(label.invert()).pngsaveBuffer()],
  ['white on a clear ground', () => label.newFromImage(255).bandjoin(label.invert()).pngsaveBuffer()],
  ['a label in a photo', () => texture(1).insert(label, 150, 250).jpegsaveBuffer()],
])('%s is read', async (_, bytes) => {
  expect((await read(bytes())).text).toBe('Boiler serviced in March');
});

test('a word has its box in the picture as it is shown, after EXIF rotation', async () => {
  const stored = label.rot270().copy();
  stored.setInt('orientation', 6);
  const { words } = await read(stored.jpegsaveBuffer());
  const near = (pixels: number, side: number): unknown => expect.closeTo(pixels / side, 1);
  expect(words[0]).toEqual({
    text: 'Boiler',
    box: [near(30, 600), near(36, 90), near(64, 600), near(19, 90)],
  });
});

test.each([1, 2, 3])(
  'a photo without text gives no words, and is never read as a page (%i)',
  async (seed) => {
    const layouts: string[] = [];
    const page = await read(texture(seed).jpegsaveBuffer(), (picture, layout) => {
      layouts.push(layout);
      return tesseract(picture, layout);
    });
    expect(page).toEqual({ text: '', words: [] });
    expect(layouts).not.toContain('page');
  },
);

test('a fax is drawn in its true proportions', async () => {
  const fax = label.resize(1, { vscale: 0.5 }).tiffsaveBuffer({ xres: 8, yres: 4 });
  const { width, height } = await (await openPage(fax, 'tif', 1)).draw(1e6);
  expect([width, height]).toEqual([label.width, label.height]);
});

test('a picture of one pixel gives no words', async () => {
  expect((await read(vips.Image.black(1, 1).pngsaveBuffer())).text).toBe('');
});
