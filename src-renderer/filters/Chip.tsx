import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { FilterName, FilterToken } from '../../src-main/contract/query.ts';
import { useSearch } from '../search/store.ts';
import { filtersIn, withoutTerms } from './query-text.ts';

/** The query's filters of these kinds. Typing that leaves them as they are causes no render. */
export function useFilters(...names: FilterName[]): Pick<FilterToken, 'name' | 'value'>[] {
  const found = useSearch(({ query }) => JSON.stringify(filtersIn(query, names), ['name', 'value']));
  return useMemo(() => JSON.parse(found), [found]);
}

export function queryWithout(names: FilterName[]): string {
  const { query } = useSearch.getState();
  return withoutTerms(query, filtersIn(query, names));
}

interface Props {
  /** How to take it off, while it is in force. */
  clear: { label: string; run: () => void } | false;
  children: ReactNode;
}

export function Chip({ clear, children }: Props): ReactNode {
  return (
    <div className="chip" data-active={clear ? true : undefined}>
      {children}
      {clear && (
        <button
          type="button"
          className="chip-clear"
          aria-label={clear.label}
          title={clear.label}
          onClick={clear.run}
        >
          <X />
        </button>
      )}
    </div>
  );
}
