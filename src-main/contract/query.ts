// The one grammar of a query. The engine gives the tokens their meaning; the window edits the text by their spans.

export const FILTER_NAMES = [
  'tag',
  'path',
  'title',
  'ext',
  'links',
  'task',
  'date',
  'after',
  'before',
] as const;
export type FilterName = (typeof FILTER_NAMES)[number];

/** What the window calls two of the filters. */
const SYNONYMS: Record<string, FilterName> = { type: 'ext', folder: 'path' };

/** Keys of front matter that Dowser gives a meaning of its own, and so does not keep as properties. */
const OWN_PROPERTIES = new Map<string, FilterName>([
  ['tags', 'tag'],
  ['title', 'title'],
  ['aliases', 'title'],
]);

export type Comparison = '=' | '<' | '<=' | '>' | '>=';

/** Where a token is in the query, with its dash and its quotes. */
export interface Span {
  start: number;
  end: number;
  negated: boolean;
}

export interface TextToken extends Span {
  kind: 'words' | 'phrase' | 'prefix';
  text: string;
}

export interface OperatorToken extends Span {
  kind: 'or' | 'and';
}

export interface FilterToken extends Span {
  kind: 'filter';
  name: FilterName;
  /** Empty while it is still to be typed. */
  value: string;
}

export interface PropertyToken extends Span {
  kind: 'property';
  key: string;
  comparison: Comparison;
  /** Null asks only that the note has the property. Empty while it is still to be typed. */
  value: string | null;
}

export type Token = TextToken | OperatorToken | FilterToken | PropertyToken;

type Unplaced<Each = Token> = Each extends Token ? Omit<Each, keyof Span> : never;
type Groups = Record<string, string | undefined>;

const QUOTE = '["“”„]';
const UNQUOTED = '[^"“”„]';
/** Not `https://` or `std::vector`. */
const COLON = ':(?!//|:)';
const COMPARISON = '(?<comparison>[<>]=?|=)?';
/** A quote that is still open takes the rest of the query. */
const VALUE = String.raw`(?:${QUOTE}(?<quoted>${UNQUOTED}*)(?:${QUOTE}|$)|\[\[(?<link>[^\]]*)\]\]|(?<bare>\S*))`;
const NAMES = [...FILTER_NAMES, ...Object.keys(SYNONYMS)].join('|');

const FILTER = new RegExp(`^(?<name>${NAMES})${COLON}${VALUE}`, 'i');
const BARE_PROPERTY = new RegExp(String.raw`^(?<key>[^\s\d:"“”„[#-][^\s:]*)${COLON}${COMPARISON}${VALUE}`);
const BRACKETED_PROPERTY = new RegExp(
  String.raw`^\[${QUOTE}?(?<key>[^[\]:<>="“”„]+)${QUOTE}?` +
    String.raw`(?:(?<colon>::?|(?=[<>=]))\s*${COMPARISON}\s*` +
    String.raw`(?:${QUOTE}(?<quoted>${UNQUOTED}*)(?:${QUOTE}|$)|\[\[(?<link>[^\]]*)\]\]|(?<bare>[^\]]*)))?` +
    String.raw`(?:\](?!\S)|$)`,
);
const PHRASE = new RegExp(`^${QUOTE}(${UNQUOTED}*)["“”]`);
const TAG = /^#(?!\d+(?![\p{L}\p{N}_/-]))([\p{L}\p{N}\p{Extended_Pictographic}_].*?)[.,;:!?]*$/u;
const PREFIX = /^[^*]*[\p{L}\p{N}\p{M}]\*$/u;
/** A command's flag or a negative number, after its dash. */
const NOT_AN_EXCLUSION = /^(-|[.,]?\d|[a-z]{1,2}(?![\p{L}\p{N}]))/iu;

// The plain pattern goes first, as the other takes milliseconds to compile.
export const hasWord = (text: string): boolean =>
  /[a-z\d]/i.test(text) || /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text);

const valueOf = ({ quoted, link, bare }: Groups): string => (quoted ?? link ?? bare ?? '').trim();

/** The token that the text starts with, and its length. */
function readToken(text: string, isProperty: (key: string) => boolean): [Unplaced, number] {
  const filter = FILTER.exec(text);
  if (filter) {
    const typed = filter.groups!.name.toLowerCase();
    const name = SYNONYMS[typed] ?? (typed as FilterName);
    return [{ kind: 'filter', name, value: valueOf(filter.groups!) }, filter[0].length];
  }
  const bracketed = BRACKETED_PROPERTY.exec(text);
  const property = bracketed ?? BARE_PROPERTY.exec(text);
  const key = property?.groups!.key.trim();
  if (property && key && isProperty(key)) {
    const groups: Groups = property.groups!;
    const comparison = (groups.comparison ?? '=') as Comparison;
    const value = bracketed && groups.colon === undefined ? null : valueOf(groups);
    return [{ kind: 'property', key, comparison, value }, property[0].length];
  }
  const own = bracketed && valueOf(bracketed.groups!) ? OWN_PROPERTIES.get(key!.toLowerCase()) : undefined;
  if (bracketed && own)
    return [{ kind: 'filter', name: own, value: valueOf(bracketed.groups!) }, bracketed[0].length];
  const phrase = PHRASE.exec(text);
  if (phrase) return [{ kind: 'phrase', text: phrase[1] }, phrase[0].length];
  const [word] = /^\S*/.exec(text)!;
  const tag = word.startsWith('#') && TAG.exec(word);
  if (tag || word === '#') return [{ kind: 'filter', name: 'tag', value: tag ? tag[1] : '' }, word.length];
  if (word.endsWith('*') && PREFIX.test(word))
    return [{ kind: 'prefix', text: word.slice(0, -1) }, word.length];
  return [{ kind: 'words', text: word }, word.length];
}

/**
 * Any text is a query. `isProperty` says whether some note has a property of that name: if none has,
 * `rating:7` and `[rating]` are plain text.
 */
export function tokenise(query: string, isProperty: (key: string) => boolean = () => false): Token[] {
  const tokens: Token[] = [];
  const words = /\S+/g;
  for (let match; (match = words.exec(query));) {
    const { 0: word, index: start } = match;
    let negated = word.length > 1 && word.startsWith('-');
    let [token, length] = readToken(query.slice(start + Number(negated)), isProperty);
    const isWord = token.kind === 'words' || token.kind === 'prefix';
    if (word === 'OR' || word === 'AND') token = { kind: word === 'OR' ? 'or' : 'and' };
    else if (negated && isWord && (NOT_AN_EXCLUSION.test(word.slice(1)) || !hasWord(word))) {
      [token, length, negated] = [{ kind: 'words', text: word }, word.length, false];
    }
    words.lastIndex = start + Number(negated) + length;
    tokens.push({ ...token, start, end: words.lastIndex, negated });
  }
  return tokens;
}

/** The names that the query would use as properties, if notes had them. */
export function possibleProperties(query: string): string[] {
  const keys = new Set<string>();
  tokenise(query, (key) => !keys.add(key));
  return [...keys];
}

const written = (value: string): string =>
  /^[<>=]|[\s[\]]/.test(value) ? `"${value.replace(/["“”„]/g, ' ')}"` : value;

export function filterText(name: FilterName, value: string): string {
  return `${name}:${written(value)}`;
}

export function propertyFilterText(key: string, value: string | null, comparison: Comparison = '='): string {
  return value === null ? `[${key}]` : `[${key}:${comparison === '=' ? '' : comparison}${written(value)}]`;
}
