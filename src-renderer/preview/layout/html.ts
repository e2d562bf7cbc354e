import type { Element, Root } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { defaultSchema, sanitize, type Schema } from 'hast-util-sanitize';
import { parseFragment } from 'parse5';
import { elementsOf } from './walk.ts';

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

/** Markup from a note, as a tree of harmless elements. */
export function htmlTree(html: string): Root {
  const tree = sanitize(fromParse5(parseFragment(html)), SCHEMA) as Root;
  // In the page, <mark> is a match and nothing else.
  for (const element of elementsOf(tree)) {
    if (element.tagName === 'mark')
      Object.assign(element, { tagName: 'span', properties: { dataAs: 'highlight' } });
  }
  return tree;
}

const BLOCKS = /^(p|div|li|h\d|t[dh]|d[td]|br|pre|blockquote)$/;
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

/** A whole page, as a program wrote it: there may be no space between the words of two blocks. */
export function pageTree(html: string): Root {
  const tree = htmlTree(html);
  for (const element of elementsOf(tree)) {
    if (BLOCKS.test(element.tagName)) element.children.push({ type: 'text', value: '\n' });
    if (element.tagName === 'table' && isForLayout(element)) unwrapTable(element);
    delete element.properties.dataLine;
  }
  return tree;
}
