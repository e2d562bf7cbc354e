import type { BlockAddress, Section } from '../layout/sections.ts';
import type { Opening } from '../matches.ts';
import { scrollerOf } from '../scrolling.ts';

/** A block that was at the top of the view, in terms that outlast an edit. */
export interface Spot {
  line: number;
  /** How its text begins. */
  words: string;
  /** How far below the top of the view it was. */
  top: number;
}

const SPOT_CHARACTERS = 60;

/** The last block that starts at or before the line. Footnotes move to the end, so the lines are not in order. */
export function blockAtLine(sections: Section[], line: number): BlockAddress {
  let found = { part: 0, at: 0, line: 1 };
  sections.forEach(({ blocks }, part) =>
    blocks.forEach((block, at) => {
      if (block.line <= line && block.line >= found.line) found = { part, at, line: block.line };
    }),
  );
  return { part: found.part, at: found.at };
}

/** Where a line is in the laid-out text: from that line to the end of its block. */
export function openingOf(sections: Section[], { part, at }: BlockAddress, line: number): Opening {
  if (sections.length === 0) return { part, start: 0, end: 0 };
  const { text, blocks } = sections[part];
  const block = blocks[at];
  const end = blocks.slice(at + 1).find((next) => next.line > 0)?.offset ?? text.length;
  const lines = text.slice(block.offset, end).trimEnd().split('\n');
  const passed = lines.slice(0, block.line ? Math.min(Math.max(line - block.line, 0), lines.length - 1) : 0);
  return { part, start: block.offset + passed.reduce((sum, { length }) => sum + length + 1, 0), end };
}

export function elementAt(article: HTMLElement, { part, at }: BlockAddress): HTMLElement | null {
  const section = article.children.item(part) as HTMLElement | null;
  return section?.querySelector(`[data-block="${at}"]`) ?? section;
}

export function spotInView(article: HTMLElement, sections: Section[]): Spot | undefined {
  const edge = scrollerOf(article).getBoundingClientRect().top;
  const topOf = (element: Element) => element.getBoundingClientRect().top - edge;
  const shown = [...article.querySelectorAll<HTMLElement>('.section:not(:empty), .section [data-block]')];
  const element = shown.findLast((block) => topOf(block) <= 0 && block.checkVisibility()) ?? shown[0];
  if (!element) return undefined;
  const { text, blocks } = sections[[...article.children].indexOf(element.closest('.section')!)];
  const { line, offset } = blocks[Number(element.dataset.block)];
  return { line, words: text.slice(offset, offset + SPOT_CHARACTERS), top: topOf(element) };
}

/** The nearest block that still begins with the spot's words, or else whatever is now on its line. */
export function blockOfSpot(sections: Section[], { line, words }: Spot): BlockAddress {
  let found: (BlockAddress & { distance: number }) | undefined;
  sections.forEach(({ text, blocks }, part) =>
    blocks.forEach((block, at) => {
      const distance = Math.abs(block.line - line);
      if (distance < (found?.distance ?? Infinity) && text.startsWith(words, block.offset))
        found = { part, at, distance };
    }),
  );
  return found ?? blockAtLine(sections, line);
}
