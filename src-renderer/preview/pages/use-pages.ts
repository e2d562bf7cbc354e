import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from 'react';
import type { Preview } from '../../../src-main/contract/reading.ts';
import type { Place } from '../../search/selection.ts';
import { Bookmarks } from '../history.ts';
import { type Matches, type Parts, useMatches } from '../matches.ts';
import { scrollerOf } from '../scrolling.ts';
import type { Viewing } from '../viewing.ts';

const bookmarks = new Bookmarks<number>();

/** About where on its page a line of the indexed text starts. It errs early, so the match is not passed. */
function offsetInPage({ text, firstLine, pageStarts }: Preview, { line, page }: Place): number {
  const start = pageStarts[(page ?? 1) - 1] ?? line;
  return text
    .split('\n', Math.max(line - firstLine, 0))
    .slice(Math.max(start - firstLine, 0))
    .join('').length;
}

interface Paging {
  /** For the element that has a child for each page. */
  holder: RefObject<HTMLDivElement | null>;
  matches: Matches;
  /** New each time that the view is to go to the current match, and false while it is to stay where it is. */
  seeking: object | false;
}

/** Finds the matches in a note's pages, and keeps the right page in view. */
export function usePages(pages: Parts, viewing: Viewing): Paging {
  const { preview, place, query, goal, stop, returning } = viewing;
  const holder = useRef<HTMLDivElement>(null);
  const first = Math.min(place.page ?? 1, pages.count) - 1;
  const start = useMemo(() => offsetInPage(preview, place), [preview, place]);
  const matches = useMatches(pages, query, { part: first, start, end: Infinity }, goal);
  const wanted = matches.current?.part ?? first;

  const left = useMemo(() => ({ top: bookmarks.recall({ stop, goal, returning }) }), [stop, goal, returning]);
  const seeking = matches.lastStep ?? (left.top === undefined && left);

  useLayoutEffect(() => {
    const page = holder.current!.children[wanted];
    const mark = page.querySelector('mark[data-current]');
    if (seeking) (mark ?? page).scrollIntoView({ block: mark ? 'nearest' : 'start' });
    else scrollerOf(page).scrollTo(0, left.top!);
  }, [wanted, seeking, left]);

  const remember = useEffectEvent((top: number) => holder.current && bookmarks.save(viewing, top));
  useEffect(() => {
    const scroller = scrollerOf(holder.current!);
    const onScroll = () => remember(scroller.scrollTop);
    scroller.addEventListener('scroll', onScroll);
    return () => scroller.removeEventListener('scroll', onScroll);
  }, []);

  return { holder, matches, seeking };
}
