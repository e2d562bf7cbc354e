import { describe, expect, test } from 'vitest';
import { day, extract, headingsOf, linesOf } from './support.ts';

describe('Org', () => {
  test('keywords, the file drawer and headline tags describe the note', async () => {
    const source = [
      ':PROPERTIES:\n:ID: 1f2e\n:ROAM_ALIASES: "Top floor" Slates\n:END:',
      '#+TITLE: The /roof/\n#+date: <2024-03-04 Mon>\n#+FILETAGS: :home:money:\n#+TAGS: Offered(o)',
      '* TODO [#A] Call the roofer [1/2]  :phone:',
    ].join('\n');
    const note = await extract('a.org', source);
    expect(note).toMatchObject({
      title: 'The roof',
      aliases: ['Top floor', 'Slates'],
      tags: ['home', 'money', 'phone'],
      date: day(2024, 3, 4),
      text: `${'\n'.repeat(8)}TODO Call the roofer`,
    });
    expect(headingsOf(note)).toEqual([[1, 'TODO Call the roofer']]);
  });

  test('markup goes and lines stay', async () => {
    const lines = [
      ['- [X] *bold*, =a_*b*= and /usr/local/bin/', 'bold, a_*b* and /usr/local/bin/'],
      ['see [[https://a.org][the', 'see the'],
      ['site]] and [[Page]][fn:1][[file:a.png]]', 'site and Page'],
      ['# a comment', ''],
      ['#+begin_src sh', ''],
      ['  ls *a* # [[b]]', '  ls *a* # [[b]]'],
      ['#+END_SRC', ''],
      ['| a | b |', 'a\tb'],
      ['|---+---|', ''],
      [': fixed *width*', 'fixed *width*'],
    ];
    expect(await linesOf('a.org', ...lines.map(([line]) => line))).toEqual(lines.map(([, text]) => text));
  });

  test('a block left open ends at the next headline', async () => {
    expect((await extract('a.org', '#+begin_comment\nhidden\n* Next\nshown')).text).toBe('\n\nNext\nshown');
  });

  test('the first of several top headlines is not the title', async () => {
    expect((await extract('a.org', '* One\n** Under')).title).toBe('One');
    expect((await extract('a.org', '* One\n* Two')).title).toBeNull();
  });
});

describe('reStructuredText', () => {
  test('sections take their levels from their underlines, and fields describe the note', async () => {
    const note = await extract(
      'a.rst',
      '====\nRoof\n====\n\n:date: 2024-03-04\n:tags: a, b\n\nCost\n====\n\nTax\n---',
    );
    expect(note).toMatchObject({ title: 'Roof', date: day(2024, 3, 4), tags: ['a', 'b'] });
    expect(headingsOf(note)).toEqual([
      [1, 'Roof'],
      [2, 'Cost'],
      [3, 'Tax'],
    ]);
  });

  test("a proposal's headers give its title and date", async () => {
    const note = await extract('a.rst', 'PEP: 8\nTitle: Style\nCreated: 05-Jul-2001\n\nText');
    expect(note).toMatchObject({ title: 'Style', date: day(2001, 7, 5), text: 'PEP: 8\n\n\n\nText' });
  });

  test('markup goes and lines stay', async () => {
    const lines = [
      ['* **bold**, ``*a*``, :pep:`8`, __init__ and Python_ [1]_', 'bold, *a*, PEP 8, __init__ and Python'],
      ['`the site', 'the site'],
      ['<https://a.org>`_ shows::', ' shows:'],
      ['', ''],
      ['    f(*a*, `b`)', '    f(*a*, `b`)'],
      ['.. _Python: https://python.org', ''],
      ['.. a comment', ''],
      ['   that goes on', ''],
      ['.. code-block:: python', ''],
      ['   :linenos:', ''],
      ['   x = **y**', '   x = **y**'],
      ['.. note:: Mind *this*', 'Mind this'],
      ['.. image:: a.png', ''],
      ['.. [1] A footnote', 'A footnote'],
    ];
    expect(await linesOf('a.rst', ...lines.map(([line]) => line))).toEqual(lines.map(([, text]) => text));
  });
});

describe('plain text', () => {
  test('is kept as written, without colour codes', async () => {
    const note = await extract('a.log', '# *not* markup\n\x1b[31merror\x1b[0m');
    expect(note).toMatchObject({ text: '# *not* markup\nerror', title: null, tags: [] });
  });
});

describe('CSV', () => {
  test.each([',', ';', '\t', '|'])('with %j between cells', async (delimiter) => {
    const rows = [['Quotes'], [], ['firm', 'price'], ['"Hale, ""Sons""\nLtd"', '"9,5"'], ['Bright', '7']];
    const lines = await linesOf('a.csv', ...rows.map((row) => row.join(delimiter)));
    expect(lines).toEqual(['Quotes', '', 'firm\tprice', 'Hale, "Sons"', 'Ltd\t9,5', 'Bright\t7']);
  });

  test("Excel's sep line is obeyed", async () => {
    expect(await linesOf('a.csv', 'sep=;', 'a,b;c')).toEqual(['', 'a,b\tc']);
  });

  test('a quote left open costs no text', async () => {
    expect((await extract('a.csv', 'a,"b\nc,d')).text).toBe('a\tb\nc,d');
  });
});

describe('HTML', () => {
  test('what a reader sees stays on its line', async () => {
    const note = await extract(
      'a.html',
      [
        '<title>Roof &amp; walls</title><meta name="date" content="2024-03-04"><style>p {}</style>',
        '<h2>Co<b>st</b></h2><!-- no -->',
        '<script>let no</script><p>One<p>two&#10;<a href="/no">three',
        'four</a> <img alt="five" src="data:image/png;base64,AAAA"><table><td>a<td>b</table>',
      ].join('\n'),
    );
    expect(note).toMatchObject({ title: 'Roof & walls', date: day(2024, 3, 4) });
    expect(note.text).toBe('\nCost\nOne two three\nfour five a\tb');
    expect(headingsOf(note)).toEqual([[2, 'Cost']]);
  });

  test('a minified page gets paragraphs', async () => {
    const note = await extract(
      'a.html',
      `<style>${'p{}'.repeat(500)}</style><h1>Roof</h1><p>One</p><p>Two</p>`,
    );
    expect(note).toMatchObject({ title: 'Roof', text: 'Roof\n\nOne\n\nTwo' });
  });

  test('a line that holds more than a heading is not one', async () => {
    expect(await extract('a.html', '<h1>Roof</h1><p>One</p>')).toMatchObject({ title: 'Roof', headings: [] });
  });

  test('the declared character set is used', async () => {
    const bytes = Buffer.from('<meta charset="windows-1252"><p>café', 'latin1');
    expect((await extract('a.htm', bytes)).text).toBe('café');
  });
});

test('a canvas is read from top to bottom', async () => {
  const nodes = [
    { type: 'text', x: 0, y: 50, text: '## Cost\n**High** #money' },
    { type: 'group', x: 0, y: 0, label: 'House' },
    { type: 'file', x: 9, y: 50, file: 'notes/Roof.md' },
    { type: 'link', x: 0, y: 90, url: 'https://a.org' },
  ];
  const note = await extract('a.canvas', JSON.stringify({ nodes, edges: [{ label: 'leads to' }, {}] }));
  expect(note).toMatchObject({ text: 'House\n\nCost\nHigh #money\n\nRoof\n\nleads to', tags: ['money'] });
  expect(headingsOf(note).map(([, text]) => text)).toEqual(['House', 'Cost']);
});

test("a notebook gives its cells and their outputs' text, without pictures", async () => {
  const outputs = [
    { output_type: 'stream', text: ['printed\n'] },
    { output_type: 'display_data', data: { 'image/png': 'AAAA', 'text/plain': ['<Figure size 640x480>'] } },
    { output_type: 'error', ename: 'KeyError', evalue: 'roof', traceback: ['no'] },
  ];
  const cells = [
    { cell_type: 'markdown', source: ['# Prices\n', '*Rising*'] },
    { cell_type: 'code', source: 'x = a*b*c #tag', outputs },
  ];
  expect(await extract('a.ipynb', JSON.stringify({ cells }))).toMatchObject({
    title: 'Prices',
    tags: [],
    text: 'Prices\nRising\n\nx = a*b*c #tag\n\nprinted\n\nKeyError: roof',
  });
});

test("a notebook's Markdown and HTML outputs are read", async () => {
  const outputs = [
    { data: { 'text/markdown': ['# *Total*'], 'text/plain': '<IPython.core.display.Markdown object>' } },
    {
      data: {
        'text/html': '<b>Paid</b><script>x</script>',
        'text/plain': '<IPython.core.display.HTML object>',
      },
    },
  ];
  const notebook = JSON.stringify({ cells: [{ cell_type: 'code', outputs }] });
  expect(await extract('a.ipynb', notebook)).toMatchObject({ text: 'Total\n\nPaid', title: null });
});

test("XHTML's CDATA is text, except in a script", async () => {
  const page = '<script><![CDATA[ x ]]></script><p>a <![CDATA[b > c &amp;\nd]]> e</p>';
  expect((await extract('a.xhtml', page)).text).toBe('a b > c &amp;\nd e');
});
