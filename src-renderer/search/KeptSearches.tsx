import { Bookmark, History, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../commands/registry.ts';
import { useLibrary } from '../library/store.ts';
import { searchField, writeQuery } from './field.ts';
import { clearRecentSearches, toggleSavedSearch } from './history.ts';
import { useSearch } from './store.ts';

export function SavedSearches(): ReactNode {
  const saved = useLibrary((library) => library.settings.savedSearches);
  const browsing = useSearch((search) => search.shown?.browsing);
  const forget = (query: string) => {
    toggleSavedSearch(query);
    searchField().focus();
  };
  if (!browsing || saved.length === 0) return null;
  return (
    <section aria-label="Saved searches">
      <div className="pane-heading">
        <h2 className="eyebrow">Saved searches</h2>
      </div>
      <div className="pills">
        {saved.map((query) => (
          <div key={query} className="chip saved">
            <button type="button" className="chip-button" onClick={() => writeQuery(`${query} `)}>
              <Bookmark />
              <bdi className="truncate">{query}</bdi>
            </button>
            <button
              type="button"
              className="chip-clear"
              aria-label={`Forget ${query}`}
              onClick={() => forget(query)}
            >
              <X />
            </button>
          </div>
        ))}
      </div>
    </section>
  );
}

export function RecentSearches(): ReactNode {
  const recent = useLibrary((library) => library.settings.recentSearches);
  const browsing = useSearch((search) => search.shown?.browsing);
  const clear = () => {
    clearRecentSearches();
    searchField().focus();
  };
  useCommand('clearRecentSearches', clear);
  if (!browsing || recent.length === 0) return null;
  return (
    <section aria-label="Recent searches">
      <div className="pane-heading">
        <h2 className="eyebrow">Recent searches</h2>
        <button type="button" className="link" aria-label="Clear recent searches" onClick={clear}>
          Clear
        </button>
      </div>
      <div className="pills">
        {recent.map((query) => (
          <button key={query} type="button" className="pill" onClick={() => writeQuery(query)}>
            <History />
            <bdi className="truncate">{query}</bdi>
          </button>
        ))}
      </div>
    </section>
  );
}
