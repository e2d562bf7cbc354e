import './document.css';
import './callouts.css';
import './formats.css';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from 'react';
import { tokenise } from '../../../src-main/contract/query.ts';
import { Bookmarks } from '../history.ts';
import { anchorKey } from '../layout/anchors.ts';
import { useMatches } from '../matches.ts';
import { MatchStepper } from '../MatchStepper.tsx';
import { bringIntoView, scrollerOf } from '../scrolling.ts';
import type { Viewing } from '../viewing.ts';
import { LinksFrom } from './Link.tsx';
import { blockAtLine, blockOfSpot, elementAt, openingOf, type Spot, spotInView } from './places.ts';
import { SectionView } from './SectionView.tsx';

/** A spot in a glance that the user never moved gives way to the match, once the rest of the note is there. */
const bookmarks = new Bookmarks<Spot & { holds: boolean }>();

const hasWords = (query: string) =>
  tokenise(query).some(({ kind }) => ['words', 'phrase', 'prefix'].includes(kind));

export default function DocumentView(viewing: Viewing): ReactNode {
  const { preview, document, place, query, goal, stop, returning } = viewing;
  const { sections, anchors } = document;
  const article = useRef<HTMLElement>(null);
  const anchored = place.anchor ? anchors.get(anchorKey(place.anchor)) : undefined;
  const block = useMemo(
    () => anchored ?? blockAtLine(sections, place.line),
    [anchored, sections, place.line],
  );
  const opening = useMemo(
    () => openingOf(sections, block, anchored ? 0 : place.line),
    [sections, block, anchored, place.line],
  );
  const parts = useMemo(
    () => ({ count: sections.length, textOf: (part: number) => sections[part].text }),
    [sections],
  );
  const matches = useMatches(parts, query, opening, goal);
  const { current, lastStep } = matches;
  const left = useMemo(() => {
    const spot = bookmarks.recall({ stop, goal, returning });
    return spot && { ...spot, ...blockOfSpot(sections, spot) };
  }, [sections, stop, goal, returning]);

  /** The view is where the user left it, and stays there until they step to a match. */
  const staying = useRef(false);
  const touched = useRef(false);

  const remember = useEffectEvent(() => {
    const spot = spotInView(article.current!, sections);
    if (spot) bookmarks.save(viewing, { ...spot, holds: touched.current || preview.extent !== 'glance' });
  });

  const arrive = useEffectEvent(() => {
    const scroller = scrollerOf(article.current!);
    const element = elementAt(article.current!, left ?? block);
    article.current!.querySelector('[data-opened]')?.removeAttribute('data-opened');
    staying.current = left?.holds ?? false;
    if (element && (left || anchored)) {
      scroller.scrollTop +=
        element.getBoundingClientRect().top - scroller.getBoundingClientRect().top - (left?.top ?? 16);
    } else scroller.scrollTo(0, 0);
    // A match by meaning has no word to highlight, so its block is pointed out.
    const isPointedOut = anchored || (place.line > 1 && (hasWords(query) || viewing.followed));
    if (isPointedOut && block.at > 0) elementAt(article.current!, block)?.setAttribute('data-opened', '');
  });

  const showMatch = useEffectEvent(() => {
    const mark = article.current!.querySelector('mark[data-current]');
    const target = mark ?? elementAt(article.current!, block);
    if (target && !staying.current) bringIntoView(target);
    remember();
  });

  useLayoutEffect(() => {
    if (lastStep) [staying.current, touched.current] = [false, true];
  }, [lastStep]);
  useLayoutEffect(() => arrive(), [sections, goal]);
  useLayoutEffect(() => showMatch(), [sections, goal, current?.part, current?.index, lastStep]);

  useEffect(() => {
    const scroller = scrollerOf(article.current!);
    const leaving = new AbortController();
    const options = { signal: leaving.signal, passive: true };
    scroller.addEventListener('scroll', () => article.current && remember(), options);
    for (const input of ['wheel', 'keydown', 'pointerdown']) {
      scroller.addEventListener(input, () => (touched.current = staying.current = true), options);
    }
    return () => leaving.abort();
  }, []);

  const wanted = [current?.part ?? opening.part, left?.part ?? Infinity];
  return (
    <LinksFrom value={preview}>
      <article ref={article} className="document" data-format={preview.format}>
        {sections.map((section, part) => (
          <SectionView
            key={part}
            section={section}
            ranges={matches.rangesOf(part)}
            current={current?.part === part ? current.index : null}
            needed={wanted.some((near) => Math.abs(part - near) <= 1)}
          />
        ))}
      </article>
      <MatchStepper matches={matches} more={preview.extent === 'glance'} />
    </LinksFrom>
  );
}
