// The query text is the only record of the filters: the chips read it and write it.

import { filterText, type FilterToken, tokenise } from '../../src-main/contract/query.ts';

const CHIP_FILTERS = ['tag', 'path', 'ext', 'links', 'task', 'after', 'before'] as const;

export { filterText };
export type FilterName = (typeof CHIP_FILTERS)[number];
export type FilterTerm = FilterToken & { name: FilterName };

function filterTerms(query: string): FilterTerm[] {
  return tokenise(query).filter(
    (token): token is FilterTerm =>
      token.kind === 'filter' && CHIP_FILTERS.some((name) => name === token.name),
  );
}

/** The filters of these kinds that the query asks for. */
export function filtersIn(query: string, names: FilterName[]): FilterTerm[] {
  return filterTerms(query).filter((term) => names.includes(term.name) && term.value && !term.negated);
}

/** The filter that the caret is at the end of. */
export function filterAt(query: string, caret: number): FilterTerm | undefined {
  return filterTerms(query).find((term) => term.end === caret);
}

/** Takes terms out, each with the OR that tied it to a neighbour. */
export function withoutTerms(query: string, terms: FilterTerm[]): string {
  return terms.reduceRight((text, { start, end }) => {
    const before = text.slice(0, start).trimEnd();
    const after = text.slice(end).trimStart();
    const sides = /\sOR$/.test(before) ? [before.slice(0, -3), after] : [before, after.replace(/^OR\s+/, '')];
    return sides.filter(Boolean).join(' ');
  }, query);
}

export function withoutFilters(query: string): string {
  return withoutTerms(query, filterTerms(query));
}

export function withFilter(query: string, name: FilterName, value: string): string {
  return `${query.trim()} ${filterText(name, value)} `.trimStart();
}
