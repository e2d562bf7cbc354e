import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { writeQuery } from '../search/field.ts';
import { useSearch } from '../search/store.ts';
import { type FilterName, type FilterTerm, filtersIn, withoutTerms } from './query-text.ts';

/** The query's filters of these kinds. Typing that leaves them as they are causes no render. */
export function useFilters(...names: FilterName[]): Pick<FilterTerm, 'name' | 'value'>[] {
  const found = useSearch(({ query }) => JSON.stringify(filtersIn(query, names), ['name', 'value']));
  return useMemo(() => JSON.parse(found), [found]);
}

export function queryWithout(names: FilterName[]): string {
  const { query } = useSearch.getState();
  return withoutTerms(query, filtersIn(query, names));
}

interface Props {
  label: string;
  names: FilterName[];
  active: boolean;
  children: ReactNode;
}

export function Chip({ label, names, active, children }: Props): ReactNode {
  return (
    <div className="chip" data-active={active || undefined}>
      {children}
      {active && (
        <button
          type="button"
          className="chip-clear"
          aria-label={`Clear the ${label.toLowerCase()} filter`}
          onClick={() => writeQuery(queryWithout(names))}
        >
          <X />
        </button>
      )}
    </div>
  );
}
