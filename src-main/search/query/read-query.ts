import { type Token, tokenise } from '../../contract/query.ts';
import { findPeriod, readPeriod } from '../dates/dates.ts';
import type { Period } from '../dates/periods.ts';
import { DATE_FILTERS, type Query, queryOf } from './query.ts';

/** What the meaning of a query depends on. A plain query asks neither. */
export interface Library {
  hasProperty(key: string): boolean;
  hasNotesDated(period: Period): boolean;
}

function possibleDate(token: Token): string[] {
  const mayBeDate =
    token.kind === 'property' || (token.kind === 'filter' && DATE_FILTERS.includes(token.name));
  return mayBeDate && token.value ? [token.value] : [];
}

/** The text with all but its plain words blotted out. */
function freeText(text: string, tokens: readonly Token[]): string {
  return tokens
    .filter(({ kind, negated }) => kind !== 'words' || negated)
    .reduce((free, { start, end }) => free.slice(0, start) + '|'.repeat(end - start) + free.slice(end), text);
}

/** Any text is a query. The one error is a date filter that cannot be read. */
export async function readQuery(
  typed: string,
  library: Library,
  findsDates: boolean,
  now = new Date(),
): Promise<Query> {
  const text = typed.toWellFormed();
  const tokens = tokenise(text, library.hasProperty);
  const periods = new Map<string, Period | null>();
  for (const value of tokens.flatMap(possibleDate)) periods.set(value, await readPeriod(value, now));
  const periodOf = (value: string): Period | null => periods.get(value) ?? null;
  const query = queryOf(text, tokens, periodOf);

  const mention = findsDates ? await findPeriod(freeText(text, tokens), now) : null;
  if (!mention) return query;
  const { period, index: start, length } = mention;
  const end = start + length;
  const others = tokens.map((token): Token => {
    if (token.kind !== 'words' || token.end <= start || token.start >= end) return token;
    return { ...token, text: `${text.slice(token.start, start)} ${text.slice(end, token.end)}`.trim() };
  });
  const rest = library.hasNotesDated(period) ? queryOf(text, others, periodOf).items : null;
  return { ...query, date: { period, start, end, rest } };
}
