import './document.css';
import { type ReactNode, useEffectEvent, useLayoutEffect, useMemo, useRef } from 'react';
import { type Opening, useMatches } from '../matches.ts';
import { MatchStepper } from '../MatchStepper.tsx';
import { bringIntoView } from '../scrolling.ts';
import type { Viewing } from '../viewing.ts';
import { anchorKey } from './anchors.ts';
import { NotePath } from './elements.tsx';
import type { Section } from './sections.ts';
import { SectionView } from './SectionView.tsx';

/** Where a source line is in the laid-out text: from that line to the end of its block. */
function locate(sections: Section[], line: number): Opening & { blockLine: number } {
  let found = { part: 0, at: 0, blockLine: 0 };
  // Footnotes move to the end, so the lines are not in order.
  sections.forEach(({ blocks }, part) =>
    blocks.forEach((block, at) => {
      if (block.line <= line && block.line >= found.blockLine) found = { part, at, blockLine: block.line };
    }),
  );
  const { part, at, blockLine } = found;
  if (blockLine === 0) return { part, start: 0, end: 0, blockLine };
  const { text, blocks } = sections[part];
  const end = blocks[at + 1]?.offset ?? text.length;
  const lines = text.slice(blocks[at].offset, end).trimEnd().split('\n');
  const passed = lines.slice(0, Math.min(line - blockLine, lines.length - 1));
  return {
    part,
    start: blocks[at].offset + passed.reduce((sum, { length }) => sum + length + 1, 0),
    end,
    blockLine,
  };
}

export default function DocumentView({ preview, document, place, query, goal }: Viewing): ReactNode {
  const { sections, anchors } = document;
  const article = useRef<HTMLElement>(null);
  const line = anchors.get(anchorKey(place.anchor ?? '')) ?? place.line;
  const opening = useMemo(() => locate(sections, line), [sections, line]);
  const parts = useMemo(
    () => ({ count: sections.length, textOf: (part: number) => sections[part].text }),
    [sections],
  );
  const matches = useMatches(parts, query, opening, goal);
  const { current } = matches;
  const wanted = current?.part ?? opening.part;

  const goThere = useEffectEvent(() => {
    const section = article.current!.children.item(wanted);
    const block = [...article.current!.querySelectorAll(`[data-line="${opening.blockLine}"]`)].at(-1);
    article.current!.querySelector('[data-opened]')?.removeAttribute('data-opened');
    // A match by meaning has no word to highlight, so its block is pointed out.
    if (line > 1 && (query.trim() || place.anchor)) block?.setAttribute('data-opened', '');
    const target = section?.querySelector('mark[data-current]') ?? block ?? section;
    if (target) bringIntoView(target);
  });
  useLayoutEffect(() => goThere(), [goal, current?.part, current?.index]);

  return (
    <NotePath value={preview.path}>
      <div className="preview-scroller" tabIndex={0} role="group" aria-label="Note text">
        <article ref={article} className="document" data-format={preview.format}>
          {sections.map((section, part) => (
            <SectionView
              key={part}
              section={section}
              ranges={matches.rangesOf(part)}
              current={current?.part === part ? current.index : null}
              needed={Math.abs(part - wanted) <= 1}
            />
          ))}
        </article>
      </div>
      <MatchStepper matches={matches} />
    </NotePath>
  );
}
