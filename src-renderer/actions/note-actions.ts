import { putBarAway } from '../bar/handover.ts';
import { useCommand } from '../commands/registry.ts';
import { useLibrary } from '../library/store.ts';
import { rememberSearch } from '../search/history.ts';
import { currentPlace, type Place } from '../search/selection.ts';
import { searchSettled, useSearch } from '../search/store.ts';
import { api } from '../shared/api.ts';
import { VIEW } from '../shared/view.ts';
import { attempt } from '../ui/Toasts.tsx';

/** A quick typist presses Enter before the results have caught up, and means the result that is coming. */
async function withNote(action: (place: Place) => Promise<void>, done?: string): Promise<void> {
  const { query, shown } = useSearch.getState();
  if (shown?.query !== query) await searchSettled();
  const place = currentPlace();
  // After an error, what is on screen belongs to the query before.
  if (!place || useSearch.getState().error !== null) return;
  rememberSearch();
  await attempt(action(place), done);
}

export function openNote(opener = useLibrary.getState().settings.openWith): Promise<void> {
  return withNote(async (place) => {
    await api.openNote(place, opener);
    if (VIEW === 'bar') await putBarAway();
  });
}

export function useNoteCommands(): void {
  useCommand('open', () => openNote());
  useCommand('reveal', () => withNote(({ path }) => api.reveal(path)));
  useCommand('copyPath', () => withNote(({ path }) => api.copyText(path), 'Path copied'));
  useCommand('copyLink', () => withNote((place) => api.copyLink(place), 'Link copied'));
  useCommand('copyText', () =>
    withNote(async (place) => api.copyText(await api.noteText(place)), 'Text copied'),
  );
}
