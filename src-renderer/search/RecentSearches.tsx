import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../commands/registry.ts';
import { useLibrary } from '../library/store.ts';
import { searchField, writeQuery } from './field.ts';
import { clearRecentSearches } from './history.ts';
import { useSearch } from './store.ts';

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
