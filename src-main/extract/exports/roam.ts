import * as v from 'valibot';
import { type Opened, type Part, shortHash } from '../containers/part.ts';
import { readDate } from '../dates.ts';
import { itemsOf, List, Time, Words } from './fields.ts';
import { markdownPart } from './markdown-part.ts';

const Block = v.object({ string: Words, uid: Words, heading: Time, children: List });
const Page = v.object({
  title: v.string(),
  uid: Words,
  'create-time': Time,
  'edit-time': Time,
  children: List,
});
type Block = v.InferOutput<typeof Block> & { depth: number };
type Page = v.InferOutput<typeof Page>;

const DAILY_PAGE = /^[A-Z][a-z]+ \d\d?(?:st|nd|rd|th), \d{4}$/;
const REFERENCE = /\(\(([\w-]{9,40})\)\)/g;
const COMMAND = /\{\{\[{0,2}([\w/ -]{1,40})\]{0,2}(?::\s*([^{}]{0,2000}))?\}\}/g;
/** Markdown nests lists only so far. */
const DEEPEST_INDENT = 8;
const LONGEST_QUOTE = 500;

export function isRoam(head: string): boolean {
  const has = (key: string): boolean => head.includes(`"${key}"`);
  return (
    /^\s*\[\s*\{/.test(head) &&
    (has('edit-time') || has('create-time') || ['title', 'children', 'string', 'uid'].every(has))
  );
}

/** In reading order. An outline may be deeper than the call stack. */
function blocksOf(page: Page): Block[] {
  const childrenOf = (list: unknown, depth: number): Block[] =>
    itemsOf(Block, list)
      .map((block) => ({ ...block, depth }))
      .reverse();
  const blocks: Block[] = [];
  const waiting = childrenOf(page.children, 0);
  for (let block; (block = waiting.pop());) {
    blocks.push(block);
    for (const child of childrenOf(block.children, block.depth + 1)) waiting.push(child);
  }
  return blocks;
}

/** Roam's own markup as Markdown. A reference to a block shows that block's words, as it does in Roam. */
function proseOf(text: string, textByUid: Map<string, string>): string {
  return text
    .replace(/\]\(\(\([\w-]{9,40}\)\)\)/g, ']()')
    .replace(REFERENCE, (_, uid: string) =>
      (textByUid.get(uid) ?? '')
        .slice(0, LONGEST_QUOTE)
        .replace(REFERENCE, '')
        .replace(/\{\{\[\[(?:TODO|DONE)\]\]\}\}/, ''),
    )
    .replace(COMMAND, (_, command: string, argument = '') =>
      command === 'TODO' ? '[ ]' : command === 'DONE' ? '[x]' : argument,
    )
    .replace(/(\^\^|__)(.{1,500}?)\1/g, '*$2*');
}

function markdownOf(block: string, textByUid: Map<string, string>): string {
  return block
    .split(/(```[^]*?```|`[^`]*`)/)
    .map((piece, index) =>
      index % 2 === 0 ? proseOf(piece, textByUid) : piece.replace(/(?<=\S)```$/, '\n```'),
    )
    .join('');
}

function pagePart(page: Page, blocks: Block[], textByUid: Map<string, string>): Part {
  const lines = blocks.map(({ string, heading, depth }) => {
    const indent = '  '.repeat(Math.min(depth, DEEPEST_INDENT));
    const mark = heading && heading > 0 ? `${'#'.repeat(Math.min(heading + 1, 6))} ` : '';
    return `${indent}- ${mark}${markdownOf(string, textByUid).replaceAll('\n', `\n${indent}  `)}`;
  });
  const day = DAILY_PAGE.test(page.title) ? readDate(page.title) : null;
  const time = page['create-time'] ?? page['edit-time'];
  const created = typeof day === 'number' ? page.title : time ? new Date(time) : null;
  return markdownPart(page.uid || shortHash(page.title), {
    fields: { title: page.title, created },
    body: lines.join('\n'),
  });
}

export function openRoam(json: unknown): Opened {
  // Roam makes an empty page for every link and tag.
  const pages = itemsOf(Page, json)
    .map((page) => ({ page, blocks: blocksOf(page) }))
    .filter(({ blocks }) => blocks.length > 0);
  const textByUid = new Map(
    pages.flatMap(({ blocks }) => blocks.map(({ uid, string }) => [uid, string] as const)),
  );
  return { note: null, parts: pages.values().map(({ page, blocks }) => pagePart(page, blocks, textByUid)) };
}
