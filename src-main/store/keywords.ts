import type { LanguageMark } from '../text/language-tally.ts';
import type { Connection } from './database.ts';

/** Terms in a row. */
export interface TermSequence {
  terms: string[];
  /** The last is the start of a term. */
  prefix?: boolean;
  /** In any order, with up to this many words between them. */
  near?: number;
  /** Only in the title, the aliases or the file's name. */
  inTitle?: boolean;
  /** Only in blocks with one of these marks. `Lexicon` sees to that; the functions here do not. */
  marks?: LanguageMark[];
}

/** The blocks that match, in order of id, and FTS5's bm25() for each, made positive and divided by its IDF. */
export interface Postings {
  blocks: Int32Array;
  scores: Float32Array;
}

/** How much an occurrence counts in the title, a heading or tag, the body, and the other forms of a word. */
const COLUMN_WEIGHTS = '3, 1, 1, 1';

const quote = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** Equal for equal sequences, so it also serves as a key. */
export function toMatch({ terms, prefix, near, inTitle }: TermSequence): string {
  if (near !== undefined) return `NEAR(${terms.map(quote).join(' ')}, ${near})`;
  return (inTitle ? 'title : ' : '') + quote(terms.join(' ')) + (prefix ? '*' : '');
}

/** Scores cross as whole numbers of this unit, which SQLite writes as JSON much faster than fractions. */
const SCORE_UNIT = 2 ** -44;

/** FTS5's own inverse document frequency, which is all but 0 for a term in half of the rows. */
export function fts5Idf(rows: number, matching: number): number {
  const idf = Math.log((rows - matching + 0.5) / (matching + 0.5));
  return idf > 0 ? idf : 1e-6;
}

/** The rows that bm25() reckons with, half-written notes included: the first varint of FTS5's averages record. */
function countRows(db: Connection): number {
  let rows = 0;
  for (const byte of db.value<Uint8Array>('SELECT block FROM block_terms_data WHERE id = 1') ?? []) {
    rows = rows * 128 + (byte & 127);
    if (byte < 128) break;
  }
  return rows;
}

export function scoreBlocks(db: Connection, sequence: TermSequence): Postings {
  // The LIMIT keeps the subquery apart: FTS5 does not allow bm25() inside an aggregate.
  const [blocks, units] = db.columns<[number[], number[]]>(
    `SELECT json_group_array(id), json_group_array(units) FROM (
      SELECT rowid AS id, CAST(bm25(block_terms, ${COLUMN_WEIGHTS}) / ${-SCORE_UNIT} AS INTEGER) AS units
      FROM block_terms WHERE block_terms MATCH ? LIMIT -1)`,
    toMatch(sequence),
  );
  const scores = new Float32Array(units);
  const unit = blocks.length > 0 ? SCORE_UNIT / fts5Idf(countRows(db), blocks.length) : 0;
  for (let i = 0; i < scores.length; i++) scores[i] *= unit;
  return { blocks: new Int32Array(blocks), scores };
}

/** The blocks that hold all of the sequences, unscored. */
export function matchBlocks(db: Connection, ...sequences: TermSequence[]): number[] {
  return db.columns<[number[]]>(
    'SELECT json_group_array(rowid) FROM block_terms WHERE block_terms MATCH ?',
    sequences.map(toMatch).join(' AND '),
  )[0];
}

export function isIndexed(db: Connection, sequence: TermSequence): boolean {
  return db.value('SELECT 1 FROM block_terms WHERE block_terms MATCH ? LIMIT 1', toMatch(sequence)) === 1;
}

export type WordColumns = [words: string[], counts: number[]];

const WORDS = 'SELECT json_group_array(word), json_group_array(count) FROM';
const startingWith = (prefix: string): [string, string] => [prefix, `${prefix}\u{10ffff}`];

/** The most frequent words that start with the prefix. */
export function wordsStartingWith(db: Connection, prefix: string, most: number): WordColumns {
  return db.columns(
    `${WORDS} (SELECT * FROM words WHERE word >= ? AND word < ? ORDER BY count DESC, word LIMIT ?)`,
    ...startingWith(prefix),
    most,
  );
}

export function wordsOfLength(
  db: Connection,
  prefix: string,
  shortest: number,
  longest: number,
): WordColumns {
  return db.columns(
    `${WORDS} words WHERE word >= ? AND word < ? AND length(word) BETWEEN ? AND ?`,
    ...startingWith(prefix),
    shortest,
    longest,
  );
}

/** The start of some words, and how long they are at most. */
export type WordStart = [start: string, longest: number];

export function wordsWithStarts(db: Connection, starts: readonly WordStart[]): WordColumns {
  return db.columns(
    `${WORDS} (SELECT DISTINCT word, count FROM json_each(?) CROSS JOIN words
      ON word >= (value ->> 0) AND word < (value ->> 0) || char(0x10ffff) AND length(word) <= (value ->> 1))`,
    JSON.stringify(starts),
  );
}

/** The words of such lengths that start with a Latin letter, with spaces between. */
export function longWords(db: Connection, shortest: number, longest: number): string {
  return (
    db.value<string | null>(
      `SELECT group_concat(word, ' ') FROM words WHERE word >= 'a' AND word < '{' AND length(word) BETWEEN ? AND ?`,
      shortest,
      longest,
    ) ?? ''
  );
}

export function isKnownWord(db: Connection, word: string): boolean {
  return db.value('SELECT 1 FROM words WHERE word = ?', word) === 1;
}

/** Those of the words that are in some note. */
export function knownWords(db: Connection, words: readonly string[]): WordColumns {
  return db.columns(`${WORDS} words WHERE word IN (SELECT value FROM json_each(?))`, JSON.stringify(words));
}
