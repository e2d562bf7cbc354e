import { readFileSync } from 'node:fs';
import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { powerPointFile, wordFile } from './make.ts';
import { propertiesOf } from './reading.ts';
import { extract, pagesOf, relations, zip } from './support.ts';

// Written by LibreOffice.
const sample = (name) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url));

test.each(['doc', 'ppt'])('the same note as .%s', async (extension) => {
  const { text } = await extract(`roof.${extension}`, sample(`roof.${extension}`));
  for (const phrase of [
    'says the roofer from Köln.',
    'Hale and Sons 9000',
    'Seen from the ladder in March.',
  ]) {
    expect(text.replace(/\s+/g, ' ')).toContain(phrase);
  }
});

test.each(['xls', 'ods'])(
  'a .%s file gives its sheets by name, its comments, its author and its date',
  async (extension) => {
    const note = await extract(`quotes.${extension}`, sample(`quotes.${extension}`));
    for (const phrase of ['Quotes\n', 'Köln\t9000.5', 'Ask about scaffolding', 'Крыша\n\nШифер'])
      expect(note.text).toContain(phrase);
    expect(propertiesOf(note)).toEqual({ author: 'Jürgen Hale' });
    expect(new Date(note.ownDate).getFullYear()).toBe(2021);
  },
);

test.each(['biff8', 'biff5', 'biff2', 'xlml', 'xlsx', 'html', 'csv'])(
  'a .xls file that holds %s',
  async (bookType) => {
    const book = utils.book_new(utils.aoa_to_sheet([['Rent', 950]]), 'March');
    expect((await extract('a.xls', write(book, { type: 'buffer', bookType }))).text).toMatch(/Rent\s950/);
  },
);

test('dates and percentages in a .xls file are as a person would type them', async () => {
  const cells = [
    { t: 'n', v: 45355, z: 'd/m/yy' },
    { t: 'n', v: 0.25, z: '0%' },
  ];
  const file = write(utils.book_new(utils.aoa_to_sheet([cells]), 'A'), { type: 'buffer', bookType: 'biff8' });
  expect((await extract('a.xls', file)).text).toBe('A\n\n2024-03-04\t25%');
});

test.each(['rtf', 'html', 'docx'])('a .doc file that holds %s', async (extension) => {
  expect((await extract('a.doc', sample(`roof.${extension}`))).text).toContain('roofer from Köln');
});

test('a .doc file with a password says so', async () => {
  expect((await extract('a.doc', wordFile('One\rTwo\r'))).text).toBe('One\n\nTwo');
  await expect(extract('a.doc', wordFile('One\r', 0x100))).rejects.toThrow(/password/);
});

test('a .ppt file has a page for each slide, and nothing of an earlier save', async () => {
  const draft = [{ title: 'Draft', text: 'Deleted' }];
  const final = [
    { title: 'Roof', text: 'Slates\rGutter', notes: 'Speak up' },
    { title: 'Cost', text: '9000' },
  ];
  const note = await extract('a.ppt', powerPointFile(draft, final));
  expect([note.title, ...pagesOf(note)]).toEqual([
    'Roof',
    'Roof\n\nSlates\n\nGutter\n\nSpeak up',
    'Cost\n\n9000',
  ]);
});

test.each(['roof.doc', 'roof.ppt', 'quotes.xls'])(
  '%s with a zeroed table of sectors is damaged',
  async (name) => {
    const file = sample(name);
    const table = (file.readInt32LE(76) + 1) * 512;
    await expect(extract(name, file.fill(0, table, table + 512))).rejects.toThrow(/damaged/);
  },
);

describe('a Word file', () => {
  const paragraph = (text) => `<w:p><w:t>${text}</w:t></w:p>`;

  test.each([
    ['a.html', '<p>Inserted</p>'],
    ['a.mht', 'MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Inserted</p>'],
    ['a.rtf', '{\\rtf1 Inserted}'],
    ['a.txt', 'Inserted'],
    ['a.docx', zip({ 'word/document.xml': paragraph('Inserted') })],
  ])('has an inserted %s in its place', async (name, content) => {
    const file = zip({
      'word/document.xml': `${paragraph('Before')}<w:altChunk r:id="1"/>${paragraph('After')}`,
      'word/_rels/document.xml.rels': relations(['1', 'aFChunk', `/word/${name}`]),
      [`word/${name}`]: content,
    });
    expect((await extract('a.docx', file)).text).toBe('Before\n\nInserted\n\nAfter');
  });

  test('has its own date and its author', async () => {
    const core = '<dc:creator>Ann</dc:creator><dcterms:created>2021-03-04T10:00:00Z</dcterms:created>';
    const note = await extract(
      'a.docx',
      zip({ 'word/document.xml': paragraph('A'), 'docProps/core.xml': core }),
    );
    expect([note.ownDate, propertiesOf(note)]).toEqual([Date.parse('2021-03-04T10:00Z'), { author: 'Ann' }]);
  });
});
