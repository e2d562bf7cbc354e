import { useEffect, useEffectEvent, useState } from 'react';
import { useLibrary } from '../library/store.ts';
import { usePlace, useSelection } from '../search/selection.ts';
import { searchedText, useSearch } from '../search/store.ts';
import { noteKey } from '../shared/notes.ts';
import { type Loaded, useLoaded } from '../shared/use-loaded.ts';
import { isReturn } from './history.ts';
import { completeNote, loadNote } from './load.ts';
import type { Viewing } from './viewing.ts';

/** The preview waits for a pause, so that it takes no time from typing or from a held arrow key. */
const PAUSE_MS = { typing: 140, choosing: 25, completing: 400 };

/** The selected note, ready to show. Null when there is none. */
export function useViewing(): Loaded<Viewing | null> {
  const place = usePlace();
  const { visit, trail, path } = useSelection();
  const query = useSearch(({ shown }) => (shown ? searchedText(shown) : ''));
  const revision = useLibrary((library) => library.textRevision);
  const [completed, setCompleted] = useState(0);

  const stop = JSON.stringify([trail.length, place && noteKey(place)]);
  const goal = JSON.stringify([stop, query, visit]);
  const followed = trail.length > 0;
  const returning = isReturn(visit);
  const loaded = useLoaded(
    `${goal} ${place?.line} ${revision} ${completed}`,
    async () =>
      place && { ...(await loadNote(place, revision)), place, query, goal, stop, followed, returning },
    path !== null || followed || returning ? PAUSE_MS.choosing : PAUSE_MS.typing,
  );

  const glance = loaded.value?.preview.extent === 'glance' ? loaded.value.document : undefined;
  const complete = useEffectEvent((signal: AbortSignal) =>
    completeNote(loaded.value!, loaded.value!.place, signal),
  );
  useEffect(() => {
    if (!glance) return;
    const leaving = new AbortController();
    // If the rest cannot be had, the glance stays.
    const timer = setTimeout(
      () =>
        complete(leaving.signal).then(
          () => setCompleted((count) => count + 1),
          () => {},
        ),
      PAUSE_MS.completing,
    );
    return () => {
      clearTimeout(timer);
      leaving.abort();
    };
  }, [glance]);
  return loaded;
}
