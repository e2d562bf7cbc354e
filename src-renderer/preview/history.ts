import type { NoteAddress } from '../../src-main/contract/note.ts';
import { followLink, goBack, goForward, type Place, useSelection } from '../search/selection.ts';
import { useSearch } from '../search/store.ts';
import type { Viewing } from './viewing.ts';

let returnVisit = -1;

// A new search is no new visit, but it is no return either.
useSearch.subscribe((now, before) => {
  if (now.shown?.query !== before.shown?.query) returnVisit = -1;
});

/** What had the focus goes with the note that it was in, so the focus moves to what stays. */
function keepFocus(): void {
  document.activeElement?.closest('.preview')?.querySelector<HTMLElement>('.preview-scroller')!.focus();
}

export function follow({ path, part, line = 1, page = null, anchor }: NoteAddress & Partial<Place>): void {
  keepFocus();
  followLink({ path, part, line, page, anchor });
}

export function travel(way: 'back' | 'forward'): void {
  const { trail, ahead, visit } = useSelection.getState();
  if ((way === 'back' ? trail : ahead).length === 0) return;
  keepFocus();
  returnVisit = visit + 1;
  (way === 'back' ? goBack : goForward)();
}

export const isReturn = (visit: number): boolean => visit === returnVisit;

const MOST_STOPS = 100;

/** Where the user was in each note on the way, for when they come back or the note changes under them. */
export class Bookmarks<Spot> {
  readonly #spots = new Map<string, { goal: string; spot: Spot }>();

  save({ stop, goal }: Viewing, spot: Spot): void {
    this.#spots.delete(stop);
    this.#spots.set(stop, { goal, spot });
    if (this.#spots.size > MOST_STOPS) this.#spots.delete(this.#spots.keys().next().value!);
  }

  /** Undefined when the view is to go to its place instead. */
  recall({ stop, goal, returning }: Pick<Viewing, 'stop' | 'goal' | 'returning'>): Spot | undefined {
    const saved = this.#spots.get(stop);
    return returning || saved?.goal === goal ? saved?.spot : undefined;
  }
}
