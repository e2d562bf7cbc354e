import { strToU8, zipSync } from 'fflate';
import { seededRandom } from './random.ts';

/** A file's name, how many pieces the larger one has, and what makes it. */
type Shape = [name: string, count: number, make: (count: number) => string | Uint8Array];

function pieces(piece: (index: number) => string, before = '', after = ''): (count: number) => string {
  return (count) => before + Array.from({ length: count }, (_, index) => piece(index)).join('') + after;
}

function repeated(piece: string, before = '', after = ''): (count: number) => string {
  return pieces(() => piece, before, after);
}

/** Markup in no order, most of it never closed. The pieces are parted by ¦. */
function jumble(markup: string, before = ''): (count: number) => string {
  const choices = markup.split('¦');
  return (count) => {
    const random = seededRandom(1);
    return pieces(() => choices[Math.floor(random() * choices.length)], before)(count);
  };
}

function zipped(path: string, make: (count: number) => string, others: Record<string, string>): Shape[2] {
  return (count) => {
    const parts = Object.entries({ ...others, [path]: make(count) });
    return zipSync(Object.fromEntries(parts.map(([name, text]) => [name, strToU8(text)])), { level: 0 });
  };
}

const relation = (type: string, target: string): string =>
  `<Relationships><Relationship Id="r" Type="x/${type}" Target="${target}"/></Relationships>`;

const MARKDOWN = 'word ¦*¦**¦_¦`¦[¦]¦(¦)¦[[¦]]¦![¦<¦>¦<a ¦%%¦==¦#tag ¦key:: ¦|¦\\¦<!--¦{{¦^¦http://a';
const ORG = 'word ¦*¦/¦=¦~¦_¦+¦[[¦][¦]]¦[fn:¦@@¦<<¦{{{¦:¦ ¦DEADLINE: <';
const RST = 'word ¦*¦**¦`¦``¦_¦:role:¦<¦>¦|¦[¦]_¦\\¦ ';

// prettier-ignore
export const SHAPES: Shape[] = [
  ['journal with a tag an entry.md', 20_000, pieces((n) => `## Day ${n}\n\nWalked with [[P${n}]]. #tag${n}\n\n`)],
  ['tasks and fields.md', 20_000, pieces((n) => `- [ ] call [due:: 2024-03-04]\n  key${n}:: [a](http://a/${n})\n`)],
  ['one paragraph of links.md', 20_000, pieces((n) => `[a](n${n}.md) [[b]] \`c d\`\n`)],
  ['table.md', 20_000, repeated('| a | *b* |\n', '| h | h |\n|---|---|\n')],
  ['front matter keys.md', 20_000, pieces((n) => `key${n}: [a, ${n}]\n`, '---\n', '---\n')],
  ['broken front matter.md', 5000, pieces((n) => `key${n}: a: [\n`, '---\n', '---\n')],
  ['comments.md', 20_000, repeated('text %% a\n\nb %%\n\n')],
  ['nested quotes.md', 100_000, repeated('> - ', '', 'deep')],
  ['spaces.md', 200_000, repeated(' ', 'a:: *b* |', '\nc')],
  ['spaces in front matter.md', 200_000, repeated(' ', '---\ntags: a', 'b\nkey: [\n---\n')],
  ['unclosed HTML.md', 20_000, repeated('<div><a ')],
  ['jumbled line.md', 100_000, jumble(MARKDOWN)],
  ['jumbled lines.md', 100_000, jumble(`${MARKDOWN}¦\n¦\n\n¦\n- ¦\n\t- ¦\n> ¦\n# `)],
  ['distinct headline tags.org', 50_000, pieces((n) => `* TODO Entry :tag${n}:\n`)],
  ['drawers.org', 20_000, pieces((n) => `* Entry\n:PROPERTIES:\n:ID: ${n}\n:K${n}: v\n:END:\n[[id:${n}][x]]\n`)],
  ['spaces.org', 200_000, repeated(' ', '* a', ':b\n#+key: c')],
  ['jumbled line.org', 100_000, jumble(ORG)],
  ['jumbled lines.org', 100_000, jumble(`${ORG}¦\n¦\n* ¦\n- [ ] ¦\n#+TODO: ¦\n:PROPERTIES:\n¦\n|`)],
  ['sections.rst', 20_000, pieces((n) => `Part ${n}\n=========\n\n\`a <http://a/${n}>\`_::\n\n  code\n\n`)],
  ['fields.rst', 20_000, pieces((n) => `:key${n}: a\n  b\n`)],
  ['jumbled line.rst', 100_000, jumble(RST)],
  ['jumbled lines.rst', 100_000, jumble(`${RST}¦\n¦\n\n¦\n  ¦\n.. ¦\n.. note:: ¦::\n¦\n====\n`)],
  ['tasks and links.txt', 100_000, repeated('[ ] see [[a]] [[\n')],
  ['legacy encoding.txt', 100_000, (count) => Buffer.from('Müller wohnt in Köln.\n'.repeat(count), 'latin1')],
  ['rows.csv', 100_000, pieces((n) => `${n};"a, b";12,60\n`)],
  ['jumbled.csv', 100_000, jumble('a¦,¦;¦"¦""¦\n')],
  ['unclosed elements.html', 100_000, repeated('<div><font>word ')],
  ['unclosed elements on lines.html', 100_000, repeated('<div><font>word\n')],
  ['stray end tags.html', 100_000, repeated('<div><font></b></p>')],
  ['links.html', 50_000, pieces((n) => `<p><a href="http://a/${n}">a</a></p>\n`)],
  ['jumbled.html', 100_000, jumble('word ¦<p>¦</p>¦<table>¦<td>¦</tr>¦<b>¦</i>¦<li>¦<h1>¦<pre>¦&amp;¦<a href=x>¦\n')],
  ['cards.canvas', 10_000, pieces((n) => `{"x":0,"y":${n % 97},"text":"# A\\n[[b]] #t${n}"},`, '{"nodes":[', '{}]}')],
  ['cells.ipynb', 10_000, repeated('{"cell_type":"markdown","source":["*a*"]},', '{"cells":[', '{"cell_type":"raw"}]}')],
  ['paragraphs.rtf', 30_000, repeated("{\\b word} caf\\'e9\\par ", '{\\rtf1 ', '}')],
  ['jumbled.rtf', 100_000, jumble("word ¦{¦{¦}¦\\par ¦\\cell ¦\\footnote ¦\\u228?¦\\'e4", '{\\rtf1 ')],
  ['paragraphs.docx', 50_000, zipped('word/document.xml', repeated('<w:p><w:r><w:t>word</w:t></w:r></w:p>', '<w:document><w:body>', '</w:body></w:document>'), { '_rels/.rels': relation('officeDocument', 'word/document.xml') })],
  ['paragraphs.odt', 50_000, zipped('content.xml', repeated('<text:p>word</text:p>', '<office:body><office:text>', '</office:text></office:body>'), {})],
];
