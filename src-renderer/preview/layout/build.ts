import type { Element, ElementContent, Root } from 'hast';
import { h } from 'hastscript';

export type Content = ElementContent | string;

export const root = (children: ElementContent[]): Root => ({ type: 'root', children });

/** The closing line end keeps the words of one block apart from those of the next. */
export function block(
  tagName: string,
  line: number | undefined,
  ...children: (Content | Content[])[]
): Element {
  return h(tagName, { dataLine: line }, children.flat(), '\n');
}

/** Says what an element is to a reader, for the style sheet and for the components that stand in for it. */
export function as(kind: string, element: Element): Element {
  element.properties.dataAs = kind;
  return element;
}

export function heading(
  level: number,
  line: number | undefined,
  ...children: (Content | Content[])[]
): Element {
  return block(`h${Math.min(level, 6)}`, line, ...children);
}

export function codeBlock(code: string, language = '', line?: number): Element {
  const className = language ? [`language-${language.toLowerCase()}`] : undefined;
  return h('pre', h('code', { className, dataLine: line }, `${code.trimEnd()}\n`));
}

export function maths(tex: string, display: boolean): Element {
  return as(display ? 'display-maths' : 'maths', h('span', tex));
}

export function taskBox(done: boolean): Element {
  return h('input', { checked: done });
}

export function tag(name: string): Element {
  return h('a', { dataTag: name }, `#${name}`);
}

/** With a `fold` of + or -, it can be folded, and starts open or shut. Without a title, its kind is the title. */
export function callout(kind: string, title: Content[], body: ElementContent[], fold = ''): Element {
  const dataKind = kind.toLowerCase();
  const label = title.length > 0 ? title : [dataKind.replace(/^./, (letter) => letter.toUpperCase())];
  const head = as('callout-title', h(fold ? 'summary' : 'p', h('svg', { dataKind }), h('span', label), '\n'));
  return as('callout', h(fold ? 'details' : 'div', { dataKind, open: fold === '+' }, head, body));
}

export function propertyList(entries: [key: string, value: Content[]][], line?: number): Element {
  const rows = entries.flatMap(([key, value]) => [
    block('dt', undefined, key),
    block('dd', undefined, value),
  ]);
  return as('properties', h('dl', { dataLine: line }, rows));
}

/** The source line of each row comes first. */
export function table(rows: [line: number | undefined, cells: Content[][]][], headRows: number): Element {
  const made = rows.map(([line, cells], at) =>
    h(
      'tr',
      { dataLine: line },
      cells.map((cell) => block(at < headRows ? 'th' : 'td', undefined, cell)),
    ),
  );
  return h('table', h('tbody', made));
}

export type InlineRule = [pattern: RegExp, make: (found: string[]) => Content | Content[]];

/** Reads inline markup. At each place the first rule that fits wins. Patterns may not refer to their own groups. */
export function inlineReader(rules: InlineRule[]): (text: string) => Content[] {
  const any = new RegExp(rules.map(([{ source }]) => `(${source})`).join('|'), 'gu');
  const groups = rules.map(([{ source }]) => new RegExp(`|${source}`, 'u').exec('')!.length);
  return (text) => {
    const pieces: Content[] = [];
    let done = 0;
    for (const found of text.matchAll(any)) {
      let rule = 0;
      let first = 1;
      while (found[first] === undefined) first += groups[rule++];
      pieces.push(text.slice(done, found.index), ...[rules[rule][1](found.slice(first))].flat());
      done = found.index + found[0].length;
    }
    return [...pieces, text.slice(done)].filter(Boolean);
  };
}

export const WEB_ADDRESS: InlineRule = [
  /\bhttps?:\/\/[^\s<>"]*[^\s<>".,;:!?')\]]/,
  ([href]) => h('a', { href }, href),
];
