import type { MarkdownIt, StateInline } from 'markdown-it';

export const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp|svg|hei[cf]|tiff?)$/i;

type Write = (state: StateInline, found: string[]) => void;

function push(
  state: StateInline,
  tag: string,
  attributes: Record<string, string | undefined>,
  text?: string,
): void {
  const token = state.push('dialect_open', tag, text === undefined ? 0 : 1);
  for (const [name, value] of Object.entries(attributes)) if (value) token.attrSet(name, value);
  if (text === undefined) return;
  state.push('text', '', 0).content = text;
  state.push('dialect_close', tag, -1);
}

const address = (name: string) => encodeURI(name.toWellFormed());

const wikilink: Write = (state, [, mark, written, alias]) => {
  const target = written.trim();
  if (mark === '!' && IMAGE.test(target)) {
    return push(state, 'img', {
      src: address(target),
      alt: /^\d+(x\d+)?$/.test(alias ?? '') ? `${target}|${alias}` : (alias ?? target),
    });
  }
  const label = alias || target.replace(/^#/, '').replaceAll('#', ' › ');
  push(
    state,
    'a',
    // Obsidian and Foam put the note first; Dendron puts it last.
    { 'data-wikilink': target, href: alias && address(alias), 'data-as': mark === '!' ? 'embed' : undefined },
    mark === '#' ? `#${label}` : label,
  );
};

const logseqBlock = (state: StateInline, id: string, kind: string) =>
  push(state, 'a', { 'data-wikilink': `#^${id}`, 'data-as': kind }, 'a block');

const highlight: Write = (state, [, inner]) => {
  state.push('html_inline', '', 0).content = `<mark>${state.md.renderInline(inner)}</mark>`;
};

/** By the character that starts them. */
const RULES: [starts: string, pattern: RegExp, write: Write][] = [
  ['[!#', /([!#]?)\[\[([^[\]|\n]+?)(?:\\?\|([^[\]\n]*))?\]\]/y, wikilink],
  [
    '#',
    /(?<!\S)#(\d*[\p{L}\p{Extended_Pictographic}_][\p{L}\p{M}\p{N}\p{Extended_Pictographic}_/-]*)/uy,
    (state, [text, name]) => push(state, 'a', { 'data-tag': name }, text),
  ],
  ['=', /==(?![\s=])([^\n]{1,2000}?)(?<![\s=])==/y, highlight],
  [
    '$',
    /\$\$([^$]{1,5000})\$\$/y,
    (state, [, tex]) => push(state, 'span', { 'data-as': 'display-maths' }, tex),
  ],

  // Logseq's own.
  [
    '[',
    /\[#([ABC])\](?![([])/y,
    (state, [, priority]) => push(state, 'span', { 'data-as': 'label' }, priority),
  ],
  [
    '!',
    /!\[([^[\]\n]*)\]\((\.\.\/assets\/[^\s()"]* [^()"\n]*)\)/y,
    (state, [, alt, name]) => push(state, 'img', { src: address(name), alt }),
  ],
  ['^', /\^\^(?![\s^])([^^\n]+)\^\^/y, highlight],
  [
    '[',
    /\[([^[\]\n]+)\]\(\[\[([^[\]\n]+)\]\]\)/y,
    (state, [, label, page]) => push(state, 'a', { 'data-wikilink': page }, label),
  ],
  [
    '[',
    /\[([^[\]\n]+)\]\({3}([\da-f-]{36})\){3}/y,
    (state, [, label, id]) => push(state, 'a', { 'data-wikilink': `#^${id}` }, label),
  ],
  ['{', /\{\{embed \[\[([^[\]\n]+)\]\] ?\}\}/y, (state, [text, page]) => wikilink(state, [text, '!', page])],
  ['{', /\{\{embed \(\(([\da-f-]{36})\)\) ?\}\}/y, (state, [, id]) => logseqBlock(state, id, 'embed')],
  ['{', /\{\{reference ([\da-f-]{36})\}\}/y, (state, [, id]) => logseqBlock(state, id, 'reference')],
  [
    '{',
    /\{\{(?:video|youtube|vimeo|tweet|twitter) (http[^\s}]+) ?\}\}/y,
    (state, [, href]) => push(state, 'a', { href }, href),
  ],
  ['{', /\{\{cloze ([^}\n]+)\}\}/y, highlight],
  [
    '{',
    /\{\{(?:query|function|namespace|cards|renderer)\b[^}\n]*\}\}/y,
    (state, [text]) => push(state, 'code', {}, text),
  ],
  ['{', /(?<=\))\{:(?:height|width) [^}\n]*\}/y, () => {}],
];

/** The parser does not stop at a round bracket, so a reference to a block is respelt as one that it does stop at. */
const BLOCK_REFERENCE = /(?<!\{\{embed |\]\()\(\(([\da-f]{8}-[\da-f-]{27})\)\)/g;

/** The inline markup that Obsidian and Logseq add to Markdown. */
export function dialects(parser: MarkdownIt): void {
  parser.core.ruler.before('inline', 'block_references', ({ tokens }) => {
    for (const token of tokens) {
      if (token.type === 'inline') token.content = token.content.replace(BLOCK_REFERENCE, '{{reference $1}}');
    }
  });
  parser.inline.ruler.after('text', 'dialects', (state, silent) => {
    for (const [starts, pattern, write] of RULES) {
      if (!starts.includes(state.src[state.pos])) continue;
      pattern.lastIndex = state.pos;
      const found = pattern.exec(state.src);
      if (!found || pattern.lastIndex > state.posMax) continue;
      state.pos += found[0].length;
      if (!silent) write(state, found);
      return true;
    }
    return false;
  });
}
