import type { Element, ElementContent, Root } from 'hast';
import { anchorKey } from './anchors.ts';
import { textOf } from './walk.ts';

export interface Block {
  /** The line of the note on which it starts, or 0 if that is not known. */
  line: number;
  /** Where it starts in its section's text. */
  offset: number;
}

/** A screenful or two of a note. Only the sections near the view are in the page. */
export interface Section {
  /** Its tree, as JSON: a string crosses from the worker far faster, and is parsed only when shown. */
  tree: string;
  text: string;
  /** Each block's element has its place in this list as `data-block`. */
  blocks: Block[];
}

export interface BlockAddress {
  part: number;
  at: number;
}

export interface OutlineEntry {
  level: number;
  title: string;
  line: number;
  anchor: string;
}

export interface LaidOut {
  sections: Section[];
  /** Headings, footnotes and blocks with an id, by their anchor keys. */
  anchors: Map<string, BlockAddress>;
  outline: OutlineEntry[];
}

const SECTION_CHARACTERS = 5000;
/** A list, table or paragraph is cut only past this length, because the cut can show. */
const LONGEST_BLOCK = 16_000;

const lineEnds = (text: string) => text.split('\n').length - 1;

function gather(nodes: ElementContent[]): ElementContent[][] {
  const groups: ElementContent[][] = [];
  let size = Infinity;
  for (const node of nodes.flatMap(cut)) {
    if (size >= SECTION_CHARACTERS) {
      groups.push([]);
      size = 0;
    }
    groups.at(-1)!.push(node);
    size += textOf(node).length;
  }
  return groups;
}

/** Cuts an overlong node into several of its kind: at line ends if it has them, else at spaces. */
function cut(node: ElementContent): ElementContent[] {
  if (textOf(node).length <= LONGEST_BLOCK) return [node];
  if (node.type === 'text') {
    return node.value
      .match(/[^]{1,5000}(?:\n|$)|[^]{1,5000}\s|[^]{1,5000}/gu)!
      .map((value) => ({ type: 'text', value }));
  }
  if (node.type !== 'element') return [node];
  let start = Number(node.properties.start ?? 1);
  return gather(node.children).map((children, index) => {
    const carried = { dataLine: undefined, id: undefined, start: node.tagName === 'ol' ? start : undefined };
    start += children.filter((child) => child.type === 'element').length;
    if (index === 0) return { ...node, children };
    const tagName = node.tagName === 'details' ? 'div' : node.tagName;
    return { ...node, tagName, properties: { ...node.properties, ...carried }, children };
  });
}

/** A heading's own words, without a task's state or tags. */
function titleOf({ children }: Element): string {
  const words = children.filter(
    (child) => child.type !== 'element' || !(child.properties.dataAs === 'label' || child.properties.dataTag),
  );
  return words.map(textOf).join('').trim();
}

function addSection(children: ElementContent[], { sections, anchors, outline }: LaidOut): void {
  const previous = sections.at(-1);
  const before = previous?.blocks.at(-1);
  // The first block is the rest of one that was cut, and is empty if none was.
  const carried = before?.line ? before.line + lineEnds(previous!.text.slice(before.offset)) : 0;
  const blocks: Block[] = [{ line: 0, offset: 0 }];
  let text = '';

  function visit(node: ElementContent, embedded: boolean): void {
    if (node.type === 'text') text += node.value;
    if (node.type !== 'element') return;
    const { dataLine, id, name, dataFrom, ...properties } = node.properties;
    // A note must not be able to take the name of a part of the window.
    node.properties = { ...properties, dataFrom };
    const level = Number(/^h(\d)$/.exec(node.tagName)?.[1]);
    if (!embedded && (level || dataLine || id || name)) {
      const address = { part: sections.length, at: blocks.length };
      const line = Number(dataLine) || 0;
      const title = level ? titleOf(node) : '';
      const keys = [title, id, name].map((anchor) => anchorKey(String(anchor ?? '')));
      // Two headings may have the same words, so the outline names each by its number.
      if (title) keys.push(`§${outline.length}`);
      if (title) outline.push({ level, title, line, anchor: keys.at(-1)! });
      for (const key of keys) if (key && !anchors.has(key)) anchors.set(key, address);
      node.properties.dataBlock = blocks.push({ line, offset: text.length }) - 1;
    }
    for (const child of node.children) visit(child, embedded || dataFrom !== undefined);
  }
  for (const child of children) visit(child, false);

  if (text.slice(0, blocks[1]?.offset).trim()) blocks[0].line = carried;
  sections.push({ tree: JSON.stringify({ type: 'root', children }), text, blocks });
}

export function toSections(tree: Root): LaidOut {
  const laidOut: LaidOut = { sections: [], anchors: new Map(), outline: [] };
  for (const children of gather(tree.children as ElementContent[])) addSection(children, laidOut);
  return laidOut;
}
