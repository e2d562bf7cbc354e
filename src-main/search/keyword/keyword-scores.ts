import type { Postings, TermSequence } from '../../store/keywords.ts';
import { isStopWord } from '../../text/language.ts';
import type { Workspace } from '../../runtime/arrays.ts';
import type { Catalog } from '../catalog.ts';
import type { KeywordPlan, Clause } from './keyword-plan.ts';
import type { Lexicon } from './lexicon.ts';

/** BM25 for every note that has any of the query's words. Valid until the next search. */
export interface KeywordScores {
  /** By note id: the score of its best block, or 0. */
  bm25: Float64Array;
  /** The notes that have a score. */
  notes: Int32Array;
  /** By block id. */
  blockScores: Float64Array;
  /** The best score in the whole index, whatever the filters. */
  top: number;
  /** What a block of usual length would score with each of the query's words once. */
  ideal: number;
  /** How telling each clause of the plan is. */
  clauseWeights: number[];
}

/** Pairs after the first are looked for only until their words are in this many rows in all. */
const NEAR = {
  words: 4,
  weight: 0.15,
  mostPairs: 8,
  mostRows: 2500,
};

const MOST_STOP_WORD_ROWS = 3000;

/** FTS5's own inverse document frequency, which is all but 0 for a term in half of the rows. */
function fts5Idf(rows: number, matching: number): number {
  return Math.max(1e-6, Math.log((rows - matching + 0.5) / (matching + 0.5)));
}

/** FTS5's, but with a floor, so that words still count in a handful of notes. */
function idf(rows: number, matching: number): number {
  const found = Math.min(rows, matching);
  return Math.max(fts5Idf(rows, found), 0.25 * Math.log(1 + (rows - found + 0.5) / (found + 0.5)));
}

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

function add(scores: Float64Array, postings: Postings, weight: number): void {
  const { blocks, scores: values } = postings;
  for (let i = 0; i < blocks.length; i++) scores[blocks[i]] += weight * values[i];
}

function addBestOf(
  scores: Float64Array,
  options: { postings: Postings; weight: number }[],
  workspace: Workspace,
): void {
  if (options.length === 1) return add(scores, options[0].postings, options[0].weight);
  // All zero between calls, as the second loop below leaves it.
  const best = workspace.take('clause best', Float64Array, scores.length);
  for (const { postings, weight } of options) {
    const { blocks, scores: values } = postings;
    for (let i = 0; i < blocks.length; i++) best[blocks[i]] = Math.max(best[blocks[i]], weight * values[i]);
  }
  for (const { postings } of options) {
    for (const block of postings.blocks) {
      scores[block] += best[block];
      best[block] = 0;
    }
  }
}

/** Rewards blocks in which words that follow each other in the query are close. The rarest pairs go first. */
function addNearness(scores: Float64Array, clauses: readonly Clause[], lexicon: Lexicon, rows: number): void {
  const words = clauses
    .filter(({ role }) => role === 'word')
    .map(({ options }) => options[0].sequence)
    .filter(({ terms, prefix }) => terms.length === 1 && !prefix && !isEverywhere({ terms }, lexicon))
    .map((sequence) => ({ term: sequence.terms[0], rows: lexicon.postings(sequence).blocks.length }))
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

/** Scales down the blocks that match only through a correction, until they are below all that have a typed word. */
function keepBelowExact(scores: Float64Array, exact: Float64Array): void {
  let lowestExact = Infinity;
  let highestCorrected = 0;
  for (let block = 0; block < exact.length; block++) {
    if (exact[block] > 0) lowestExact = Math.min(lowestExact, scores[block]);
    else highestCorrected = Math.max(highestCorrected, scores[block]);
  }
  const factor = (0.99 * lowestExact) / highestCorrected;
  if (!(factor < 1)) return;
  for (let block = 0; block < exact.length; block++) if (exact[block] === 0) scores[block] *= factor;
}

export function scoreKeywords(
  { clauses }: KeywordPlan,
  { lexicon, catalog, workspace }: { lexicon: Lexicon; catalog: Catalog; workspace: Workspace },
  rewardNearness: boolean,
): KeywordScores {
  const rows = catalog.blocks;
  const { noteOfBlock } = catalog;
  const blockScores = workspace.zeroed('block scores', Float64Array, noteOfBlock.length);
  const clauseWeights: number[] = [];
  const matched: Postings[] = [];
  let ideal = 0;
  const addClause = (clause: Clause, index: number): void => {
    const isFiller = clauses.length > 1 && isEverywhere(clause.options[0].sequence, lexicon);
    const found = clause.options.map(({ sequence }) =>
      isFiller ? lexicon.holders(sequence) : lexicon.postings(sequence),
    );
    matched.push(...found);
    const sizes = found.map(({ blocks }) => blocks.length);
    // A rare completion says no more than the fragment that was typed.
    const sharedIdf = idf(
      rows,
      sizes.reduce((sum, size) => sum + size),
    );
    const options = clause.options.map(({ weight }, i) => {
      const wanted = i === 0 && clause.role === 'word' ? idf(rows, sizes[i]) : sharedIdf;
      const included = isFiller ? 1 : fts5Idf(rows, sizes[i]);
      return { postings: found[i], weight: (clause.weight * weight * wanted) / included };
    });
    addBestOf(blockScores, options, workspace);
    clauseWeights[index] = clause.weight * sharedIdf * clause.options[0].weight;
    if (clause.role === 'word') ideal += clause.weight * sharedIdf;
  };
  clauses.forEach((clause, index) => clause.isCorrected || addClause(clause, index));
  const exact = clauses.some((clause) => clause.isCorrected)
    ? blockScores.slice(0, noteOfBlock.length)
    : null;
  clauses.forEach((clause, index) => clause.isCorrected && addClause(clause, index));
  if (rewardNearness) addNearness(blockScores, clauses, lexicon, rows);
  if (exact) keepBelowExact(blockScores, exact);
  return { ...bestPerNote(blockScores, matched, catalog, workspace), blockScores, ideal, clauseWeights };
}

function bestPerNote(
  blockScores: Float64Array,
  matched: readonly Postings[],
  { noteOfBlock, size }: Catalog,
  workspace: Workspace,
): Pick<KeywordScores, 'bm25' | 'notes' | 'top'> {
  const bm25 = workspace.zeroed('note scores', Float64Array, size);
  const notes = workspace.take('note', Int32Array, size + 1);
  let count = 0;
  let top = 0;
  for (const { blocks } of matched) {
    for (let i = 0; i < blocks.length; i++) {
      const score = blockScores[blocks[i]];
      const note = noteOfBlock[blocks[i]];
      if (score <= bm25[note]) continue;
      notes[count] = note;
      count += Number(bm25[note] === 0);
      bm25[note] = score;
      if (score > top) top = score;
    }
  }
  return { bm25, notes: notes.subarray(0, count), top };
}
