import type { Element, ElementContent, Root } from 'hast';
import { h } from 'hastscript';
import type { NoteAddress } from '../../../src-main/contract/note.ts';
import type { Preview } from '../../../src-main/contract/reading.ts';
import { noteKey } from '../../shared/notes.ts';
import { anchorKey, splitTarget } from './anchors.ts';
import { as, root } from './build.ts';
import { childrenOf, elementsOf, textOf } from './walk.ts';

/** Past these an embed stays a link. */
const MOST = { depth: 4, embeds: 100, characters: 500_000 };

export interface Sources {
  /** The note that a link in `from` leads to. */
  linked(from: NoteAddress, target: string): Promise<Preview | null>;
  /** Null for a format that cannot be shown inside another. */
  treeOf(note: Preview): Promise<Root | null>;
}

const levelOf = (node: ElementContent) =>
  Number(node.type === 'element' && /^h(\d)$/.exec(node.tagName)?.[1]) || 7;

/** A heading with all that is under it, or the block with that id. */
function excerpt(tree: Root, anchor: string): ElementContent[] | null {
  const key = anchorKey(anchor);
  for (const parent of [tree, ...elementsOf(tree)]) {
    const found = childrenOf(parent).find(
      (child) =>
        anchorKey(
          levelOf(child) < 7 && key[0] !== '^' ? textOf(child) : String(child.properties.id ?? ''),
        ) === key,
    );
    if (!found) continue;
    if (key[0] === '^') return [found.tagName === 'li' ? h('ul', found) : found];
    const after = parent.children.slice(parent.children.indexOf(found) + 1) as ElementContent[];
    const end = after.findIndex((node) => levelOf(node) <= levelOf(found));
    return [found, ...(end < 0 ? after : after.slice(0, end))];
  }
  return null;
}

function firstLineOf(nodes: ElementContent[]): string {
  return textOf(root(nodes)).trim().split('\n', 1)[0];
}

/** Puts what each embed names in its place. Returns whether the note has any. */
export async function fillEmbeds(
  tree: Root,
  note: NoteAddress,
  { linked, treeOf }: Sources,
): Promise<boolean> {
  const left = { ...MOST };

  async function fill(link: Element, from: NoteAddress, around: string[]): Promise<void> {
    const { dataWikilink, href, dataAs } = link.properties;
    const target = String(dataWikilink ?? decodeURIComponent(String(href)));
    const source = await linked(from, target);
    if (!source || (left.characters -= source.text.length) < 0) return;
    const { anchor } = splitTarget(target);
    const key = `${noteKey(source)}#${anchor ?? ''}`;
    const whole = !around.includes(key) && (await treeOf(source));
    if (!whole) return;
    const body = (whole.children as ElementContent[]).filter(
      (node) => node.type !== 'element' || node.properties.dataAs !== 'properties',
    );
    const content = anchor ? excerpt(whole, anchor) : body;
    if (!content) return;
    if (dataAs === 'reference') return void (link.children = [{ type: 'text', value: firstLineOf(content) }]);

    await fillAll(root(content), source, [...around, key]);
    const dataFrom = JSON.stringify({ path: source.path, part: source.part });
    const title = as('embed-title', h('a', { dataWikilink: target }, source.title, '\n'));
    Object.assign(link, as('embedded', h('div', title, h('aside', { dataFrom }, content))));
  }

  async function fillAll(within: Root, from: NoteAddress, around: string[]): Promise<void> {
    for (const link of elementsOf(within)) {
      if (!/^(embed|reference)$/.test(String(link.properties.dataAs))) continue;
      // One that cannot be filled stays a link, which shows whether it leads anywhere.
      if (left.embeds-- > 0 && around.length <= MOST.depth) await fill(link, from, around).catch(() => {});
    }
  }

  await fillAll(tree, note, [`${noteKey(note)}#`]);
  return left.embeds < MOST.embeds;
}
