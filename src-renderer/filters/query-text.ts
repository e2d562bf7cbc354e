// The query text is the only record of the filters: the chips read it and write it.

export type FilterName = 'tag' | 'path' | 'ext' | 'after' | 'before';

export interface FilterTerm {
  name: FilterName;
  value: string;
  negated: boolean;
  start: number;
  end: number;
}

const TERM = /-?(?:\w+:)?["“”][^"“”]*["“”]?|\S+/g;
const FILTER = /^(-?)(?:(tag|path|ext|after|before):|#(?![#\d]))["“”]?(.*?)["“”]?$/is;

function filterTerms(query: string): FilterTerm[] {
  return [...query.matchAll(TERM)].flatMap(({ 0: term, index: start }) => {
    const [, minus, name = 'tag', value] = FILTER.exec(term) ?? [];
    if (value === undefined) return [];
    return {
      name: name.toLowerCase() as FilterName,
      value,
      negated: minus === '-',
      start,
      end: start + term.length,
    };
  });
}

/** The filters of these kinds that the query asks for. */
export function filtersIn(query: string, names: FilterName[]): FilterTerm[] {
  return filterTerms(query).filter((term) => names.includes(term.name) && term.value && !term.negated);
}

/** The filter that the caret is at the end of. */
export function filterAt(query: string, caret: number): FilterTerm | undefined {
  return filterTerms(query).find((term) => term.end === caret);
}

export function filterText(name: FilterName, value: string): string {
  return /\s/.test(value) ? `${name}:"${value}"` : `${name}:${value}`;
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
