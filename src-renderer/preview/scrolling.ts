import { type RefObject, useEffect, useState } from 'react';

export const scrollerOf = (element: Element): HTMLElement => element.closest('.preview-scroller')!;

/** Whether the element is within a screen or so of the visible part of the preview. */
export function useNearView(element: RefObject<HTMLElement | null>): boolean {
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)!.isIntersecting), {
      root: scrollerOf(element.current!),
      rootMargin: '100% 0px',
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return near;
}

/** Scrolls only if the element is not comfortably in view, and then shows it with what leads up to it. */
export function bringIntoView(element: Element): void {
  for (let fold = element.closest('details'); fold; fold = fold.parentElement!.closest('details')) {
    if (fold !== element && !element.closest('summary')) fold.open = true;
  }
  const scroller = scrollerOf(element);
  const view = scroller.getBoundingClientRect();
  const { top, height } = element.getBoundingClientRect();
  if (top < view.top || top + Math.min(height, view.height / 2) > view.bottom - 56) {
    scroller.scrollTop += top - view.top - view.height / 3;
  }
  // A match in a wide table or a long line of code may be off to the side.
  if (element.matches('mark')) element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
