import type { Element, ElementContent, Root } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { defaultSchema, sanitize, type Schema } from 'hast-util-sanitize';
import { h } from 'hastscript';
import { parseFragment } from 'parse5';
import { codeBlock, taskBox } from './build.ts';
import { elementsOf, textOf } from './walk.ts';

export const TAGS = [
  ...defaultSchema.tagNames!.filter((tag) => tag !== 'source'),
  ...'u small figure figcaption mark abbr cite caption'.split(' '),
];

/** GitHub's list of harmless HTML, with the attributes that the preview adds. */
const SCHEMA: Schema = {
  ...defaultSchema,
  tagNames: TAGS,
  strip: ['script', 'style', 'title', 'template', 'noscript', 'svg', 'select', 'textarea', 'iframe'],
  clobber: [],
  attributes: {
    '*': ['dataLine', 'id', 'title', 'lang', 'align', 'colSpan', 'rowSpan', 'start', 'open'],
    a: ['href', 'name', 'dataWikilink', 'dataTag', ['dataAs', 'embed', 'reference']],
    span: [['dataAs', 'maths', 'display-maths', 'property', 'label']],
    img: ['src', 'alt', 'width'],
    code: [['className', /^language-/]],
    input: ['checked'],
  },
  // Neither becomes an address in the page: the components for links and images decide what each may do.
  protocols: {},
};

/** Mail programs and Evernote say in styles what others say in tags. */
const STYLED: [style: RegExp, tagName: string][] = [
  [/font-weight: ?(bold|[6-9]00)/, 'strong'],
  [/font-style: ?italic/, 'em'],
  [/text-decoration(-line)?: ?line-through/, 'del'],
  [/-en-highlight|-evernote-highlight/, 'mark'],
];

/** No style reaches the page, so what one means is kept as an element. */
function readStyle(element: Element): void {
  const { style } = element.properties;
  if (typeof style !== 'string') return;
  const done = /-en-checked: ?(\w+)/.exec(style)?.[1];
  if (done) element.children.unshift(taskBox(done === 'true'));
  if (/-en-codeblock: ?true/.test(style))
    Object.assign(element, codeBlock(element.children.map(textOf).join('\n')));
  if (element.tagName !== 'span') return;
  for (const [pattern, tagName] of STYLED) {
    if (pattern.test(style)) element.children = [h(tagName, element.children)];
  }
}

/** Markup from a note, as a tree of harmless elements. */
export function htmlTree(html: string): Root {
  const written = fromParse5(parseFragment(html)) as Root;
  elementsOf(written).forEach(readStyle);
  const tree = sanitize(written, SCHEMA) as Root;
  // In the page, <mark> is a match and nothing else.
  for (const element of elementsOf(tree)) {
    if (element.tagName === 'mark')
      Object.assign(element, { tagName: 'span', properties: { dataAs: 'highlight' } });
  }
  return tree;
}

const BLOCKS = /^(p|div|li|h\d|t[dh]|d[td]|blockquote)$/;
const TABLE_PARTS = /^(table|thead|tbody|tfoot|tr|td|th)$/;

/** Pages and mail arrange themselves with tables, which in a narrow pane would only scroll sideways. */
function isForLayout(table: Element): boolean {
  const inside = elementsOf(table).map(({ tagName }) => tagName);
  const count = (name: string) => inside.filter((tagName) => tagName === name).length;
  return inside.includes('table') || (!inside.includes('th') && count('td') <= count('tr'));
}

function unwrapTable(element: Element): void {
  element.tagName = 'div';
  for (const child of element.children) {
    if (child.type === 'element' && child.tagName !== 'table' && TABLE_PARTS.test(child.tagName))
      unwrapTable(child);
  }
}

const LINE_END: ElementContent = { type: 'text', value: '\n' };

function spacedAtBreaks(nodes: ElementContent[]): ElementContent[] {
  return nodes.flatMap<ElementContent>((node) =>
    node.type === 'element' && /^(br|pre)$/.test(node.tagName) ? [node, LINE_END] : node,
  );
}

/** A whole page, as a program wrote it: there may be no space between the words of two blocks. */
export function pageTree(html: string): Root {
  const tree = htmlTree(html);
  tree.children = spacedAtBreaks(tree.children as ElementContent[]);
  for (const element of elementsOf(tree)) {
    if (element.tagName !== 'pre') element.children = spacedAtBreaks(element.children);
    if (BLOCKS.test(element.tagName)) element.children.push(LINE_END);
    if (element.tagName === 'table' && isForLayout(element)) unwrapTable(element);
    delete element.properties.dataLine;
  }
  return tree;
}
