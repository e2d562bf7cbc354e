import { Combobox } from '@base-ui/react/combobox';
import { Check, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Facet, FacetKind } from '../../src-main/contract/finding-api.ts';
import { searchField } from '../search/field.ts';
import { setQuery, useSearch } from '../search/store.ts';
import { api } from '../shared/api.ts';
import { formatNumber } from '../shared/format.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { Chip, queryWithout, useFilters } from './Chip.tsx';
import { filtersIn, withFilter, withoutTerms } from './query-text.ts';

const SHOWN = 60;

/** Choosing a value again takes it away. A note has many tags but one folder and type, so those replace. */
export function toggleFacet(kind: FacetKind, value: string): void {
  const { query } = useSearch.getState();
  const same = filtersIn(query, [kind]).filter((term) => term.value === value);
  if (same.length > 0) setQuery(withoutTerms(query, same));
  else setQuery(withFilter(kind === 'tag' ? query : queryWithout([kind]), kind, value));
}

interface Props {
  kind: FacetKind;
  label: string;
  icon: LucideIcon;
}

export function FacetChip({ kind, label, icon: Icon }: Props): ReactNode {
  const chosen = useFilters(kind).map((filter) => filter.value);
  const [open, setOpen] = useState(false);
  const [text, setText] = useState('');
  const { value: facets } = useLoaded(`${open} ${text}`, async () =>
    open ? (await api.facets(kind, text)).slice(0, SHOWN) : undefined,
  );

  return (
    <Chip label={label} names={[kind]} active={chosen.length > 0}>
      <Combobox.Root<Facet>
        items={facets ?? []}
        itemToStringLabel={(facet) => facet.value}
        value={null}
        onValueChange={(facet) => facet && toggleFacet(kind, facet.value)}
        open={open}
        onOpenChange={(next) => {
          setOpen(next);
          setText('');
        }}
        inputValue={text}
        onInputValueChange={setText}
        autoHighlight
      >
        <Combobox.Trigger className="chip-button" aria-label={[label, ...chosen].join(' ')}>
          <Icon />
          <bdi className="truncate">{chosen.join(', ') || label}</bdi>
        </Combobox.Trigger>
        <Combobox.Portal>
          <Combobox.Positioner className="floating" align="start" sideOffset={6} collisionPadding={8}>
            <Combobox.Popup className="popup facets" aria-label={`${label} filter`} finalFocus={searchField}>
              <Combobox.Input
                aria-label={`Find a ${label.toLowerCase()}`}
                placeholder={`Find a ${label.toLowerCase()}`}
              />
              <Combobox.Empty>{facets && <p className="facets-empty">Nothing found</p>}</Combobox.Empty>
              <Combobox.List className="menu" aria-label={`${label}s`}>
                {(facet: Facet) => (
                  <Combobox.Item key={facet.value} className="menu-item" value={facet}>
                    <bdi className="grow truncate">{facet.value}</bdi>
                    {chosen.includes(facet.value) && <Check />}
                    <span className="count">{formatNumber(facet.notes)}</span>
                  </Combobox.Item>
                )}
              </Combobox.List>
            </Combobox.Popup>
          </Combobox.Positioner>
        </Combobox.Portal>
      </Combobox.Root>
    </Chip>
  );
}
