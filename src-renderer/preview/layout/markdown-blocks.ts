import type { Element, ElementContent, Root, Text } from 'hast';
import { IMAGE } from './markdown-inline.ts';
import { callout, taskBox } from './build.ts';
import { childrenOf, elementsOf, textOf } from './walk.ts';

const CALLOUT = /^\[!([\w-]+)(?:\|[^\]]*)?\]([+-]?)[ \t]*/;
const TASK = /^\[(.)\][ \t]/u;
const BLOCK_ID = /(?:^|\s)(\^[A-Za-z\d-]+)\s*$/;
const SIZE = /(?:^|\|)(\d+)(?:x\d+)?$/;

const isBlank = (node: ElementContent) => node.type === 'text' && !node.value.trim();

/** The element that holds a list item's or a quote's first words, and those words. */
function opening(element: Element): [Element, Text] | [] {
  const first = element.children.find((child) => !isBlank(child));
  if (first?.type === 'text') return [element, first];
  return first?.type === 'element' && first.tagName === 'p' ? opening(first) : [];
}

function markTask(item: Element): void {
  const [holder, text] = opening(item);
  const state = text && TASK.exec(text.value);
  if (!state) return;
  text.value = text.value.slice(state[0].length);
  holder!.children.unshift(taskBox(state[1] !== ' '));
}

function markCallout(quote: Element): void {
  const [paragraph, text] = opening(quote);
  const head = text && CALLOUT.exec(text.value);
  if (!head || paragraph === quote) return;
  text.value = text.value.slice(head[0].length);
  const { children, properties } = paragraph!;
  const lineEnd = children.findIndex((child) => child.type === 'element' && child.tagName === 'br');
  const title = children.splice(0, lineEnd < 0 ? children.length : lineEnd);
  children.shift();
  const { dataLine } = quote.properties;
  properties.dataLine = Number(dataLine) + 1;
  const body = quote.children.filter((child) => child !== paragraph || children.length > 0);
  Object.assign(quote, callout(head[1], title.every(isBlank) ? [] : title, body, head[2]));
  quote.properties.dataLine = dataLine;
}

/** A block's id ends its text, or stands alone after a table, list or quote. */
function hideBlockIds(parent: Root | Element): void {
  childrenOf(parent).forEach((element, at, siblings) => {
    if (!/^(p|li|h\d)$/.test(element.tagName)) return;
    const last = element.children.findLast(
      (child) => !isBlank(child) && !(child.type === 'element' && /^[ou]l$/.test(child.tagName)),
    );
    const id = last?.type === 'text' && BLOCK_ID.exec(last.value);
    if (!id) return;
    const standsAlone = at > 0 && element.tagName === 'p' && textOf(element).trim() === id[1];
    last.value = last.value.slice(0, id.index);
    (standsAlone ? siblings[at - 1] : element).properties.id = id[1];
    if (standsAlone) parent.children.splice(parent.children.indexOf(element), 1);
  });
}

/** Obsidian takes a picture's width from the end of its label, and embeds a note that is given as a picture. */
function sizePicture(picture: Element): void {
  const { alt = '', src = '' } = picture.properties as Record<string, string>;
  const size = SIZE.exec(alt);
  if (size) Object.assign(picture.properties, { width: size[1], alt: alt.slice(0, size.index) });
  if (IMAGE.test(src) || !/^[^:]+\.(md|pdf)(#|$)/i.test(src)) return;
  const children = [{ type: 'text', value: alt || src }];
  Object.assign(picture, { tagName: 'a', properties: { href: src, dataAs: 'embed' }, children });
}

/** Reads what Obsidian and Logseq write into Markdown's blocks. `ids` are of list items, by their lines. */
export function markBlocks(tree: Root, ids: Map<number, string>): void {
  hideBlockIds(tree);
  for (const element of elementsOf(tree)) {
    hideBlockIds(element);
    if (element.tagName === 'blockquote') markCallout(element);
    if (element.tagName === 'img') sizePicture(element);
    if (element.tagName !== 'li') continue;
    markTask(element);
    const id = ids.get(Number(element.properties.dataLine));
    if (id) element.properties.id = `^${id}`;
  }
}
