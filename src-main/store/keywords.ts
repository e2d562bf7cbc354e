import type { Connection } from './database.ts';

/** Terms in a row. */
export interface TermSequence {
  terms: string[];
  /** The last is the start of a term. */
  prefix?: boolean;
  /** In any order, with up to this many words between them. */
  near?: number;
}

/** The blocks that match, in order of id, and FTS5's bm25() for each, made positive. */
export interface Postings {
  blocks: Int32Array;
  scores: Float32Array;
}

/** How much an occurrence counts in the title, a heading or tag, the body, and the other forms of a word. */
const COLUMN_WEIGHTS = process.env.X_CW ?? '3, 1, 1, 1';

const quote = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** Equal for equal sequences, so it also serves as a key. */
export function toMatch({ terms, prefix, near }: TermSequence): string {
  if (near !== undefined) return `NEAR(${terms.map(quote).join(' ')}, ${near})`;
  return quote(terms.join(' ')) + (prefix ? '*' : '');
}

export function scoreBlocks(db: Connection, sequence: TermSequence): Postings {
  const rows = db.tuples<[number, number]>(
    `SELECT rowid, -bm25(block_terms, ${COLUMN_WEIGHTS}) FROM block_terms WHERE block_terms MATCH ?`,
    toMatch(sequence),
  );
  const postings = { blocks: new Int32Array(rows.length), scores: new Float32Array(rows.length) };
  for (let i = 0; i < rows.length; i++) {
    postings.blocks[i] = rows[i][0];
    postings.scores[i] = rows[i][1];
  }
  return postings;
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

/** Those of the words that are in some note. */
export function knownWords(db: Connection, words: readonly string[]): WordColumns {
  return db.columns(`${WORDS} words WHERE word IN (SELECT value FROM json_each(?))`, JSON.stringify(words));
}
