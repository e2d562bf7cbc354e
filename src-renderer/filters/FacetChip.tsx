import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FacetKind } from '../../src-main/contract/finding-api.ts';
import { filterText } from '../../src-main/contract/query.ts';
import { searchField, writeQuery } from '../search/field.ts';
import { setQuery, useSearch } from '../search/store.ts';
import { api } from '../shared/api.ts';
import { facetChoice, type List, Picker } from '../ui/Picker.tsx';
import { Chip, queryWithout, useFilters } from './Chip.tsx';
import { filtersIn, withoutTerms, withTerm } from './query-text.ts';

/** Choosing a value again takes it away. A note has many tags but one folder and type, so those replace. */
export function toggleFacet(kind: FacetKind, value: string): void {
  const { query } = useSearch.getState();
  const same = filtersIn(query, [kind]).filter((term) => term.value === value);
  if (same.length > 0) setQuery(withoutTerms(query, same));
  else setQuery(withTerm(kind === 'tag' ? query : queryWithout([kind]), filterText(kind, value)));
}

interface Props {
  kind: FacetKind;
  label: string;
  icon: LucideIcon;
}

export function FacetChip({ kind, label, icon: Icon }: Props): ReactNode {
  const chosen = useFilters(kind).map((filter) => filter.value);
  const list: List = {
    name: `${label}s`,
    prompt: `Find a ${label.toLowerCase()}`,
    load: async (text) =>
      (await api.facets(kind, text)).map((facet) => ({
        ...facetChoice(facet),
        chosen: chosen.includes(facet.value),
        pick: () => toggleFacet(kind, facet.value),
      })),
  };
  const clear = {
    label: `Clear the ${label.toLowerCase()} filter`,
    run: () => writeQuery(queryWithout([kind])),
  };
  return (
    <Chip clear={chosen.length > 0 && clear}>
      <Picker
        className="chip-button"
        label={[label, ...chosen].join(' ')}
        list={list}
        finalFocus={searchField}
      >
        <Icon />
        <bdi className="truncate">{chosen.join(', ') || label}</bdi>
      </Picker>
    </Chip>
  );
}
