// The query text is the only record of the filters: the chips read it and write it.

import { FACET_KINDS, type FacetKind } from '../../src-main/contract/finding-api.ts';
import {
  type FilterName,
  filterText,
  type FilterToken,
  propertyFilterText,
  type PropertyToken,
  type Span,
  tokenise,
} from '../../src-main/contract/query.ts';

export type IsProperty = (key: string) => boolean;

/** The filters of these kinds that the query asks for. */
export function filtersIn(query: string, names: readonly FilterName[]): FilterToken[] {
  return tokenise(query).filter(
    (token): token is FilterToken =>
      token.kind === 'filter' && names.includes(token.name) && token.value !== '' && !token.negated,
  );
}

export function propertiesIn(query: string, isProperty: IsProperty): PropertyToken[] {
  return tokenise(query, isProperty).filter(
    (token): token is PropertyToken => token.kind === 'property' && token.value !== '',
  );
}

/** Takes terms out, each with the OR or AND that tied it to a neighbour. */
export function withoutTerms(query: string, terms: Span[]): string {
  return terms.reduceRight((text, { start, end }) => {
    const before = text.slice(0, start).trimEnd();
    const after = text.slice(end).trimStart();
    const untied = before.replace(/\s+(OR|AND)$/, '');
    return [untied, untied === before ? after.replace(/^(OR|AND)\s+/, '') : after].filter(Boolean).join(' ');
  }, query);
}

export function withoutFilters(query: string, isProperty?: IsProperty): string {
  const filters = tokenise(query, isProperty).filter(
    (token) => token.kind === 'property' || (token.kind === 'filter' && token.name !== 'title'),
  );
  return withoutTerms(query, filters);
}

export function withTerm(query: string, term: string): string {
  return `${query.trim()} ${term && `${term} `}`.trimStart();
}

/** A filter that the user is in the middle of. */
export interface Unfinished {
  /** Where its values come from: a kind of filter, the keys of properties, or one property's values. */
  source: { kind: FacetKind } | { keys: true } | { key: string };
  typed: string;
  /** The query, and the caret in it, once a value is taken. */
  finish(value: string): [query: string, caret: number];
}

const OPEN_BRACKET = /(?<=^|\s)(-?)(\[\[?)([^[\]:<>="]*)$/;

export function unfinishedAt(query: string, caret: number, isProperty: IsProperty): Unfinished | null {
  const [head, tail] = [query.slice(0, caret), query.slice(caret)];
  if (/^[^\s\]"]/.test(tail)) return null;
  const replacing =
    (start: number, negated: boolean, write: (value: string) => string): Unfinished['finish'] =>
    (value) => {
      const written = `${head.slice(0, start)}${negated ? '-' : ''}${write(value)}`;
      const rest = tail.replace(/^[\]"]*\s*/, '');
      return [written + (rest && !written.endsWith(' ') ? ' ' : '') + rest, written.length];
    };

  const token = tokenise(head, isProperty).at(-1);
  if (token?.end === caret && token.kind === 'filter') {
    const kind = FACET_KINDS.find((name) => name === token.name);
    if (!kind) return null;
    const finish = replacing(token.start, token.negated, (value) => `${filterText(kind, value)} `);
    return { source: { kind }, typed: token.value.replace(/^\[\[/, ''), finish };
  }
  if (token?.end === caret && token.kind === 'property' && token.value !== null && !head.endsWith(']')) {
    const { key, comparison } = token;
    const finish = replacing(
      token.start,
      token.negated,
      (value) => `${propertyFilterText(key, value, comparison)} `,
    );
    return { source: { key }, typed: token.value.replace(/^\[\[/, ''), finish };
  }
  const open = OPEN_BRACKET.exec(head);
  if (!open) return null;
  const [, minus, brackets, typed] = open;
  const isLink = brackets === '[[';
  const finish = replacing(open.index, minus === '-', (value) =>
    isLink ? `${filterText('links', value)} ` : `[${value}:`,
  );
  return { source: isLink ? { kind: 'links' } : { keys: true }, typed, finish };
}
