import { describe, expect, test } from 'vitest';
import { extract } from './support.ts';

/** Each link as line:target, with a ! before an embed's target. */
async function linksOf(name: string, source: string) {
  const { links } = await extract(name, source);
  return links.map(({ target, line, embeds }) => `${line}:${embeds ? '!' : ''}${target}`);
}

async function tasksOf(name: string, source: string) {
  const { tasks, text } = await extract(name, source);
  return tasks.map(({ line, done }) => `${done ? 'done' : 'open'}: ${text.split('\n')[line - 1]}`);
}

describe('links', () => {
  test.each([
    ['md', '[[A]] [[B#Cost|b]]\n[[C#^a1]] [[C# basics]] [[#Here]]', ['1:A', '1:B', '2:C', '2:C# basics']],
    ['md', '![[a.png|200]] ![x](b%20c.png) <img src="d.png">', ['1:!a.png', '1:!b c.png', '1:!d.png']],
    [
      'md',
      '[a](../A%20B.md#x) [b](<C D.md>) [c](50% off.md) [d](#x)',
      ['1:../A B.md', '1:C D.md', '1:50% off.md'],
    ],
    ['md', 'One\n[a][ref]\n\n[ref]: A.md', ['2:A.md']],
    ['md', '#[[A b]] #tag [x]([[B]]) {{embed [[C]]}}', ['1:A b', '1:B', '1:!C']],
    ['md', '| h |\n|-|\n| [[A\\|a]] |', ['3:A']],
    ['md', '---\nby: "[[A|a]]"\nsee:\n- [[B]]\n---\nkey:: [[C]]', ['0:A', '0:B', '6:C']],
    ['md', '---\nid: x\ndesc: y\nupdated: 1\n---\n[[the roof|dendron://v/home.roof]]', ['6:home.roof']],
    ['md', '`[[A]]` %%[[B]]%% <!-- [[C]] -->\n\n```\n[[D]]\n```\n\n    [e](E.md)\n\nx %%\n\n[[F]]\n%%', []],
    [
      'org',
      '* [[file:a.org::*H][a]]\nx\n[[id:1-2][b]] [[./c.png]] /[[Page]]/',
      ['1:a.org', '3:id:1-2', '3:!./c.png', '3:Page'],
    ],
    ['org', '=[[A]]= [[*Heading]] [[elisp:x][x]]\n# [[B]]\n#+begin_src\n[[C]]\n#+end_src', []],
    ['rst', ':doc:`intro` and\n`b <b.pdf>`_\n\n.. image:: c.png', ['1:intro', '2:b.pdf', '4:!c.png']],
    ['txt', 'if [[ -f x ]] [[1, 2]]\nSee [[A]]', ['2:A']],
    [
      'html',
      '<a href="a.html?x=1">a</a>\n<img src="b.png" alt="b"><!-- <a href="c"> -->',
      ['1:a.html', '2:!b.png'],
    ],
    ['canvas', '{"nodes":[{"text":"x\\n[[A]]"},{"y":1,"file":"d/B.md"}]}', ['2:A', '4:!d/B.md']],
    [
      'ipynb',
      '{"cells":[{"cell_type":"code","source":"[[1]]"},{"cell_type":"markdown","source":"[a](A.md)"}]}',
      ['3:A.md'],
    ],
  ])('in .%s: %j', async (extension, source, links) =>
    expect(await linksOf(`a.${extension}`, source)).toEqual(links),
  );

  test.each([
    ['md', '[x](https://a.org/ü) [y](https://a.org/%C3%BC) <https://b.org> ![p](https://c.org/p.png)'],
    ['md', '[x]\n\n[x]: https://a.org/ü'],
    ['md', '<a class="x" href="https://a.org/ü">x</a>'],
    ['md', '---\nsource: "[x](https://a.org/ü)"\n---'],
    ['org', '[[https://a.org/ü][x]]'],
    ['rst', '`x <https://a.org/ü>`_'],
    ['rst', 'x_\n\n.. _x: https://a.org/ü'],
    ['html', '<a href="https://a.org/ü">x</a><a href="javascript:go()">y</a>'],
    ['canvas', '{"nodes":[{"url":"https://a.org/ü"}]}'],
  ])('the address behind a label in .%s: %j', async (extension, source) =>
    expect(await extract(`a.${extension}`, source)).toMatchObject({
      addresses: ['https://a.org/ü'],
      links: [],
    }),
  );
});

describe('tasks', () => {
  test('in Markdown', async () => {
    const source =
      '- [ ] a\n  1. [X] b\n- [-] c\n- [/] d\n- [ ] \n- [x](y)\n\n> * [ ] e\n\n```\n- [ ] f\n```';
    expect(await tasksOf('a.md', source)).toEqual(['open: a', 'done: b', 'open: d', 'open: e']);
  });

  test('in Logseq', async () =>
    expect(await tasksOf('a.md', '- LATER a\n\t- DONE b\n- CANCELED c\n- TODOS d\n- Now e')).toEqual([
      'open: LATER a',
      'done: DONE b',
    ]));

  test("in Org, with the file's own keywords", async () => {
    const source = '* TODO a\n* CALL b\n** PAID c\n* CANCELLED d\n- [ ] e\n- [X] f\n* SENT g';
    const keywords = '\n#+TODO: CALL(c) | PAID(p!) CANCELLED\n#+SEQ_TODO: DRAFT SENT';
    expect(await tasksOf('a.org', source + keywords)).toEqual([
      'open: TODO a',
      'open: CALL b',
      'done: PAID c',
      'open: e',
      'done: f',
      'done: SENT g',
    ]);
  });

  test('in text, HTML and a canvas', async () => {
    expect(await tasksOf('a.txt', 'x\n[ ] a\n- [x] b')).toEqual(['open: [ ] a', 'done: - [x] b']);
    const html = '<li><input type="checkbox" checked> a\n<li><en-todo checked="false"/>b';
    expect(await tasksOf('a.html', html)).toEqual(['done: a', 'open: b']);
    const canvas = '{"nodes":[{"text":"x"},{"text":"\\n\\n- [ ] a"}]}';
    expect(await tasksOf('a.canvas', canvas)).toEqual(['open: a']);
  });
});
