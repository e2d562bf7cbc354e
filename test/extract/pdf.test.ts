import { expect, test, vi } from 'vitest';
import { day, drawn, extract, headingsOf, pagesOf, pdf } from './support.ts';

const read = (...contents) => extract('a.pdf', pdf(contents));

test('pages are kept apart, empty ones included', async () => {
  expect(pagesOf(await read(drawn(['One']), '', drawn(['Three'])))).toEqual(['One', '', 'Three']);
});

test('columns are read one after the other, under the title', async () => {
  const title = drawn(['Roof report'], { y: 740, size: 20 });
  const note = await read(
    title + drawn(['The slates on the', 'north side']) + drawn(['are all loose.'], { x: 320 }),
  );
  expect(note).toMatchObject({
    title: 'Roof report',
    text: 'Roof report\n\nThe slates on the north side are all loose.',
  });
  expect(headingsOf(note)).toEqual([[2, 'Roof report']]);
});

test.each([
  [['an effi-', 'cient way'], 'an efficient way'],
  [['a sun-', 'dried or sun-dried fig'], 'a sun-dried or sun-dried fig'],
  [['the Franco-', 'German border'], 'the Franco-German border'],
  [['a high-', 'level high-', 'light'], 'a high-level highlight'],
])('%j is mended', async (lines, text) => expect((await read(drawn(lines))).text).toBe(text));

test('a word broken across pages is mended past the page number', async () => {
  const page = (text, number) => drawn([text]) + drawn([number], { y: 40 });
  const note = await read(page('very effi-', '1'), page('cient indeed', '2'), page('end', '3'));
  expect(pagesOf(note)).toEqual(['very efficient', 'indeed', 'end']);
});

const JAPANESE = `<< /Type /Font /Subtype /Type0 /BaseFont /Ryumin-Light /Encoding /90ms-RKSJ-H /DescendantFonts [<<
    /Type /Font /Subtype /CIDFontType0 /BaseFont /Ryumin-Light /FontDescriptor << /FontName /Ryumin-Light /Flags 6 >>
    /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>] >>`;

test('Japanese in a font that is not embedded is read, with no request and no output', async () => {
  const spies = [vi.spyOn(globalThis, 'fetch'), vi.spyOn(console, 'log'), vi.spyOn(console, 'warn')];
  const file = pdf(['BT /F1 10 Tf 72 700 Td <93fa967b> Tj ET'], { font: JAPANESE });
  expect((await extract('a.pdf', file)).text).toBe('日本');
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  vi.restoreAllMocks();
});

const at = (x, y, text) => `BT /F1 10 Tf ${x} ${y} Td ${text} Tj ET\n`;

test('columns of vertical writing are read from the right', async () => {
  const font = JAPANESE.replace('RKSJ-H', 'RKSJ-V');
  const file = pdf([at(300, 700, '<93fa967b8cea>') + at(288, 700, '<8f638f9182ab>')], { font });
  expect((await extract('a.pdf', file)).text).toBe('日本語縦書き');
});

test('an accent that TeX draws apart is put on its letter', async () => {
  const word = at(72, 700, '(Schr)') + at(93.5, 700.1, '<c8>') + at(92.6, 700, '(odinger wrote)');
  const font = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>';
  expect((await extract('a.pdf', pdf([word], { font }))).text).toBe('Schrödinger wrote');
});

// Each line is drawn from left to right, as it looks, with digits for the Hebrew letters.
test.each([
  ['He said that 43 21 was all of it', 'He said that אב גד was all of it'],
  ['He said that (43) 21 was all of it (twice)', 'He said that אב (גד) was all of it (twice)'],
  ['4321 (43 21) 432', 'בגד (אב גד) אבגד'],
  ['4321 )43 21( 432', 'בגד (אב גד) אבגד'],
  ['4321 [21] 432', 'בגד [אב] אבגד'],
  ['4321 4321 Linux (the kernel) 4321 4321', 'אבגד אבגד Linux (the kernel) אבגד אבגד'],
])('Hebrew that is drawn as %j keeps its order and its brackets', async (line, text) => {
  const font = `<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica
    /Encoding << /Differences [49 /uni05D0 /uni05D1 /uni05D2 /uni05D3] >> /FirstChar 32 /Widths [${'500 '.repeat(95)}] >>`;
  const file = pdf([at(72, 700, `<${Buffer.from(line).toString('hex')}>`)], { font });
  expect((await extract('a.pdf', file)).text).toBe(text);
});

test('text that is cropped off the page is left out', async () => {
  const sheet = at(72, 700, '(Left page)') + at(400, 650, '(Right page)');
  expect((await extract('a.pdf', pdf([sheet], { page: '/CropBox [0 0 306 792]' }))).text).toBe('Left page');
});

test('comments and form answers are read', async () => {
  const page = `/Annots [<< /Subtype /Text /Rect [0 0 9 9] /Contents (Check this) >>
    << /Subtype /Widget /FT /Tx /T (name) /V (Ann Hale) /Rect [0 0 9 9] >>]`;
  const { text } = await extract('a.pdf', pdf([drawn(['Body'])], { page }));
  for (const words of ['Body', 'Check this', 'Ann Hale']) expect(text).toContain(words);
});

test('a chosen answer is read as it is shown, and a password never', async () => {
  const field = (name, rest) => `<< /Subtype /Widget /T (${name}) /Rect [0 0 9 9] ${rest} >>`;
  const page = `/Annots [${field('roof', '/FT /Ch /Ff 131072 /Opt [[(s) (Welsh slate)] [(t) (Thatch)]] /V (s)')}
    ${field('rooms', '/FT /Ch /Ff 2097152 /Opt [(Attic) (Cellar) (Hall)] /V [(Attic) (Hall)]')}
    ${field('pin', '/FT /Tx /Ff 8192 /V (hunter2)')}]`;
  const { text } = await extract('a.pdf', pdf([drawn(['Body'])], { page }));
  expect(text.replace(/\s+/g, ' ')).toBe('Body Welsh slate Attic, Hall');
});

const picture = (width, height) => `q ${width} 0 0 ${height} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n`;

test('pages that are pictures are left to OCR, with or without a stamp', async () => {
  const scan = picture(612, 792);
  const note = await read(
    drawn(['Cover']) + picture(60, 60),
    scan,
    '',
    scan + drawn(['Scanned with a phone']),
    scan + drawn(Array(20).fill('This page has been through OCR already.')),
    picture(200, 300),
    '72 700 5 9 re f '.repeat(60),
    '72 700 400 1 re f',
  );
  expect(note).toMatchObject({ scannedPages: [2, 4, 6, 7], warnings: [] });
  expect(note.pageStarts).toHaveLength(8);
});

test('a file that is nothing but a scan has no text yet', async () => {
  expect(await read(picture(612, 792), picture(612, 792))).toMatchObject({ text: '', scannedPages: [1, 2] });
});

test.each([
  ["D:20210304101500+01'00'", Date.UTC(2021, 2, 4, 9, 15)],
  ["D:20210304101500Z00'00'", Date.UTC(2021, 2, 4, 10, 15)],
  ['D:20210304101500', day(2021, 3, 4, 10, 15)],
  ['20210304', day(2021, 3, 4)],
  ['D:19700101000000Z', null],
  ['yesterday', null],
])('the creation date %s and the author are read', async (date, ownDate) => {
  // It must be an object of its own, and an empty page has no use for the font's.
  const font = `<< /Author (Ann Hale) /CreationDate (${date}) >>`;
  expect(await extract('a.pdf', pdf([''], { font, trailer: '/Info 3 0 R' }))).toMatchObject({
    ownDate,
    properties: [{ key: 'author', value: 'Ann Hale' }],
  });
});

test("the caller's bytes are left as they were", async () => {
  const bytes = new Uint8Array(pdf([drawn(['One'])]));
  await extract('a.pdf', bytes);
  expect(bytes.length).toBeGreaterThan(0);
});
