import { create } from 'zustand';
import { changeLayout, useLayout } from './store.ts';

/** Here the sliders would leave little for the results, so they start folded, whatever is remembered. */
const lowWindow = matchMedia('(height < 450px)');

const useLowWindow = create(() => ({ isLow: lowWindow.matches, unfolded: false }));
lowWindow.addEventListener('change', ({ matches }) =>
  useLowWindow.setState({ isLow: matches, unfolded: false }),
);

export function useSlidersOpen(): boolean {
  const remembered = useLayout((layout) => layout.rankingOpen);
  return useLowWindow(({ isLow, unfolded }) => (isLow ? unfolded : remembered));
}

export function setSlidersOpen(open: boolean): void {
  if (useLowWindow.getState().isLow) useLowWindow.setState({ unfolded: open });
  else changeLayout({ rankingOpen: open });
}
