import { type ReactNode, useState } from 'react';
import type { Facet } from '../../src-main/contract/finding-api.ts';
import { writeQuery } from '../search/field.ts';
import { api } from '../shared/api.ts';
import { formatNumber } from '../shared/format.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { useKnownProperties } from './known-properties.ts';
import { type Unfinished, unfinishedAt } from './query-text.ts';

const SHOWN = 8;

export interface Completion {
  facets: Facet[];
  active: number;
  move(steps: number): void;
  accept(index: number): void;
}

function valuesFrom(source: Unfinished['source'], typed: string): Promise<Facet[]> {
  if ('kind' in source) return api.facets(source.kind, typed);
  return 'key' in source ? api.propertyValues(source.key, typed) : api.propertyKeys(typed);
}

/** The values that could finish the filter at the caret. `resume` is told where completing goes on, if it does. */
export function useCompletion(
  query: string,
  caret: number | null,
  resume: (at: number | null) => void,
): Completion | null {
  const isProperty = useKnownProperties((known) => known.isProperty);
  const term = caret === null ? null : unfinishedAt(query, caret, isProperty);
  const source = JSON.stringify(term?.source);
  const key = `${source} ${term?.typed}`;
  const { value: found } = useLoaded(
    key,
    async () => term && { source, key, facets: await valuesFrom(term.source, term.typed) },
  );
  const [moved, setMoved] = useState({ key, active: 0 });
  if (!term || !found || found.source !== source) return null;

  // The list may be a keystroke behind, and Enter must not take a value that no longer fits.
  const fits = ({ value }: Facet) =>
    found.key === key || value.toLowerCase().includes(term.typed.toLowerCase());
  const starts = ({ value }: Facet) => Number(value.toLowerCase().startsWith(term.typed.toLowerCase()));
  const facets = found.facets
    .filter(fits)
    .sort((a, b) => starts(b) - starts(a))
    .slice(0, SHOWN);
  // A property's key goes on to its values.
  const goesOn = 'keys' in term.source;
  if (facets.every(({ value }) => value === term.typed && !goesOn)) return null;
  const active = moved.key === key ? Math.min(moved.active, facets.length - 1) : 0;
  return {
    facets,
    active,
    move: (steps) => setMoved({ key, active: (active + Math.sign(steps) + facets.length) % facets.length }),
    accept(index) {
      const [finished, at] = term.finish(facets[index].value);
      writeQuery(finished, at);
      resume(goesOn ? at : null);
    },
  };
}

export function Completions({ completion }: { completion: Completion }): ReactNode {
  return (
    <div id="completions" className="popup menu completions" role="listbox" aria-label="Filter values">
      {completion.facets.map(({ value, notes }, index) => (
        <div
          key={value}
          id={`completions-${index}`}
          className="menu-item"
          role="option"
          aria-selected={index === completion.active}
          data-highlighted={index === completion.active || undefined}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => completion.accept(index)}
        >
          <bdi className="grow truncate">{value}</bdi>
          <span className="count">{formatNumber(notes)}</span>
        </div>
      ))}
    </div>
  );
}
