import { Menu } from '@base-ui/react/menu';
import { Calendar } from 'lucide-react';
import type { ReactNode } from 'react';
import { searchField } from '../search/field.ts';
import { setQuery } from '../search/store.ts';
import { MenuChoices, MenuPopup } from '../ui/menu.tsx';
import { Chip, queryWithout, useFilters } from './Chip.tsx';
import type { FilterName } from './query-text.ts';

const NAMES: FilterName[] = ['after', 'before'];

function daysAgo(days: number): string {
  const date = new Date();
  date.setDate(date.getDate() - days);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
}

function periods(): { value: string; label: string }[] {
  return [
    { value: '', label: 'Any time' },
    { value: `after:${daysAgo(7)}`, label: 'Past week' },
    { value: `after:${daysAgo(30)}`, label: 'Past month' },
    { value: `after:${daysAgo(91)}`, label: 'Past 3 months' },
    { value: `after:${daysAgo(365)}`, label: 'Past year' },
    { value: `before:${daysAgo(365)}`, label: 'Over a year old' },
  ];
}

export function DateChip(): ReactNode {
  const written = useFilters(...NAMES)
    .map(({ name, value }) => `${name}:${value}`)
    .join(' ');
  const options = periods();
  const summary =
    written && (options.find(({ value }) => value === written)?.label ?? written.replaceAll(':', ' '));
  const choose = (period: string) =>
    setQuery(`${queryWithout(NAMES).trim()} ${period && `${period} `}`.trimStart());
  return (
    <Chip label="Date" names={NAMES} active={written !== ''}>
      <Menu.Root>
        <Menu.Trigger className="chip-button" aria-label={`Date ${summary}`.trim()}>
          <Calendar />
          <span className="truncate">{summary || 'Date'}</span>
        </Menu.Trigger>
        <MenuPopup finalFocus={searchField}>
          <MenuChoices value={written} options={options} onChange={choose} />
        </MenuPopup>
      </Menu.Root>
    </Chip>
  );
}
