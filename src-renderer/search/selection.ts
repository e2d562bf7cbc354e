import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Hit } from '../../src-main/contract/response.ts';
import { hitsOf, useSearch } from './store.ts';

/** A place in a note. */
export interface Place {
  path: string;
  line: number;
  page: number | null;
  /** A heading or a footnote that a link named; it wins over the line. */
  anchor?: string;
}

interface Selection {
  /** The result that the user chose. Until they choose, the first result is selected, whichever it is. */
  path: string | null;
  /** A passage of that result other than its best. */
  passage: Place | null;
  /** The links followed from there. */
  trail: Place[];
  /** Goes up with each choice, so that choosing the same place again scrolls back to it. */
  visit: number;
}

const NOTHING = { path: null, passage: null, trail: [] };

export const useSelection = create<Selection>(() => ({ ...NOTHING, visit: 0 }));

useSearch.subscribe((now, before) => {
  if (now.shown?.query !== before.shown?.query) useSelection.setState(NOTHING);
});

function choose(change: Partial<Selection>): void {
  useSelection.setState(({ visit }) => ({ ...change, visit: visit + 1 }));
}

function indexIn(hits: Hit[], path: string | null): number {
  return Math.max(
    hits.findIndex((hit) => hit.path === path),
    0,
  );
}

function placeIn(hits: Hit[], { path, passage, trail }: Selection): Place | null {
  const hit = hits.at(indexIn(hits, path));
  const place = trail.at(-1) ?? (passage && passage.path === hit?.path ? passage : hit);
  if (!place) return null;
  return { path: place.path, line: place.line, page: place.page, anchor: (place as Place).anchor };
}

export function useSelectedIndex(): number {
  const path = useSelection((selection) => selection.path);
  return useSearch((search) => indexIn(hitsOf(search), path));
}

/** What the preview shows, and what the note commands act on. */
export function usePlace(): Place | null {
  const selection = useSelection();
  return useSearch(useShallow((search) => placeIn(hitsOf(search), selection)));
}

export function currentPlace(): Place | null {
  return placeIn(hitsOf(useSearch.getState()), useSelection.getState());
}

export function selectNote(path: string): void {
  choose({ ...NOTHING, path });
}

export function selectPassage(passage: Place): void {
  const listed = hitsOf(useSearch.getState()).some((hit) => hit.path === passage.path);
  choose(listed ? { path: passage.path, passage, trail: [] } : { trail: [passage] });
}

/** Steps through the results, and through the further passages of those that are expanded. */
export function moveSelection(steps: number): void {
  const { shown } = useSearch.getState();
  if (!shown?.response.hits.length) return;
  const { hits } = shown.response;
  const stops = hits.flatMap(({ path, morePassages = [] }) => [
    { path, passage: null },
    ...(shown.expanded.includes(path) ? morePassages : []).map(({ line, page }) => ({
      path,
      passage: { path, line, page },
    })),
  ]);
  const { path, passage } = useSelection.getState();
  const first = stops.findIndex((stop) => stop.path === hits[indexIn(hits, path)].path);
  const exact = stops.findLastIndex((stop) => stop.path === path && stop.passage?.line === passage?.line);
  const next = Math.min(Math.max(Math.max(first, exact) + steps, 0), stops.length - 1);
  choose({ ...stops[next], trail: [] });
}

export function followLink(place: Place): void {
  choose({ trail: [...useSelection.getState().trail, place] });
}

export function goBack(): void {
  choose({ trail: useSelection.getState().trail.slice(0, -1) });
}
