import { Popover } from '@base-ui/react/popover';
import { Calendar, Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FilterName } from '../../src-main/contract/query.ts';
import { searchField, writeQuery } from '../search/field.ts';
import { setQuery } from '../search/store.ts';
import { formatDays } from '../shared/format.ts';
import { Chip, queryWithout, useFilters } from './Chip.tsx';
import { addDays, type DayRange, rangeOf, rangeText, today } from './date-range.ts';
import { withTerm } from './query-text.ts';

const NAMES: FilterName[] = ['after', 'before', 'date'];
const ANY_TIME = { from: '', to: '' };

function periods(): (DayRange & { label: string })[] {
  const ago = (days: number) => addDays(today(), -days);
  return [
    { ...ANY_TIME, label: 'Any time' },
    { from: ago(7), to: '', label: 'Past week' },
    { from: ago(30), to: '', label: 'Past month' },
    { from: ago(91), to: '', label: 'Past 3 months' },
    { from: ago(365), to: '', label: 'Past year' },
    { from: '', to: ago(366), label: 'Over a year old' },
  ];
}

function RangeForm({ initial, choose }: { initial: DayRange; choose: (range: DayRange) => void }): ReactNode {
  const [range, setRange] = useState(initial);
  const field = (end: keyof DayRange) => ({
    className: 'input',
    type: 'date',
    value: range[end],
    onChange: ({ target }: { target: HTMLInputElement }) => setRange({ ...range, [end]: target.value }),
  });
  return (
    <form
      className="date-range"
      onSubmit={(event) => {
        event.preventDefault();
        choose(range);
      }}
    >
      <label>
        From <input {...field('from')} max={range.to || '9998-12-31'} />
      </label>
      <label>
        To <input {...field('to')} min={range.from} max="9998-12-31" />
      </label>
      <button type="submit" className="button">
        Apply
      </button>
    </form>
  );
}

export function DateChip(): ReactNode {
  const [open, setOpen] = useState(false);
  const filters = useFilters(...NAMES);
  const range = rangeOf(filters);
  const options = periods();
  const period = options.find(({ from, to }) => from === range?.from && to === range.to);
  const asTyped = filters.map(({ name, value }) => (name === 'date' ? value : `${name} ${value}`)).join(' ');
  const summary = asTyped && (period?.label ?? (range ? formatDays(range.from, range.to) : asTyped));

  function choose(chosen: DayRange): void {
    setQuery(withTerm(queryWithout(NAMES), rangeText(chosen)));
    setOpen(false);
  }
  return (
    <Chip
      clear={summary !== '' && { label: 'Clear the date filter', run: () => writeQuery(queryWithout(NAMES)) }}
    >
      <Popover.Root open={open} onOpenChange={setOpen}>
        <Popover.Trigger className="chip-button" aria-label={`Date ${summary}`.trim()}>
          <Calendar />
          <span className="truncate">{summary || 'Date'}</span>
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Positioner className="floating" align="start" sideOffset={6} collisionPadding={8}>
            <Popover.Popup className="popup menu dates" aria-label="Dates" finalFocus={searchField}>
              {options.map((option) => (
                <button
                  key={option.label}
                  type="button"
                  className="menu-item"
                  aria-pressed={option === period}
                  onClick={() => choose(option)}
                >
                  <span className="grow">{option.label}</span>
                  {option === period && <Check />}
                </button>
              ))}
              <div className="menu-separator" />
              <RangeForm initial={range ?? ANY_TIME} choose={choose} />
            </Popover.Popup>
          </Popover.Positioner>
        </Popover.Portal>
      </Popover.Root>
    </Chip>
  );
}
