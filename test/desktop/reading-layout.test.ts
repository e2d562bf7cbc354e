import type { Element } from 'hast';
import { describe, expect, test } from 'vitest';
import { layOut } from '../../src-renderer/preview/layout/lay-out.ts';
import { elementsOf, textOf } from '../../src-renderer/preview/layout/walk.ts';
import { message } from '../extract/make.ts';

const previewOf = (format: string, text: string, more = {}) => ({
  path: '/notes/Note',
  part: null,
  title: 'Note',
  type: 'md',
  properties: [],
  headings: [],
  pageStarts: [],
  source: null,
  firstLine: 1,
  format,
  text,
  ...more,
});

/** Lays a note out. `notes` are the others that it can embed, by name. */
async function shown(format: string, text: string, { notes = {}, ...more } = {}) {
  const linked = async (_from, target: string) => {
    const [name] = target.split('#');
    return name in notes ? previewOf('markdown', notes[name], { path: name, title: name }) : null;
  };
  const { sections, ...rest } = await layOut(previewOf(format, text, more), linked);
  const elements = sections.flatMap(({ tree }) => elementsOf(JSON.parse(tree)));
  const plain = (words: string) => words.replace(/\s+/g, ' ').trim();
  const all = (kind: string): Element[] =>
    elements.filter(({ tagName, properties }) => tagName === kind || properties.dataAs === kind);
  return {
    ...rest,
    all,
    text: plain(sections.map((section) => section.text).join('')),
    /** Of the elements with that tag, or in that role. */
    texts: (kind: string) => all(kind).map((element) => plain(textOf(element))),
  };
}

const ID = '60a7c1d2-0000-4000-8000-000000000001';

describe('Markdown', () => {
  test('maths keeps its backslashes, and prices and code are not maths', async () => {
    const note = await shown('markdown', 'So $x^2\\,dx$ costs $5 or $10, `$a$`.\n\n$$\na \\\\ b_1 * c_2\n$$');
    expect(note.texts('maths')).toEqual(['x^2\\,dx']);
    expect(note.texts('display-maths')).toEqual(['a \\\\ b_1 * c_2']);
  });

  test.each([
    ['A %%hidden%% word. ^intro', 'A word.'],
    ['One\n\n%%\nhidden\n\n# Hidden\n%%\n\nTwo', 'One Two'],
    ['- An item ^a1\n- Another\n\n^list', 'An item Another'],
    ['<iframe width="9" src="https://example.invalid/film"></iframe>', 'https://example.invalid/film'],
    ['Up by 5%% or so, and 2^8', 'Up by 5%% or so, and 2^8'],
    ['`%%a%%` and\n\n```\n%%b%% ^c\n```', '%%a%% and %%b%% ^c'],
  ])('%j reads %j', async (source, text) => {
    expect((await shown('markdown', source)).text).toBe(text);
  });

  test('a callout has its kind, its title and its fold', async () => {
    const note = await shown('markdown', '> [!Warning] Mind *it*\n> Body\n\n> [!tip]-\n> Shut');
    expect(note.all('callout').map(({ tagName, properties }) => [tagName, properties.dataKind])).toEqual([
      ['div', 'warning'],
      ['details', 'tip'],
    ]);
    expect(note.texts('callout-title')).toEqual(['Mind it', 'Tip']);
  });

  test('every property is shown as it was written', async () => {
    const note = await shown('markdown', '---\ndate: 4 March\nprice: 1.10\nby: [[Ann]]\nempty:\n---\nText');
    expect(note.texts('dt')).toEqual(['date', 'price', 'by', 'empty']);
    expect(note.texts('dd')).toEqual(['4 March', '1.10', 'Ann', '']);
    expect(note.texts('a')).toEqual(['Ann']);
  });

  test('an embed shows a note, a section or a block, and a circle of them ends', async () => {
    const notes = { Part: '# A\none\n## B\ntwo ^b\n# C\nthree', Loop: 'round\n\n![[Loop]]' };
    const source = '![[Part#A]]\n\n![[Part#^b]]\n\n![[Loop]]\n\n![[Gone]]';
    const note = await shown('markdown', source, { notes });
    expect(note.texts('aside')).toEqual(['A one B two', 'two', 'round Loop']);
    expect(note.texts('embed')).toEqual(['Loop', 'Gone']);
    expect(note.outline).toEqual([]);
  });
});

test('Logseq is an outline without its bookkeeping', async () => {
  const source = `type:: [[Book]]

- DONE Read it
  id:: ${ID}
  created_at:: 1609230742102
  :LOGBOOK:
  CLOCK: [2021-01-01 Fri 10:00]
  :END:
\t- #+BEGIN_EXAMPLE
\t  a *literal*
\t  #+END_EXAMPLE
- #+BEGIN_TIP
  Rest
  #+END_TIP`;
  const note = await shown('markdown', source);
  expect(note.text).toBe('type Book Read it a *literal* Tip Rest');
  expect([note.texts('pre'), note.all('li').length]).toEqual([['a *literal*'], 3]);
  expect(note.all('input')[0].properties.checked).toBe(true);
});

test('Org has its headings, lists, tables, code and links', async () => {
  const note = await shown(
    'org',
    `#+author: Ann
* TODO Roof :home:
:PROPERTIES:
:ID: ${ID}
:END:
Some *bold* and =a*b*c=, see [[*Costs][the costs]].
- [X] One
  - Two
** Costs
| Firm | Price |
|------+-------|
| Hale | 9000 |
#+begin_src js
,* not a heading
#+end_src`,
  );
  expect(note.outline.map(({ level, title, line }) => [level, title, line])).toEqual([
    [1, 'Roof', 2],
    [2, 'Costs', 9],
  ]);
  expect(['dd', 'strong', 'code', 'li', 'th'].map(note.texts)).toEqual([
    ['Ann'],
    ['bold'],
    ['a*b*c', '* not a heading'],
    ['One Two', 'Two'],
    ['Firm', 'Price'],
  ]);
  expect(note.all('a')[1].properties.dataWikilink).toBe('#Costs');
  expect(note.text).not.toContain(ID);
});

test('reStructuredText has its headings, directives, tables and links', async () => {
  const note = await shown(
    'rst',
    `Roof
====

See Hale_ and run::

    a *literal*

.. _Hale: https://example.invalid/hale
.. a comment

Costs
-----

.. warning:: Wet slates.

==== =====
Firm Price
==== =====
Hale 9000
==== =====`,
  );
  expect(note.outline.map(({ level, title }) => `${level} ${title}`)).toEqual(['1 Roof', '2 Costs']);
  expect(['pre', 'callout', 'td'].map(note.texts)).toEqual([
    ['a *literal*'],
    ['Warning Wet slates.'],
    ['Hale', '9000'],
  ]);
  expect(note.all('a')[0].properties.href).toBe('https://example.invalid/hale');
  expect(note.text).not.toContain('comment');
});

test('a notebook has prose, code and output', async () => {
  const cells = [
    { cell_type: 'markdown', source: ['## Sums'] },
    { cell_type: 'code', source: ['# add\n', 'print(2)'], outputs: [{ text: ['\x1b[31m2\n'] }] },
  ];
  const note = await shown('notebook', '', { source: JSON.stringify({ cells }) });
  expect(['h2', 'pre', 'output'].map(note.texts)).toEqual([['Sums'], ['# add print(2)', '2'], ['2']]);
});

test('a page keeps its line breaks, and what its styles mean', async () => {
  const source = `<p>one<br>two <span style="font-weight:bold">three</span></p>
    <ul><li style="--en-checked:true;">four</li></ul><div style="--en-codeblock:true"><div>five</div><div>six</div></div>`;
  const note = await shown('html', '', { source });
  expect(['p', 'strong', 'pre'].map(note.texts)).toEqual([['one two three'], ['three'], ['five six']]);
  expect(note.all('br')[0].children).toEqual([]);
  expect(note.all('input')[0].properties.checked).toBe(true);
});

test('a file that its reader refuses is shown as its indexed text', async () => {
  expect((await shown('notebook', 'As indexed', { source: '{' })).text).toBe('As indexed');
});

test('a CSV file is a grid that keeps its empty cells and leading zeros', async () => {
  const note = await shown('sheets', '', { source: 'Name;Code;Town\nAnn;;Köln\n"B; C";007;Ulm' });
  expect(note.texts('td').slice(-8)).toEqual(['', 'Ann', '', 'Köln', '', 'B; C', '007', 'Ulm']);
});

test.each([
  ['', 'Yes.\n\n> Coming?\n> > Tea'],
  ['', 'Yes.\n\n-----Original Message-----\nComing?\nTea'],
  ['Content-Type: text/html\n', '<p>Yes.</p><blockquote>Coming?<blockquote>Tea</blockquote></blockquote>'],
])('mail has its header, and folds what it quotes: %j %j', async (headers, body) => {
  const note = await shown('mail', '', { source: Buffer.from(message({ subject: 'Tea', headers, body })) });
  expect(note.texts('dt')).toEqual(['From', 'To', 'Date']);
  expect(note.texts('dd')[0]).toBe('Ann Ash <ann@example.org>');
  expect(note.texts('quoted')).toEqual([expect.stringMatching(/^[^Y]*Coming\? ?Tea$/)]);
});
