import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { NoteAddress } from '../../src-main/contract/note.ts';
import type { Hit } from '../../src-main/contract/response.ts';
import { noteKey, sameNote } from '../shared/notes.ts';
import { hitsOf, useSearch } from './store.ts';

/** A place in a note. */
export interface Place extends NoteAddress {
  line: number;
  page: number | null;
  /** A heading or a footnote that a link named; it wins over the line. */
  anchor?: string;
}

interface Selection {
  /** The result that the user chose. Until they choose, the first result is selected, whichever it is. */
  path: string | null;
  part: string | null;
  /** A passage of that result other than its best. */
  passage: Place | null;
  /** The links followed from there. */
  trail: Place[];
  /** The places that were left by going back, the nearest first. */
  ahead: Place[];
  /** Goes up with each choice, so that choosing the same place again scrolls back to it. */
  visit: number;
}

const NO_LINKS = { trail: [], ahead: [] };
const NOTHING = { path: null, part: null, passage: null, ...NO_LINKS };

export const useSelection = create<Selection>(() => ({ ...NOTHING, visit: 0 }));

function chosenIndex(hits: Hit[], { path, part }: Selection): number {
  return hits.findIndex((hit) => hit.path === path && hit.part === part);
}

const indexIn = (hits: Hit[], selection: Selection) => Math.max(chosenIndex(hits, selection), 0);

/** The last list that held the selected note. A rename may be indexed as a removal, and then an addition. */
let lastSeen: { hit: Hit; among: Hit[] } | undefined;

/** A renamed note is a newcomer to the list with the id or the text of the one that went. It stays selected. */
function followRename(before: Hit[], now: Hit[]): void {
  const selection = useSelection.getState();
  const hit = before[selection.path === null ? 0 : chosenIndex(before, selection)];
  if (hit) lastSeen = { hit, among: before };
  if (!lastSeen || now.some((other) => sameNote(other, lastSeen!.hit))) return;
  const { id, snippet } = lastSeen.hit;
  const known = new Set(lastSeen.among.map(noteKey));
  const newcomers = now.filter((other) => !known.has(noteKey(other)));
  const renamed =
    newcomers.find((other) => other.id === id) ??
    newcomers.find((other) => snippet.text !== '' && other.snippet.text === snippet.text);
  if (!renamed) return;
  const address = { path: renamed.path, part: renamed.part };
  useSelection.setState({ ...address, passage: selection.passage && { ...selection.passage, ...address } });
}

useSearch.subscribe((now, before) => {
  if (now.shown === before.shown) return;
  const [list, listBefore] = [now, before].map(({ shown }) =>
    JSON.stringify([shown?.query, shown?.request.sort]),
  );
  if (list !== listBefore) {
    lastSeen = undefined;
    useSelection.setState(NOTHING);
  } else if (now.shown?.revision !== before.shown?.revision) followRename(hitsOf(before), hitsOf(now));
});

function choose(change: Partial<Selection>): void {
  useSelection.setState(({ visit }) => ({ ...change, visit: visit + 1 }));
}

function placeIn(hits: Hit[], selection: Selection): Place | null {
  const hit = hits.at(indexIn(hits, selection));
  const place = selection.trail.at(-1) ?? (sameNote(selection.passage, hit) ? selection.passage : hit);
  if (!place) return null;
  const { path, part, line, page } = place;
  return { path, part, line, page, anchor: (place as Place).anchor };
}

export function useSelectedIndex(): number {
  const selection = useSelection();
  return useSearch((search) => indexIn(hitsOf(search), selection));
}

/** What the preview shows, and what the note commands act on. */
export function usePlace(): Place | null {
  const selection = useSelection();
  return useSearch(useShallow((search) => placeIn(hitsOf(search), selection)));
}

export function currentPlace(): Place | null {
  return placeIn(hitsOf(useSearch.getState()), useSelection.getState());
}

export function selectNote({ path, part }: NoteAddress): void {
  choose({ ...NOTHING, path, part });
}

export function selectPassage(passage: Place): void {
  const listed = hitsOf(useSearch.getState()).some((hit) => sameNote(hit, passage));
  const { path, part } = passage;
  choose(listed ? { path, part, passage, ...NO_LINKS } : { trail: [passage], ahead: [] });
}

/** Steps through the results, and through the further passages of those that are expanded. */
export function moveSelection(steps: number): void {
  const { shown } = useSearch.getState();
  if (!shown?.response.hits.length) return;
  const { hits } = shown.response;
  const stops = hits.flatMap(({ path, part, morePassages = [] }) => [
    { path, part, passage: null },
    ...(shown.expanded.includes(noteKey({ path, part })) ? morePassages : []).map(({ line, page }) => ({
      path,
      part,
      passage: { path, part, line, page },
    })),
  ]);
  const selection = useSelection.getState();
  const hit = hits[indexIn(hits, selection)];
  const first = stops.findIndex((stop) => sameNote(stop, hit));
  const exact = stops.findLastIndex(
    (stop) => sameNote(stop, hit) && stop.passage?.line === selection.passage?.line,
  );
  const next = Math.min(Math.max(Math.max(first, exact) + steps, 0), stops.length - 1);
  choose({ ...stops[next], ...NO_LINKS });
}

export function followLink(place: Omit<Place, 'part'> & Partial<NoteAddress>): void {
  choose({ trail: [...useSelection.getState().trail, { part: null, ...place }], ahead: [] });
}

export function goBack(): void {
  const { trail, ahead } = useSelection.getState();
  choose({ trail: trail.slice(0, -1), ahead: [...trail.slice(-1), ...ahead] });
}

export function goForward(): void {
  const { trail, ahead } = useSelection.getState();
  if (ahead.length > 0) choose({ trail: [...trail, ahead[0]], ahead: ahead.slice(1) });
}
