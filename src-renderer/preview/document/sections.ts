import type { Element, ElementContent, Nodes, Root } from 'hast';
import { anchorKey } from './anchors.ts';

/** A screenful or two of a note. Only the sections near the view are in the page. */
export interface Section {
  /** Its tree, as JSON: a string crosses from the worker far faster, and is parsed only when shown. */
  tree: string;
  text: string;
  /** The source line of each block, and where the block starts in `text`. */
  blocks: { line: number; offset: number }[];
}

export interface LaidOut {
  sections: Section[];
  /** The line of each heading and footnote, by its anchor key. */
  anchors: Map<string, number>;
  lastLine: number;
}

const SECTION_CHARACTERS = 5000;
/** A list, table or paragraph is cut only past this length, because the cut can show. */
const LONGEST_BLOCK = 16_000;

export function textOf(node: Nodes): string {
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(textOf).join('') : '';
}

export function* elementsOf(node: Root | Element): Generator<Element> {
  for (const child of node.children) {
    if (child.type !== 'element') continue;
    yield child;
    yield* elementsOf(child);
  }
}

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
    const properties = index === 0 ? node.properties : { start: node.tagName === 'ol' ? start : undefined };
    start += children.filter((child) => child.type === 'element').length;
    return { ...node, properties, children };
  });
}

function describe(
  children: ElementContent[],
  previous: Section | undefined,
  anchors: Map<string, number>,
): Section {
  const blocks: Section['blocks'] = [];
  let text = '';
  const before = previous?.blocks.at(-1);
  const carried = before ? before.line + lineEnds(previous!.text.slice(before.offset)) : 1;

  function visit(node: ElementContent): void {
    if (node.type === 'text') text += node.value;
    if (node.type !== 'element') return;
    const { dataLine, id } = node.properties;
    const own = blocks.length;
    if (Number(dataLine) > 0) blocks.push({ line: Number(dataLine), offset: text.length });
    node.children.forEach(visit);
    const key = anchorKey(/^h\d$/.test(node.tagName) ? textOf(node) : String(id ?? ''));
    if (key && !anchors.has(key)) anchors.set(key, (blocks[own] ?? blocks.at(-1))?.line ?? carried);
    // A note must not be able to take the name of a part of the window.
    delete node.properties.id;
  }
  children.forEach(visit);

  // The rest of a block that was cut carries on from the section before.
  if (blocks.length === 0 || (before && text.slice(0, blocks[0].offset).trim())) {
    blocks.unshift({ line: carried, offset: 0 });
  }
  return { tree: JSON.stringify({ type: 'root', children }), text, blocks };
}

export function toSections(tree: Root, lastLine: number): LaidOut {
  const sections: Section[] = [];
  const anchors = new Map<string, number>();
  for (const children of gather(tree.children as ElementContent[])) {
    sections.push(describe(children, sections.at(-1), anchors));
  }
  return { sections, anchors, lastLine };
}
