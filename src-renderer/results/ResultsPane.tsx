import type { ReactNode } from 'react';
import { useSearch } from '../search/store.ts';

export function ResultsPane({ children }: { children: ReactNode }): ReactNode {
  const busy = useSearch((search) => search.busy);
  const query = useSearch((search) => search.shown?.query);
  return (
    <div className="results-pane" aria-busy={busy} data-query={query}>
      {children}
    </div>
  );
}
