import type { Element, ElementContent } from 'hast';
import { common, createLowlight } from 'lowlight';
import { textOf } from './walk.ts';

const lowlight = createLowlight(common);

/** Colouring is a nicety, so a note full of code gets only so much of it. */
const MOST_CHARACTERS = { block: 20_000, note: 200_000 };

export function colourCode(blocks: Element[]): void {
  let budget = MOST_CHARACTERS.note;
  for (const block of blocks) {
    const language = String(block.properties.className).replace('language-', '');
    const code = textOf(block);
    if (!lowlight.registered(language) || code.length > Math.min(budget, MOST_CHARACTERS.block)) continue;
    budget -= code.length;
    block.children = lowlight.highlight(language, code).children as ElementContent[];
  }
}
