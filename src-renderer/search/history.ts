import { savePreferences, useLibrary } from '../library/store.ts';
import { attempt } from '../ui/Toasts.tsx';
import { useSearch } from './store.ts';

const KEPT = 8;

/** Called when a search has led somewhere, so that half-typed words are not kept. */
export function rememberSearch(): void {
  const query = useSearch.getState().query.trim();
  const { recentSearches } = useLibrary.getState().settings;
  if (query === '' || recentSearches[0] === query) return;
  const others = recentSearches.filter((old) => old !== query);
  void attempt(savePreferences({ recentSearches: [query, ...others].slice(0, KEPT) }));
}

export function clearRecentSearches(): void {
  void attempt(savePreferences({ recentSearches: [] }));
}

export function toggleSavedSearch(query: string): void {
  const saved = useLibrary.getState().settings.savedSearches;
  if (query === '') return;
  if (saved.includes(query))
    void attempt(savePreferences({ savedSearches: saved.filter((old) => old !== query) }));
  else void attempt(savePreferences({ savedSearches: [...saved, query] }), 'Search saved');
}
