import type { Element, Root } from 'hast';
import { childrenOf, textOf } from './walk.ts';

const LINE_LIKE = /^(p|h\d|tr|pre|li|dt|div|blockquote)$/;

/** Numbers are left out, because a sheet shows them in another form than the index holds. */
const keyOf = (text: string) => text.slice(0, 400).replace(/\P{L}/gu, '').slice(0, 24).toLowerCase();

/**
 * A hit counts the lines of the indexed text, and a document that is laid out from its file has no such lines.
 * So each of its blocks takes the next line that starts with the same letters.
 */
export function alignLines(tree: Root, indexed: string): Root {
  const waiting = new Map<string, number[]>();
  const lines = indexed.split('\n');
  for (let at = lines.length - 1; at >= 0; at--) {
    if (!lines[at].trim()) continue;
    const key = keyOf(lines[at]);
    if (!waiting.get(key)?.push(at + 1)) waiting.set(key, [at + 1]);
  }

  function visit(element: Element): void {
    const inner = childrenOf(element);
    const isRow = element.tagName === 'tr';
    const holdsBlocks = inner.some(({ tagName }) => /^(p|h\d|table|pre|div|blockquote)$/.test(tagName));
    delete element.properties.dataLine;
    if (isRow || (LINE_LIKE.test(element.tagName) && !holdsBlocks)) {
      const text = textOf(element).trim();
      const [firstLine] = text.split('\n', 1);
      if (text)
        element.properties.dataLine = waiting.get(keyOf(text))?.pop() ?? waiting.get(keyOf(firstLine))?.pop();
    }
    if (!isRow) inner.forEach(visit);
  }
  childrenOf(tree).forEach(visit);
  return tree;
}
