import type { Element } from 'hast';
import { h } from 'hastscript';
import { render } from 'mermaid';
import { as } from './build.ts';
import { textOf } from './walk.ts';

/** Diagrams past these stay as their source. */
const MOST = { characters: 15_000, milliseconds: 3000 };

async function draw(source: string, theme: 'default' | 'dark'): Promise<{ src: string; width: number }> {
  const { svg, width } = await render('diagram', source, { config: { theme, securityLevel: 'strict' } });
  return { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, width: Math.ceil(width) };
}

/** Each becomes a picture, in which nothing can run or be fetched. Its source stays, folded, for the matches in it. */
export async function drawDiagrams(blocks: Element[]): Promise<void> {
  const deadline = performance.now() + MOST.milliseconds;
  for (const pre of blocks) {
    const source = textOf(pre);
    if (source.length > MOST.characters || performance.now() > deadline) continue;
    try {
      const [light, dark] = [await draw(source, 'default'), await draw(source, 'dark')];
      const picture = h(
        'picture',
        h('source', { media: '(prefers-color-scheme: dark)', srcSet: dark.src }),
        h('img', { ...light, alt: 'Diagram' }),
      );
      const folded = h('details', h('summary', { ariaLabel: 'Source' }), { ...pre });
      Object.assign(pre, as('diagram', h('figure', picture, folded)));
    } catch (error) {
      pre.properties.dataProblem = `This diagram cannot be drawn. ${(error as Error).message.split('\n', 1)[0]}`;
    }
  }
}
