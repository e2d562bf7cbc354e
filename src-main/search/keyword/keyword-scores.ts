import type { Connection } from '../../store/database.ts';
import type { Postings, TermSequence } from '../../store/keywords.ts';
import { isStopWord } from '../../text/language.ts';
import type { Workspace } from '../../runtime/arrays.ts';
import type { Catalog } from '../catalog.ts';
import type { KeywordPlan, Clause } from './keyword-plan.ts';
import type { Lexicon } from './lexicon.ts';
import { keepBelow, putTypedFormFirst } from './typed-first.ts';
import type { Way } from './ways.ts';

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

/** How many blocks are in any of the lists. */
function countBlocks(lists: Postings[], workspace: Workspace, limit: number): number {
  if (lists.length <= 1) return lists[0]?.blocks.length ?? 0;
  // All zero between calls.
  const seen = workspace.take('clause blocks', Uint8Array, limit);
  let count = 0;
  for (const { blocks } of lists) {
    for (const block of blocks) {
      count += Number(seen[block] === 0);
      seen[block] = 1;
    }
  }
  for (const { blocks } of lists) for (const block of blocks) seen[block] = 0;
  return count;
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

export function scoreKeywords(
  plan: KeywordPlan,
  view: { db: Connection; lexicon: Lexicon; catalog: Catalog; workspace: Workspace },
  rewardNearness: boolean,
): KeywordScores {
  const { clauses } = plan;
  const { lexicon, catalog, workspace } = view;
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
    const sizeOf = (...kinds: Way['kind'][]): number =>
      countBlocks(
        found.filter((_, i) => kinds.includes(clause.options[i].kind)),
        workspace,
        blockScores.length,
      );
    const wordIdf = idf(rows, sizeOf('typed', 'form'));
    // A rare completion or compound says no more than what was typed.
    const sharedIdf = idf(rows, sizeOf('typed', 'form', 'longer'));
    const options = clause.options.map(({ weight, kind }, i) => {
      let rarity = clause.role === 'word' && kind !== 'longer' ? wordIdf : sharedIdf;
      if (kind === 'folder') rarity = idf(rows, sizeOf('typed', 'form', 'folder'));
      const included = isFiller ? 1 : fts5Idf(rows, found[i].matching);
      return { postings: found[i], weight: (clause.weight * weight * rarity) / included };
    });
    addBestOf(blockScores, options, workspace);
    clauseWeights[index] = clause.weight * sharedIdf * clause.options[0].weight;
    if (clause.role === 'word') ideal += clause.weight * sharedIdf;
  };
  clauses.forEach((clause, index) => clause.isCorrected || addClause(clause, index));
  const exact = clauses.some((clause) => clause.isCorrected)
    ? matched.flatMap(({ blocks }) => [...blocks])
    : null;
  clauses.forEach((clause, index) => clause.isCorrected && addClause(clause, index));
  if (rewardNearness) addNearness(blockScores, clauses, lexicon, rows);
  if (exact) keepBelow(blockScores, exact, catalog);
  else putTypedFormFirst(blockScores, plan, view);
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
      // A block of no note is half written, or waits to be erased.
      if (!note || score <= bm25[note]) continue;
      notes[count] = note;
      count += Number(bm25[note] === 0);
      bm25[note] = score;
      if (score > top) top = score;
    }
  }
  return { bm25, notes: notes.subarray(0, count), top };
}
