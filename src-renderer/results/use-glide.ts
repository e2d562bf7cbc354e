import { type RefObject, useLayoutEffect, useRef } from 'react';

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * Slides a row to its new place when the same search is reordered. While typing, rows just appear.
 * A CSS transition would not do: it is cancelled when React moves the element among its siblings.
 */
export function useGlide(top: number, query: string): RefObject<HTMLDivElement | null> {
  const row = useRef<HTMLDivElement>(null);
  const last = useRef({ top, query });
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { top, query };
    if (before.top === top || before.query !== query || reducedMotion.matches) return;
    // Added to any glide still under way, so a row that turns round does not jump.
    row.current?.animate(
      { translate: [`0 ${before.top - top}px`, '0 0'] },
      { duration: 260, easing: 'cubic-bezier(0.2, 0.8, 0.2, 1)', composite: 'add' },
    );
  }, [top, query]);
  return row;
}
