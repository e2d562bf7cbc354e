import { type RefObject, useEffect, useState } from 'react';

/** Whether the element is within a screen or so of the visible part of the preview. */
export function useNearView(element: RefObject<HTMLElement | null>): boolean {
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)!.isIntersecting), {
      root: element.current!.closest('.preview-scroller'),
      rootMargin: '100% 0px',
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return near;
}

/** Scrolls only if the element is not comfortably in view, and then shows it with what leads up to it. */
export function bringIntoView(element: Element): void {
  const scroller = element.closest('.preview-scroller')!;
  const view = scroller.getBoundingClientRect();
  const { top, height } = element.getBoundingClientRect();
  if (top < view.top || top + Math.min(height, view.height / 2) > view.bottom - 56) {
    scroller.scrollTop += top - view.top - view.height / 3;
  }
  // A match in a wide table or a long line of code may be off to the side.
  if (element.matches('mark')) element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
