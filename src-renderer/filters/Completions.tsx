import { type ReactNode, useState } from 'react';
import type { Facet } from '../../src-main/contract/finding-api.ts';
import { writeQuery } from '../search/field.ts';
import { api } from '../shared/api.ts';
import { formatNumber } from '../shared/format.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { filterAt, filterText } from './query-text.ts';

const SHOWN = 8;

export interface Completion {
  facets: Facet[];
  active: number;
  move(steps: number): void;
  accept(index: number): void;
}

/** The values that could finish the `tag:`, `path:` or `ext:` filter that ends at the caret. */
export function useCompletion(query: string, caret: number | null, onDone: () => void): Completion | null {
  const term = caret === null ? undefined : filterAt(query, caret);
  const kind = term?.name === 'after' || term?.name === 'before' ? undefined : term?.name;
  const typed = term?.value ?? '';
  const key = kind ? `${kind}:${typed}` : '';
  const { value: found } = useLoaded(
    key,
    async () => kind && { kind, facets: await api.facets(kind, typed) },
  );
  const [moved, setMoved] = useState({ key, active: 0 });
  if (!term || !kind || found?.kind !== kind) return null;

  // The list may be a keystroke behind, and Enter must not take a value that no longer fits.
  const facets = found.facets
    .filter(({ value }) => value.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, SHOWN);
  if (facets.every(({ value }) => value === typed)) return null;
  const active = moved.key === key ? Math.min(moved.active, facets.length - 1) : 0;
  return {
    facets,
    active,
    move: (steps) => setMoved({ key, active: (active + Math.sign(steps) + facets.length) % facets.length }),
    accept(index) {
      const head = `${query.slice(0, term.start)}${term.negated ? '-' : ''}${filterText(kind, facets[index].value)} `;
      onDone();
      writeQuery(head + query.slice(term.end).trimStart(), head.length);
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
