import type { ElementContent, Root } from 'hast';
import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import type { Range } from '../../../src-main/contract/response.ts';
import { splitByRanges } from '../../shared/ranges.ts';
import type { Section } from '../layout/sections.ts';
import { textOf } from '../layout/walk.ts';
import { useNearView } from '../scrolling.ts';
import { COMPONENTS } from './elements.tsx';

/** These take their direction from their own text; what is inside them follows. */
const DIRECTED = /^(p|ul|ol|blockquote|h\d|table)$/;

function marked(node: ElementContent, isCurrent: boolean): ElementContent {
  return {
    type: 'element',
    tagName: 'mark',
    properties: { dataCurrent: isCurrent || undefined },
    children: [node],
  };
}

function render({ tree }: Section, ranges: Range[], current: number | null): ReactNode {
  let offset = 0;
  function decorate(node: ElementContent, top: boolean): ElementContent[] {
    if (node.type === 'element' && String(node.properties.dataAs).endsWith('maths')) {
      // A formula is drawn whole, so a match anywhere in its source marks all of it.
      const tex = textOf(node);
      const found = splitByRanges(tex, ranges, offset).flatMap(({ match }) => match ?? []);
      const formula = { ...node, tagName: 'math', children: [{ type: 'text', value: tex } as const] };
      offset += tex.length;
      return [found.length > 0 ? marked(formula, found.includes(current!)) : formula];
    }
    if (node.type === 'element') {
      if (top && DIRECTED.test(node.tagName)) node.properties.dir = 'auto';
      return [{ ...node, children: node.children.flatMap((child) => decorate(child, false)) }];
    }
    if (node.type !== 'text') return [];
    const pieces = splitByRanges(node.value, ranges, offset);
    offset += node.value.length;
    return pieces.map(({ text, match }) => {
      const leaf = { type: 'text', value: text } as const;
      return match === null || !text.trim() ? leaf : marked(leaf, match === current);
    });
  }
  const children = ((JSON.parse(tree) as Root).children as ElementContent[]).flatMap((node) =>
    decorate(node, true),
  );
  return toJsxRuntime({ type: 'root', children }, { Fragment, jsx, jsxs, components: COMPONENTS });
}

/** Good enough for a scroll bar; the browser keeps the text in place when the real height arrives. */
function guessHeight({ text, blocks }: Section): number {
  return 23 * Math.max(text.length / 80, text.split('\n').length / 2) + 10 * blocks.length;
}

interface Props {
  section: Section;
  ranges: Range[];
  current: number | null;
  /** The view is about to scroll here, so it must have its real height. */
  needed: boolean;
}

export const SectionView = memo(function SectionView({ section, ranges, current, needed }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const height = useRef<number>(null);
  const shown = useNearView(element) || needed;

  // A section that leaves the page holds its room.
  useLayoutEffect(() => {
    const own = element.current!;
    own.style.height = shown ? '' : `${height.current ?? guessHeight(section)}px`;
    if (!shown) return;
    const observer = new ResizeObserver(([entry]) => (height.current = entry.contentRect.height));
    observer.observe(own);
    return () => observer.disconnect();
  }, [shown, section]);

  return (
    <div ref={element} className="section" data-block={0}>
      {shown && render(section, ranges, current)}
    </div>
  );
});
