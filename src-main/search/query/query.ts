import { DowserError } from '../../contract/errors.ts';
import { type Comparison, type FilterName, hasWord, type Token, tokenise } from '../../contract/query.ts';
import { numericPeriod, type Period } from '../dates/periods.ts';

/** Text that ranks notes. `terms` is words with no order, such as those that describe a note. */
export interface TextItem {
  kind: 'words' | 'phrase' | 'prefix' | 'terms';
  text: string;
}

export interface NamedFilter {
  kind: FilterName;
  value: string;
  /** What the value means as a date, for the filters that take one. */
  period?: Period;
}

export interface PropertyFilter {
  kind: 'property';
  key: string;
  comparison: Comparison;
  value: string | null;
  period?: Period;
}

export type Filter = NamedFilter | PropertyFilter;

/** What a note must satisfy as a whole. */
export type Constraint =
  | TextItem
  | Filter
  | { kind: 'note'; id: number }
  /** Not known by its name only. */
  | { kind: 'readable' }
  | { kind: 'not'; constraint: Constraint }
  | { kind: 'any'; constraints: Constraint[] };

/** Where something is in the query's text. */
export interface Place {
  start: number;
  end: number;
}

export interface Query {
  /** As typed. */
  text: string;
  items: TextItem[];
  constraints: Constraint[];
  /** The filters that are asked for, and not ruled out. */
  filters: (Place & { filter: Filter })[];
  /** A date in the free text. `rest` is the text without it; null if no note is dated then. */
  date?: Place & { period: Period; rest: TextItem[] | null };
}

export const DATE_FILTERS: readonly FilterName[] = ['date', 'after', 'before'];

type PeriodOf = (value: string) => Period | null;

export const isText = (constraint: Constraint): constraint is TextItem => 'text' in constraint;
const isFilter = (constraint: Constraint): constraint is Filter => 'value' in constraint;
const isOptional = ({ kind }: Constraint): boolean => kind === 'words' || kind === 'prefix';

/** Null for what says nothing yet, such as a filter that is being typed. */
function constraintOf(token: Token, text: string, periodOf: PeriodOf): Constraint | null {
  if ('text' in token)
    return token.kind === 'phrase' && !hasWord(token.text) ? null : { kind: token.kind, text: token.text };
  if (!('value' in token) || token.value === '') {
    // Pasted prose such as "type: string" keeps its words.
    const isLast = text.slice(token.end).trim() === '';
    return isLast || token.negated ? null : { kind: 'words', text: text.slice(token.start, token.end) };
  }
  if (token.kind === 'property') {
    const { kind, key, comparison, value } = token;
    const period = value === null ? null : periodOf(value);
    return { kind, key, comparison, value, ...(period && { period }) };
  }
  const { name: kind, value } = token;
  if (!DATE_FILTERS.includes(kind)) return { kind, value };
  const period = periodOf(value);
  if (period) return { kind, value, period };
  throw new DowserError(
    'invalid-request',
    `${kind}:${value} is not a date. Write it like 2024, 2024-03, 2024-03-15, yesterday or "last week".`,
  );
}

/** Alternatives joined by OR. AND makes the groups on both its sides required. */
interface Group {
  members: Constraint[];
  isRequired: boolean;
}

export function queryOf(text: string, tokens: readonly Token[], periodOf: PeriodOf): Query {
  const query: Query = { text, items: [], constraints: [], filters: [] };
  const groups: Group[] = [];
  let operator: 'or' | 'and' | null = null;
  for (const token of tokens) {
    const last = groups.at(-1);
    if (last && (token.kind === 'or' || token.kind === 'and')) {
      operator = token.kind;
      continue;
    }
    const inner =
      token.kind === 'or' || token.kind === 'and' ? wordOf(token) : constraintOf(token, text, periodOf);
    if (!inner) continue;
    if (isFilter(inner) && !token.negated)
      query.filters.push({ filter: inner, start: token.start, end: token.end });
    const constraint: Constraint = token.negated ? { kind: 'not', constraint: inner } : inner;
    if (last && operator === 'or') last.members.push(constraint);
    else groups.push({ members: [constraint], isRequired: operator === 'and' });
    if (last && operator === 'and') last.isRequired = true;
    operator = null;
  }

  let open: TextItem | undefined;
  for (const { members, isRequired } of groups) {
    const [first] = members;
    const isPlain = members.length === 1 && first.kind === 'words';
    if (open && isPlain) open.text += ` ${first.text}`;
    else {
      query.items.push(...members.filter(isText).map((item) => ({ ...item })));
      open = isPlain ? query.items.at(-1) : undefined;
    }
    const isWordless = members.some((member) => isText(member) && !hasWord(member.text));
    if (members.every(isOptional) && (!isRequired || isWordless)) continue;
    query.constraints.push(members.length === 1 ? first : { kind: 'any', constraints: members });
  }
  query.items = query.items.filter((item) => hasWord(item.text));
  return query;
}

/** With nothing before it, an operator is a word. */
const wordOf = ({ kind }: Token): TextItem => ({ kind: 'words', text: kind.toUpperCase() });

/** The query as it reads with no index at hand: it has no properties, and its dates are in figures. */
export function parseQuery(typed: string): Query {
  const text = typed.toWellFormed();
  return queryOf(text, tokenise(text), numericPeriod);
}

/** What the query says, without its operators. */
export function plainText({ items }: Pick<Query, 'items'>): string {
  return items.map((item) => item.text).join(' ');
}

/** What the model reads. With the date in it, every note of that time would seem to be on the subject. */
export function subjectOf(query: Query): string {
  return plainText({ items: query.date?.rest ?? [] }) || plainText(query);
}

/** The query's text with something else in that place. */
export function replaced({ text }: Query, { start, end }: Place, replacement: string): string {
  return [text.slice(0, start).trim(), replacement, text.slice(end).trim()].filter(Boolean).join(' ');
}
