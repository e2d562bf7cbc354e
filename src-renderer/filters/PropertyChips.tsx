import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Comparison, propertyFilterText, type PropertyToken } from '../../src-main/contract/query.ts';
import { searchField, writeQuery } from '../search/field.ts';
import { setQuery, useSearch } from '../search/store.ts';
import { api } from '../shared/api.ts';
import { type Choice, facetChoice, type List, Picker } from '../ui/Picker.tsx';
import { Chip } from './Chip.tsx';
import { useKnownProperties } from './known-properties.ts';
import { propertiesIn, withoutTerms, withTerm } from './query-text.ts';

type Shown = Pick<PropertyToken, 'key' | 'comparison' | 'value' | 'negated'>;

const SIGNS = { '=': ':', '<': ' <', '<=': ' ≤', '>': ' >', '>=': ' ≥' };

/** A number, or a date as far as it has been typed. */
const COMPARABLE = /^-?\d[\d.,-]*$/;

function describe({ key, comparison, value, negated }: Shown): string {
  if (value === null) return `${negated ? 'Has no' : 'Has'} ${key}`;
  return `${negated ? 'Not ' : ''}${key}${SIGNS[comparison]} ${value}`;
}

function queryWithoutNth(index: number): string {
  const { query } = useSearch.getState();
  return withoutTerms(
    query,
    propertiesIn(query, useKnownProperties.getState().isProperty).slice(index, index + 1),
  );
}

function valuesOf(key: string, rest: () => string): List {
  const choose = (value: string | null, comparison?: Comparison) => () =>
    setQuery(withTerm(rest(), propertyFilterText(key, value, comparison)));
  return {
    name: `Values of ${key}`,
    prompt: `A value of ${key}`,
    async load(text): Promise<Choice[]> {
      const [, sign, typed] = /^\s*([<>]=?)?\s*(.*?)\s*$/s.exec(text)!;
      const comparisons = (sign ? [sign] : ['>=', '<=']) as Comparison[];
      const compared = (typed && (sign || COMPARABLE.test(typed)) ? comparisons : []).map((comparison) => ({
        label: `${SIGNS[comparison].trim()} ${typed}`,
        pick: choose(typed, comparison),
      }));
      const values = sign ? [] : await api.propertyValues(key, typed);
      return [
        ...(text === '' ? [{ label: 'Any value', pick: choose(null) }] : []),
        ...values.slice(0, 50).map((facet) => ({ ...facetChoice(facet), pick: choose(facet.value) })),
        ...compared,
      ];
    },
  };
}

const KEYS: List = {
  name: 'Properties',
  prompt: 'Find a property',
  load: async (text) =>
    (await api.propertyKeys(text)).map((facet) => ({
      ...facetChoice(facet),
      pick: () => valuesOf(facet.value, () => useSearch.getState().query),
    })),
};

/** A chip for each property that the query filters by, and one that adds another. */
export function PropertyChips(): ReactNode {
  const isProperty = useKnownProperties((known) => known.isProperty);
  // As text, so that typing which leaves them as they are causes no render.
  const found = useSearch(({ query }) =>
    JSON.stringify(propertiesIn(query, isProperty), ['key', 'comparison', 'value', 'negated']),
  );
  return (
    <>
      {(JSON.parse(found) as Shown[]).map((filter, index) => (
        <Chip
          key={index}
          clear={{ label: `Clear the ${filter.key} filter`, run: () => writeQuery(queryWithoutNth(index)) }}
        >
          <Picker
            className="chip-button"
            label={describe(filter)}
            list={valuesOf(filter.key, () => queryWithoutNth(index))}
            finalFocus={searchField}
          >
            <ListFilter />
            <bdi className="truncate">{describe(filter)}</bdi>
          </Picker>
        </Chip>
      ))}
      <Chip clear={false}>
        <Picker className="chip-button" label="Property" list={KEYS} finalFocus={searchField}>
          <ListFilter />
          Property
        </Picker>
      </Chip>
    </>
  );
}
