import { DowserError } from '../../contract/errors.ts';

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

const KEYS = 'tag|path|title|ext|after|before';
const TOKEN = new RegExp(
  String.raw`(?<not>-)?(?:(?<key>${KEYS}):(?!//))?(?:["“”„](?<quoted>[^"“”„]*)["“”]|(?<bare>\S+))`,
  'giu',
);
const UNFINISHED_FILTER = new RegExp(`^(${KEYS}):$`, 'i');
// The plain pattern goes first, as the other takes milliseconds to compile.
const hasWord = (text: string): boolean =>
  /[a-z\d]/i.test(text) || /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text);
/** A command's flag or a negative number, after its dash. */
const NOT_AN_EXCLUSION = /^(-|[.,]?\d|[a-z]{1,2}(?![\p{L}\p{N}]))/iu;
const TAG = /^#(?!\d+(?![\p{L}\p{N}_/-]))([\p{L}\p{N}\p{Extended_Pictographic}_].*?)[.,;:!?]*$/u;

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

function readFilter(key: string, value: string): Constraint | null {
  if (value.trim() === '') return null;
  if (key === 'after' || key === 'before') return { kind: key, time: readDate(key, value) };
  return { kind: key as 'tag' | 'path' | 'title' | 'ext', value };
}

function readText(text: string): Constraint | null {
  const tag = text.startsWith('#') && TAG.exec(text);
  if (tag) return { kind: 'tag', value: tag[1] };
  if (text.endsWith('*') && /^[^*]*[\p{L}\p{N}\p{M}]\*$/u.test(text))
    return { kind: 'prefix', text: text.slice(0, -1) };
  return { kind: 'words', text };
}

function readToken(match: RegExpExecArray): Constraint | null {
  const { not, key, quoted, bare } = match.groups as Record<string, string | undefined>;
  let constraint: Constraint | null;
  if (key) constraint = readFilter(key.toLowerCase(), quoted ?? bare?.replace(/^["“”„]/, '') ?? '');
  else if (UNFINISHED_FILTER.test(bare ?? '')) return null;
  else if (quoted !== undefined) constraint = hasWord(quoted) ? { kind: 'phrase', text: quoted } : null;
  else if (not && (NOT_AN_EXCLUSION.test(bare ?? '') || !hasWord(bare ?? ''))) {
    return { kind: 'words', text: match[0] };
  } else constraint = readText(bare ?? '');
  return constraint && not ? { kind: 'not', constraint } : constraint;
}

export const isText = (constraint: Constraint): constraint is TextItem => 'text' in constraint;
const isOptional = ({ kind }: Constraint): boolean => kind === 'words' || kind === 'prefix';
const isOr = (token: Constraint): boolean => token.kind === 'words' && token.text === 'OR';

/** Any text is a query. The one error is a date that cannot be read. */
export function parseQuery(text: string): Query {
  const tokens = [...text.toWellFormed().matchAll(TOKEN)].flatMap((match) => readToken(match) ?? []);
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
