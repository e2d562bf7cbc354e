// How much each part of a query counts, by how rare it is in the notes.

import type { TermSequence } from '../../store/keywords.ts';
import { isStopWord } from '../../text/language.ts';
import type { IndexView } from '../view.ts';
import type { Clause, KeywordPlan } from './keyword-plan.ts';
import type { Lexicon } from './lexicon.ts';
import { add, countBlocks, fts5Idf, idf, type Weighted } from './postings.ts';
import { isOneWord } from './typed-first.ts';
import type { Way } from './ways.ts';

export interface WeighedWay extends Weighted {
  sequence: TermSequence;
  /** For a common word, whose postings are not scored yet: the most that it can add to a block. */
  bound: number | null;
}

export interface WeighedClause extends Pick<Clause, 'role' | 'isCorrected'> {
  ways: WeighedWay[];
  /** What it adds to a block of usual length that has it once. */
  ideal: number;
  /** How telling its first way is. */
  weight: number;
}

/** Pairs after the first are looked for only until their words are in this many rows in all. */
const NEAR = {
  words: 4,
  weight: 0.15,
  mostPairs: 8,
  mostRows: 2500,
};

const MOST_STOP_WORD_ROWS = 3000;
/** Listing a word's blocks takes a tenth of the time of scoring them, which from so many on is worth saving. */
const COMMON_FROM_ROWS = 400;
/** However often a term occurs, bm25() stays below this many times its rarity. */
const SATURATION = 2.2;

/** Beside other words, a stop word that is in very many blocks counts as there or not. Scoring it says no more. */
function isEverywhere(sequence: TermSequence, lexicon: Lexicon): boolean {
  const { terms, prefix } = sequence;
  return (
    terms.length === 1 &&
    !prefix &&
    isStopWord(terms[0]) &&
    lexicon.holders(sequence).blocks.length > MOST_STOP_WORD_ROWS
  );
}

function isCommon({ sequence, occurrences = Infinity }: Way, lexicon: Lexicon): boolean {
  const { terms, prefix, marks } = sequence;
  if (occurrences < COMMON_FROM_ROWS || terms.length > 1 || prefix || marks) return false;
  return lexicon.holders(sequence).blocks.length >= COMMON_FROM_ROWS;
}

function weighClause(
  { lexicon, catalog, workspace }: IndexView,
  { role, weight, options, isCorrected }: Clause,
  { isAlone, canWait }: { isAlone: boolean; canWait: boolean },
): WeighedClause {
  const rows = catalog.blocks;
  const isFiller = !isAlone && isEverywhere(options[0].sequence, lexicon);
  const waits = options.map((way) => canWait && !isFiller && isCommon(way, lexicon));
  const found = options.map(({ sequence }, i) =>
    isFiller || waits[i] ? lexicon.holders(sequence) : lexicon.postings(sequence),
  );
  const rarityOf = (...kinds: Way['kind'][]): number => {
    const lists = found.filter((_, i) => kinds.includes(options[i].kind));
    return idf(rows, countBlocks(lists, workspace, catalog.noteOfBlock.length));
  };
  const wordIdf = rarityOf('typed', 'form');
  // A rare completion or compound says no more than what was typed.
  const sharedIdf = rarityOf('typed', 'form', 'longer');
  const ways = options.map((way, i): WeighedWay => {
    let rarity = role === 'word' && way.kind !== 'longer' ? wordIdf : sharedIdf;
    if (way.kind === 'folder') rarity = rarityOf('typed', 'form', 'folder');
    const worth = weight * way.weight * rarity;
    return {
      sequence: way.sequence,
      postings: found[i],
      weight: isFiller ? worth : worth / fts5Idf(rows, found[i].matching),
      bound: waits[i] ? worth * SATURATION : null,
    };
  });
  return {
    role,
    isCorrected,
    ways,
    ideal: weight * sharedIdf,
    weight: weight * sharedIdf * options[0].weight,
  };
}

/** With `mayWait`, common words are only bounded. */
export function weighPlan(view: IndexView, plan: KeywordPlan, mayWait: boolean): WeighedClause[] {
  // The scores of these queries are set against each other before any note is ranked.
  const needsAll = isOneWord(plan) || plan.corrections.length > 0;
  const how = { isAlone: plan.clauses.length === 1, canWait: mayWait && !needsAll };
  return plan.clauses.map((clause) => weighClause(view, clause, how));
}

/** Rewards blocks in which words that follow each other in the query are close. The rarest pairs go first. */
export function addNearness(
  scores: Float64Array,
  clauses: readonly Clause[],
  lexicon: Lexicon,
  rows: number,
): void {
  const words = clauses
    .filter(({ role }) => role === 'word')
    .map(({ options }) => options[0].sequence)
    .filter(({ terms, prefix }) => terms.length === 1 && !prefix && !isEverywhere({ terms }, lexicon))
    .map((sequence) => ({ term: sequence.terms[0], rows: lexicon.holders(sequence).blocks.length }))
    .filter((word) => word.rows > 0);
  const pairs = words.slice(1).map((word, i) => [words[i], word]);
  pairs.sort(([a, b], [c, d]) => a.rows + b.rows - c.rows - d.rows);
  let rowsRead = 0;
  for (const [i, [a, b]] of pairs.slice(0, NEAR.mostPairs).entries()) {
    rowsRead += a.rows + b.rows;
    if (i > 0 && rowsRead > NEAR.mostRows) break;
    const near = lexicon.holders({ terms: [a.term, b.term], near: NEAR.words });
    add(scores, near, NEAR.weight * (idf(rows, a.rows) + idf(rows, b.rows)));
  }
}
