import { describe, expect, test } from 'vitest';
import { documentTitle } from '../../src-main/extract/properties.ts';
import { fieldProperties } from '../../src-main/extract/typed-values.ts';
import { extract } from './support.ts';

async function valuesOf(name: string, source: string) {
  const { properties } = await extract(name, source);
  return Object.fromEntries(properties.map(({ key, value }) => [key, value]));
}
const front = (yaml: string) => valuesOf('a.md', `---\n${yaml}\n---\n`);

describe('types', () => {
  test.each([
    ['7', 'number', 7],
    ['-0.5', 'number', -0.5],
    ['1998', 'number', 1998],
    ['9780306406157', 'number', 9780306406157],
    ['True', 'boolean', true],
    ['false', 'boolean', false],
    ['2024-03-04', 'date', '2024-03-04'],
    ['2024-03-04 09:30', 'date', '2024-03-04T09:30'],
    ['"[[2024-03-04]]"', 'date', '2024-03-04'],
    ['4. März 2024', 'date', '2024-03-04'],
    ['[1, 2]', 'number', [1, 2]],
    ['[1, two]', 'text', ['1', 'two']],
    ['[[Ada Brook]]', 'text', 'Ada Brook'],
    ['\n  - [[Ada]]\n  - "[[Ben Ash|Ben]]"', 'text', ['Ada', 'Ben']],
  ])('%j is a %s', async (written, type, value) =>
    expect((await extract('a.md', `---\nkey: ${written}\n---`)).properties).toMatchObject([{ type, value }]),
  );

  test.each([
    '0306406152',
    '02134',
    '+4930123456',
    '978-0-306-40615-7',
    '12345678901234567890',
    '1e5',
    '1,200',
    '1.2.24',
    '01/02/2024',
    '2024-03-04 kick-off',
    'No',
    'https://a.org/b?c=1',
  ])('%s stays as written', async (written) =>
    expect(await front(`key: ${written}`)).toEqual({ key: written }),
  );

  test.each([
    ['12.50', 12.5],
    ['12,60', 12.6],
    ['1,200.50', 1200.5],
    ['1.200,50', 1200.5],
  ])('the amount %s keeps its spelling beside its value', async (written, value) =>
    expect((await extract('a.md', `price:: ${written}`)).properties).toEqual([
      { key: 'price', type: 'number', value, written },
    ]),
  );

  test('version 3.10 is not 3.1', async () =>
    expect(await front('version: 3.10')).toEqual({ version: '3.10' }));

  test('digits are a date only under a key that names one', async () =>
    expect(await front('created: 20240304\ndue_date: 20240305\ninvoice: 20240304\npublished: 2020')).toEqual({
      created: '2024-03-04',
      due_date: '2024-03-05',
      invoice: 20240304,
      published: 2020,
    }));
});

test('nested keys are named by their path, and empty ones are left out', async () => {
  const yaml = 'title: T\nrating:\nlayout: post\nbook:\n  pages: 9\npeople:\n- name: Ann\n- name: Bo';
  expect(await front(yaml)).toEqual({ 'book.pages': 9, 'people.name': ['Ann', 'Bo'] });
  expect(await valuesOf('a.md', '+++\ndraft = true\n[extra]\npages = 9\n+++')).toEqual({
    draft: true,
    'extra.pages': 9,
  });
});

test("Logseq's and Dataview's fields are properties, except in code and comments", async () => {
  const source = [
    'type:: [[Book]], [[Gift]]\n**Read on**:: 2024-03-04\n',
    '- Emma [rating:: 9] (by:: [[Austen]]) `[no:: 1]` %% [no:: 2] %% (std::vec)\n  collapsed:: true',
    '- Dune\n  Rating:: 7\n  DEADLINE: <2024-05-01 Wed>\n\n```\nno:: 3\n```',
  ].join('\n');
  expect(await valuesOf('a.md', source)).toEqual({
    type: ['Book', 'Gift'],
    'Read on': '2024-03-04',
    rating: [9, 7],
    by: 'Austen',
    deadline: '2024-05-01',
  });
});

test("Org's keywords, drawers and deadlines are properties, and its settings are not", async () => {
  const source = [
    ':PROPERTIES:\n:ID: a-1\n:END:\n#+AUTHOR: Ann\n#+OPTIONS: toc:nil\n#+DATE: <2024-03-04 Mon>',
    '* Emma\nSCHEDULED: <2024-05-01 Wed 09:00 +1w>\n:PROPERTIES:\n:PAGES: 474\n:BY: [[id:b][Austen]]\n:END:',
  ].join('\n');
  expect(await valuesOf('a.org', source)).toEqual({
    id: 'a-1',
    author: 'Ann',
    date: '2024-03-04',
    scheduled: '2024-05-01T09:00',
    PAGES: 474,
    BY: 'Austen',
  });
});

test("reStructuredText's leading fields and a proposal's headers are properties", async () => {
  expect(await valuesOf('a.rst', 'PEP: 8\nAuthor: Ann,\n        Bo\nCreated: 05-Jul-2001\n\nText')).toEqual({
    PEP: 8,
    Author: 'Ann, Bo',
    Created: '2001-07-05',
  });
  expect(await valuesOf('a.rst', 'Roof\n====\n\n:Status: open\n\nText\n\n:param: x')).toEqual({
    Status: 'open',
  });
});

test("a page's meta elements are properties, except those for browsers", async () => {
  const meta = { author: 'Ann', 'DC.date': '2024-03-04', viewport: 'width=1', 'twitter:card': 'summary' };
  const html = Object.entries(meta).map(([name, content]) => `<meta name="${name}" content="${content}">`);
  expect(await valuesOf('a.html', html.join(''))).toEqual({ author: 'Ann', date: '2024-03-04' });
});

test("a document's fields become properties", () =>
  expect(
    fieldProperties({ to: ['Ann'], sent: new Date(2024, 2, 4, 9, 30), pages: 3, cc: [], by: ' ' }),
  ).toEqual([
    { key: 'to', type: 'text', value: ['Ann'] },
    { key: 'sent', type: 'date', value: '2024-03-04T09:30' },
    { key: 'pages', type: 'number', value: 3 },
  ]));

test.each(['00463065.tif', 'Scanned Document'])("a scanner's title, %s, is none", (title) =>
  expect(documentTitle(title)).toBeNull(),
);
