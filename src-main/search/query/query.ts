import { DowserError } from '../../contract/errors.ts';
import { hasWord, type Token, tokenise } from '../../contract/query.ts';

/** Text that ranks notes. `terms` is words with no order, such as those that describe a note. */
export interface TextItem {
  kind: 'words' | 'phrase' | 'prefix' | 'terms';
  text: string;
}

/** What a note must satisfy as a whole. */
export type Constraint =
  | TextItem
  | { kind: 'tag' | 'path' | 'title' | 'ext'; value: string }
  | { kind: 'after' | 'before'; time: number }
  | { kind: 'note'; id: number }
  | { kind: 'not'; constraint: Constraint }
  | { kind: 'any'; constraints: Constraint[] };

export interface Query {
  items: TextItem[];
  constraints: Constraint[];
}

/** The start of the year, month or day, in local time. */
function readDate(key: string, value: string): number {
  const [, year, month = '1', day = '1'] = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(value) ?? [];
  const date = new Date(2000, 0, 1);
  date.setFullYear(Number(year), Number(month) - 1, Number(day));
  if (date.getMonth() === Number(month) - 1 && date.getDate() === Number(day)) return date.getTime();
  throw new DowserError(
    'invalid-request',
    `${key}:${value} is not a date. Write it like 2024, 2024-03 or 2024-03-15.`,
  );
}

function readToken(token: Token, text: string): Constraint | null {
  let constraint: Constraint;
  if (token.kind === 'filter' && token.value === '') return null;
  if (token.kind === 'phrase' && !hasWord(token.text)) return null;
  if ('text' in token) constraint = { kind: token.kind, text: token.text };
  else if (
    token.kind !== 'filter' ||
    token.name === 'links' ||
    token.name === 'task' ||
    token.name === 'date'
  ) {
    return { kind: 'words', text: text.slice(token.start, token.end) };
  } else if (token.name === 'after' || token.name === 'before') {
    constraint = { kind: token.name, time: readDate(token.name, token.value) };
  } else constraint = { kind: token.name, value: token.value };
  return token.negated ? { kind: 'not', constraint } : constraint;
}

export const isText = (constraint: Constraint): constraint is TextItem => 'text' in constraint;
const isOptional = ({ kind }: Constraint): boolean => kind === 'words' || kind === 'prefix';
const isOr = (token: Constraint): boolean => token.kind === 'words' && token.text === 'OR';

/** Any text is a query. The one error is a date that cannot be read. */
export function parseQuery(text: string): Query {
  const tokens = tokenise(text.toWellFormed()).flatMap((token) => readToken(token, text) ?? []);
  const groups: Constraint[][] = [];
  for (let i = 0; i < tokens.length; i++) {
    if (isOr(tokens[i]) && groups.length > 0) {
      if (i + 1 < tokens.length) groups[groups.length - 1].push(tokens[++i]);
    } else groups.push([tokens[i]]);
  }
  const query: Query = { items: [], constraints: [] };
  let open: TextItem | undefined;
  for (const group of groups) {
    const [first] = group;
    if (open && group.length === 1 && first.kind === 'words') open.text += ` ${first.text}`;
    else {
      query.items.push(...group.filter(isText));
      open = group.length === 1 && first.kind === 'words' ? first : undefined;
    }
    if (group.every(isOptional)) continue;
    query.constraints.push(group.length === 1 ? first : { kind: 'any', constraints: group });
  }
  query.items = query.items.filter((item) => hasWord(item.text));
  return query;
}

/** What the query says, without its operators: the text that the model reads. */
export function plainText({ items }: Query): string {
  return items.map((item) => item.text).join(' ');
}
