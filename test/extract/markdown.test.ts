import { describe, expect, test } from 'vitest';
import { day, extract, headingsOf, linesOf } from './support.ts';

test.each([
  ['**bold**, _slanted_, ~~struck~~ and ==*marked*==', 'bold, slanted, struck and marked'],
  ['[label](https://a.org/x_(y) "tip") ![a cat](data:image/png;base64,AAAA)', 'label a cat'],
  ['[![badge](a.svg)](b) [plan](My Plan.md) [page]([[Other page]])', 'badge plan page'],
  ['[label][ref]\n\n[ref]: https://a.org', 'label'],
  ['[[Roof]], [[Roof|the top]], [[Roof#Cost]]![[photo.png]]', 'Roof, the top, Roof Cost'],
  ['snake_case, __init__, 2*3*4 and *args', 'snake_case, __init__, 2*3*4 and *args'],
  ['https://a.org/_x_/*y*/z and <https://b.org>', 'https://a.org/_x_/*y*/z and https://b.org'],
  ['`**[a](b)** <!-- c --> [[d]]`', '**[a](b)** <!-- c --> [[d]]'],
  ['Vec<String>, <kbd>Esc</kbd>,<br>&amp; \\*<!-- no --> %%no%%', 'Vec<String>, Esc, & *'],
  ['- [x] done ^a1b2c3', 'done'],
  ['> [!warning]- Mind the gap', 'Mind the gap'],
  ['A claim.[^1]\n\n[^1]: Ibid.', 'A claim.\n\nIbid.'],
  ['| a | b |\n|---|:-:|\n| `x|y` | [[n\\|label]] | extra |', 'a\tb\n\nx|y\tlabel\textra'],
  ['<details>\n<summary>More</summary>\n<style>p{}</style>**text**\n</details>', ' \n More \ntext'],
  ['Before\n\n%%\nhidden\n\nstill\n%%', 'Before'],
  ['Before\n%%\nhidden\n\nstill\n%%\nAfter', 'Before\n\n\n\n\n\nAfter'],
  ['Before%% hidden\n\n# still\n- more %% after', 'Before\n\n\nafter'],
  ['Before\n%%\n```\nhidden\n%%\nAfter', 'Before\n\n\n\n\nAfter'],
  ['a %%b%% c %%d\n\ne%% f `%%`', 'a  c\n\nf %%'],
  [`a %%${'long '.repeat(999)}%% b`, 'a  b'],
  ['Run %%time here,\n\nor %%bash\n\n```\n%%\n```', 'Run %%time here,\n\nor %%bash\n\n\n%%'],
  ['pasted \x1b[32mgreen\x1b[0m output', 'pasted green output'],
  ['un*believ*able, re*write* and *un*done', 'unbelievable, rewrite and undone'],
  [
    'width*height*depth, n*log*n, Lehrer*innen und Schüler*innen',
    'width*height*depth, n*log*n, Lehrer*innen und Schüler*innen',
  ],
  ['`one`\n  two', 'one\n  two'],
  ['<!-- never closed\nwords', ' never closed\nwords'],
  [`\`\`\`\nsrc="data:image/png;base64,${'A'.repeat(99)}"\n\`\`\``, '\nsrc=""'],
])('%j reads as %j', async (source, text) => expect((await extract('a.md', source)).text).toBe(text));

test('every word stays on its line', async () => {
  expect(
    await linesOf(
      'a.md',
      'One\n===\n<!--\nhidden\n-->\nsix [seven](\ntarget) `eight\nnine` ten',
      '```sh\n  # eleven\n```\n> - twelve\\\n>   thirteen',
    ),
  ).toEqual([
    'One',
    '',
    '',
    '',
    '',
    'six seven',
    ' eight',
    'nine ten',
    '',
    '  # eleven',
    '',
    'twelve',
    'thirteen',
  ]);
});

test.each([
  ['list', (depth) => `${'  '.repeat(depth)}- level ${depth}`],
  ['outline', (depth) => `${'\t'.repeat(depth)}- level ${depth}`],
  ['quote', (depth) => `${'>'.repeat(depth + 1)} level ${depth}`],
])('a %s nested 300 deep loses nothing', async (_, line) => {
  const depths = Array.from({ length: 300 }, (_, depth) => depth);
  expect(await linesOf('a.md', ...depths.map(line), '', 'The end.')).toEqual([
    ...depths.map((depth) => `level ${depth}`),
    '',
    'The end.',
  ]);
});

test('a leading H1 is the title, and a later one is not', async () => {
  const note = await extract('a.md', '<!-- c -->\n# The *roof*\n\n## Cost\n```\n# code\n```');
  expect(note.title).toBe('The roof');
  expect(headingsOf(note)).toEqual([
    [1, 'The roof'],
    [2, 'Cost'],
  ]);
  expect((await extract('a.md', 'Intro.\n\n# Part')).title).toBeNull();
  expect((await extract('a.md', '---\ntitle: Given\n---\n# Heading')).title).toBe('Given');
});

test('inline tags are tags and stay in the text', async () => {
  const note = await extract('a.md', '#home and #project/apollo, #café #[[two words]] #HOME');
  expect(note.tags).toEqual(['home', 'project/apollo', 'café', 'two words']);
  expect(note.text).toBe('#home and #project/apollo, #café #two words #HOME');
});

test('code, numbers, colours and anchors are not tags', async () => {
  const source = '` #a` #123 #ff00aa C# a.org/#b [x](#c) \\#d\n\n```c\n#include\n```\n\n    #define';
  expect((await extract('a.md', source)).tags).toEqual([]);
});

test("Dendron's links have the label first, and its dates are epoch times", async () => {
  const front = "---\nid: x1\ndesc: ''\nupdated: 1709562699000\ncreated: 1709562600000\n---\n";
  const note = await extract('a.md', `${front}See [[the roof|home.roof]].`);
  expect([note.text.trim(), note.date]).toEqual(['See the roof.', 1709562600000]);
});

describe('Logseq', () => {
  test("the page's properties describe the note", async () => {
    const source =
      'title:: Roof\nalias:: [[Top, floor]], Slates\ntags:: house work, [[money]]\ndate:: [[Mar 4th, 2024]]';
    expect(await extract('a.md', `${source}\n\n- Text`)).toMatchObject({
      title: 'Roof',
      aliases: ['Top, floor', 'Slates'],
      tags: ['house work', 'money'],
      date: day(2024, 3, 4),
      text: '\n\n\n\n\nText',
    });
  });

  test("a block's bookkeeping goes, and its other values stay", async () => {
    const id = '634fb3ee-cef0-4081-9085-c002d3be4e75';
    const source = `- Read((${id}))\n  id:: ${id}\n  collapsed:: true\n  title:: Emma\n  author:: [[Austen]]\n  :LOGBOOK:\n  CLOCK: [2024-03-04]\n  :END:`;
    expect(await extract('a.md', source)).toMatchObject({
      title: null,
      text: 'Read\n\n\ntitle: Emma\nauthor: Austen',
    });
  });

  test('bullets indented under a heading are not code', async () => {
    const note = await extract('a.md', '## Usage\n\t- See [[Roof]]\n\t\t- **Now** #home\n## Next');
    expect(note).toMatchObject({ text: 'Usage\nSee Roof\nNow #home\nNext', tags: ['home'] });
  });
});
