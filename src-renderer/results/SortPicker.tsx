import { ArrowDownWideNarrow, ArrowUpNarrowWide, ChevronDown } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { searchField } from '../search/field.ts';
import { setSort, useSearch } from '../search/store.ts';
import { api } from '../shared/api.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { facetChoice, type List, Picker } from '../ui/Picker.tsx';
import { attempt } from '../ui/Toasts.tsx';

/** People want the highest rating and the latest date first, but names from A. */
async function sortByProperty(by: string): Promise<void> {
  const [commonest] = await api.propertyValues(by, '');
  setSort({ by, descending: /^-?\d/.test(commonest?.value ?? '') });
}

export const SortPicker = memo(function SortPicker(): ReactNode {
  const sort = useSearch((search) => search.sort);
  const byDate = sort?.by === 'date';
  const orders = [
    { label: 'Relevance', chosen: !sort, pick: () => setSort(null) },
    {
      label: 'Newest first',
      chosen: byDate && sort.descending,
      pick: () => setSort({ by: 'date', descending: true }),
    },
    {
      label: 'Oldest first',
      chosen: byDate && !sort.descending,
      pick: () => setSort({ by: 'date', descending: false }),
    },
  ];
  const list: List = {
    name: 'Orders',
    prompt: 'Sort by date or a property',
    load: async (text) => [
      ...orders.filter(({ label }) => label.toLowerCase().includes(text.toLowerCase())),
      ...(await api.propertyKeys(text)).map((facet) => ({
        ...facetChoice(facet),
        chosen: sort?.by === facet.value,
        pick: () => void attempt(sortByProperty(facet.value)),
      })),
    ],
  };
  const name = sort && (orders.find(({ chosen }) => chosen)?.label ?? `By ${sort.by}`);
  return (
    <span className="sort">
      <Picker
        className="sort-button"
        label={`Sort ${name ?? ''}`.trim()}
        list={list}
        align="end"
        finalFocus={searchField}
      >
        <bdi className="truncate">{name ?? 'Sort'}</bdi>
        <ChevronDown />
      </Picker>
      {sort && (
        <IconButton
          icon={sort.descending ? ArrowDownWideNarrow : ArrowUpNarrowWide}
          label="Reverse the order"
          onClick={() => setSort({ ...sort, descending: !sort.descending })}
        />
      )}
    </span>
  );
});
