import { h } from 'hastscript';
import { anchorKey } from './anchors.ts';
import { IMAGE } from './markdown-inline.ts';
import { as, type Content, inlineReader, type InlineRule, maths, WEB_ADDRESS } from './build.ts';

/** Text between two of these marks, on at most two lines, and at the edges of words. */
function between(mark: string): RegExp {
  const inner = String.raw`(\S|\S[^\n]{0,500}?(?:\n[^\n]{0,500}?)??\S)`;
  return new RegExp(String.raw`(?<![^\s({'"-])[${mark}]${inner}[${mark}](?![^\s.,;:!?'")}\[-])`);
}

/** Reads the markup inside Org's paragraphs. `targets` are the anchor keys of the note's own headings. */
export function orgInline(targets: Set<string>): (text: string) => Content[] {
  function link([, written, label]: string[]): Content {
    const target = written.replace(/^file:(?!\/\/)/, '').replace(/(^|::)[*#]|::/, '#');
    if (!label && IMAGE.test(target)) return h('img', { src: target, alt: '' });
    const text = label ? read(label) : target.replace(/^#/, '');
    if (/^[a-z][a-z+-]+:\S/i.test(target) && !target.startsWith('id:')) return h('a', { href: target }, text);
    return h(
      'a',
      { dataWikilink: targets.has(anchorKey(target)) ? target.replace(/^#?/, '#') : target },
      text,
    );
  }
  const styled = (mark: string, tagName: string): InlineRule => [
    between(mark),
    ([, text]) => h(tagName, read(text)),
  ];
  const verbatim = (mark: string): InlineRule => [between(mark), ([, text]) => h('code', text)];

  const read: (text: string) => Content[] = inlineReader([
    [/\[\[([^[\]]+)\](?:\[([^[\]]+)\])?\]/, link],
    [/\[(fn:([\w-]+))\]/, ([, id, name]) => h('sup', h('a', { dataWikilink: `#${id}` }, `[${name}]`))],
    [/\[fn:[\w-]*:([^\]]+)\]/, ([, text]) => [' (', ...read(text), ')']],
    [/<<([^<>\n]+)>>/, ([, id]) => h('span', { id })],
    [
      /\\\(([^]{1,2000}?)\\\)|(?<![\w$])\$([^\s$](?:[^$\n]*[^\s$])?)\$(?![\w$])/,
      ([, a, b]) => maths(a ?? b, false),
    ],
    [/\\\[([^]{1,5000}?)\\\]|\$\$([^$]+)\$\$/, ([, a, b]) => maths(a ?? b, true)],
    [/\\\\ *(?=\n|$)/, () => h('br')],
    [/@@\w+:[^\n]*?@@/, () => []],
    [/\[#([A-Z])\]/, ([, priority]) => as('label', h('span', priority))],
    WEB_ADDRESS,
    verbatim('='),
    verbatim('~'),
    styled('*', 'strong'),
    styled('/', 'em'),
    styled('_', 'u'),
    styled('+', 'del'),
  ]);
  return read;
}
