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

/** The blocks that match, in order of id, and FTS5's bm25() for each, made positive. */
export interface Postings {
  blocks: Int32Array;
  scores: Float32Array;
  /** How many blocks match in any language, which is what bm25() went by. */
  matching: number;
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

// Without the plus, FTS5 would be asked for each block apart, and would count the term's rows each time.
const AMONG = 'AND +rowid IN (SELECT value FROM json_each(?))';

/** With `among`, only those blocks are scored, and counted in `matching`. */
export function scoreBlocks(db: Connection, sequence: TermSequence, among?: readonly number[]): Postings {
  // The LIMIT keeps the subquery apart: FTS5 does not allow bm25() inside an aggregate.
  const [blocks, units] = db.columns<[number[], number[]]>(
    `SELECT json_group_array(id), json_group_array(units) FROM (
      SELECT rowid AS id, CAST(bm25(block_terms, ${COLUMN_WEIGHTS}) / ${-SCORE_UNIT} AS INTEGER) AS units
      FROM block_terms WHERE block_terms MATCH ? ${among ? AMONG : ''} LIMIT -1)`,
    toMatch(sequence),
    ...(among ? [`[${among.join()}]`] : []),
  );
  const scores = new Float32Array(units);
  for (let i = 0; i < scores.length; i++) scores[i] *= SCORE_UNIT;
  return { blocks: new Int32Array(blocks), scores, matching: blocks.length };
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
