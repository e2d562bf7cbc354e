import type { Element, ElementContent, Root } from 'hast';
import { type Property, propertyText } from '../../../src-main/contract/note.ts';

const ROW = /^[^\t]+\t/;

function element(tagName: string, children: ElementContent[], properties = {}): Element {
  return { type: 'element', tagName, properties, children };
}

/** The line end keeps the words of one element apart from those of the next. */
function holding(tagName: string, text: string, properties = {}): Element {
  return element(tagName, [{ type: 'text', value: `${text}\n` }], properties);
}

export function propertyList(properties: Property[]): Element {
  const entries = properties.flatMap((property) => [
    holding('dt', property.key),
    holding('dd', propertyText(property)),
  ]);
  return element('dl', entries, { className: ['properties'], dataLine: 1 });
}

function table(lines: string[], firstLine: number): Element {
  const rows = lines.map((line, i) =>
    element(
      'tr',
      line.split('\t').map((cell) => holding('td', cell)),
      { dataLine: firstLine + i },
    ),
  );
  return element('table', [element('tbody', rows)]);
}

/** Text without markup, as paragraphs that keep their line breaks. With `tables`, tabs part cells. */
export function plainTree(text: string, firstLine: number, tables = false): Root {
  const lines = text.split('\n');
  const kindOf = (line: string) => (line === '' ? 'gap' : tables && ROW.test(line) ? 'row' : 'prose');
  const children: ElementContent[] = [];
  for (let first = 0, end = 1; first < lines.length; first = end++) {
    const kind = kindOf(lines[first]);
    while (end < lines.length && kindOf(lines[end]) === kind) end++;
    const run = lines.slice(first, end);
    const paragraph = run.join('\n');
    if (kind === 'row') children.push(table(run, firstLine + first));
    else if (paragraph.trim()) children.push(holding('p', paragraph, { dataLine: firstLine + first }));
  }
  return { type: 'root', children };
}
