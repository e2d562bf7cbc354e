import type { IndexView } from '../view.ts';
import { addNearness, type WeighedClause, type WeighedWay, weighPlan } from './clause-weights.ts';
import type { KeywordPlan } from './keyword-plan.ts';
import { addBestOf, holds, pick, placesAmong } from './postings.ts';
import { keepBelow, putTypedFormFirst } from './typed-first.ts';

export interface KeywordOptions {
  /** The words have no order, as those that describe a note have none. */
  isUnordered: boolean;
  /** Scores every block; tests and benchmarks compare with it. */
  exhaustive: boolean;
  /** The note's other signal, from 0 to 1. It only chooses the notes that are scored first. */
  promiseOf(note: number): number;
}

/** Each round reads all the blocks of the common words, so the first takes in what the ranker is likely to ask for. */
const FIRST_ROUND = { notes: 250, shareOfBest: 0.8, steps: 128 };

const hasCommonWord = (ways: WeighedWay[]): boolean => ways.some(({ bound }) => bound !== null);

/**
 * BM25 for every note that has any of the query's words. Rare words are scored at once. A common word is only
 * bounded, and scored for the notes that can still lead. Valid until the next search.
 */
export class KeywordScores {
  /** By note id: the score of its best block, or 0. It is a bound until the note is exact. */
  readonly bm25: Float64Array;
  /** The notes that have a score. */
  notes: Int32Array;
  /** By block id, and a bound likewise. */
  readonly blockScores: Float64Array;
  /** The best score in the whole index, whatever the filters. */
  top = 0;
  /** What a block of usual length would score with each of the query's words once. */
  readonly ideal: number;
  /** How telling each clause of the plan is. */
  readonly clauseWeights: number[];
  private readonly view: IndexView;
  private readonly clauses: WeighedClause[];
  /** The ways of each clause that has a common word. */
  private readonly waiting: WeighedWay[][];
  /** By block id: as much of its score as is known. */
  private readonly known: Float64Array;

  constructor(view: IndexView, plan: KeywordPlan, options: KeywordOptions) {
    const { catalog, workspace } = (this.view = view);
    const { isUnordered, exhaustive } = options;
    this.clauses = weighPlan(view, plan, !exhaustive && !isUnordered);
    this.clauseWeights = this.clauses.map(({ weight }) => weight);
    this.ideal = this.clauses.reduce((sum, { role, ideal }) => sum + (role === 'word' ? ideal : 0), 0);
    this.waiting = this.clauses.map(({ ways }) => ways).filter(hasCommonWord);

    this.known = workspace.zeroed('known scores', Float64Array, catalog.noteOfBlock.length);
    this.scoreRareWords(plan, isUnordered);
    this.blockScores = this.waiting.length > 0 ? this.boundCommonWords() : this.known;
    this.bm25 = workspace.zeroed('note scores', Float64Array, catalog.size);
    this.notes = this.scoreNotes();
    if (this.waiting.length > 0) this.findTop(options.promiseOf);
  }

  isExact(note: number): boolean {
    if (this.waiting.length === 0) return true;
    const { firstBlocks, blockCounts } = this.view.catalog;
    for (let block = firstBlocks[note], end = block + blockCounts[note]; block < end; block++) {
      if (this.known[block] !== this.blockScores[block]) return false;
    }
    return true;
  }

  /** Makes the notes exact. Many take little longer than one. */
  refine(notes: Iterable<number>): void {
    const inexact = this.waiting.length > 0 ? [...notes].filter((note) => !this.isExact(note)) : [];
    if (inexact.length === 0) return;
    const { known, blockScores, bm25 } = this;
    const { catalog, lexicon, workspace } = this.view;
    const { firstBlocks, blockCounts, noteOfBlock } = catalog;
    const wanted = workspace.zeroed('wanted blocks', Uint8Array, noteOfBlock.length);
    for (const note of inexact) wanted.fill(1, firstBlocks[note], firstBlocks[note] + blockCounts[note]);
    for (const ways of this.waiting) {
      const scored = ways.map(({ sequence, postings, weight, bound }) => ({
        weight,
        postings:
          bound === null
            ? pick(postings, placesAmong(postings.blocks, wanted))
            : lexicon.postingsAmong(sequence, wanted),
      }));
      addBestOf(known, scored, workspace);
    }
    for (const note of inexact) {
      bm25[note] = 0;
      for (let block = firstBlocks[note], end = block + blockCounts[note]; block < end; block++) {
        bm25[note] = Math.max(bm25[note], (blockScores[block] = known[block]));
      }
    }
  }

  /** The weight of the clauses that the block holds, in its text or its note's names and properties. */
  weightIn(block: number): number {
    let sum = 0;
    for (const { ways, weight } of this.clauses)
      if (ways.some(({ postings }) => holds(postings, block))) sum += weight;
    return sum;
  }

  private scoreRareWords(plan: KeywordPlan, isUnordered: boolean): void {
    const { known, view } = this;
    for (const { ways } of this.clauses) if (!hasCommonWord(ways)) addBestOf(known, ways, view.workspace);
    if (!isUnordered) addNearness(known, plan.clauses, view.lexicon, view.catalog.blocks);
    if (plan.corrections.length === 0) return putTypedFormFirst(known, plan, view);
    const asTyped = this.clauses.flatMap(({ ways, isCorrected }) => (isCorrected ? [] : ways));
    keepBelow(
      known,
      asTyped.flatMap(({ postings }) => [...postings.blocks]),
      view.catalog,
    );
  }

  private boundCommonWords(): Float64Array {
    const { workspace } = this.view;
    const bounds = workspace.take('block bounds', Float64Array, this.known.length);
    bounds.set(this.known);
    for (const ways of this.waiting) {
      addBestOf(
        bounds,
        ways.map(({ postings, weight, bound }) => ({ postings, weight: bound ?? weight })),
        workspace,
      );
    }
    return bounds;
  }

  /** Gives each note the score of its best block. Returns those that have one. */
  private scoreNotes(): Int32Array {
    const { bm25, blockScores } = this;
    const { noteOfBlock, size } = this.view.catalog;
    const notes = this.view.workspace.take('note', Int32Array, size + 1);
    let [count, top] = [0, 0];
    for (const { postings } of this.clauses.flatMap(({ ways }) => ways)) {
      const { blocks } = postings;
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
    this.top = top;
    return notes.subarray(0, count);
  }

  /** Scores the likeliest notes, and then any that might still beat the best of those. */
  private findTop(promiseOf: KeywordOptions['promiseOf']): void {
    const { notes, bm25, top: bound } = this;
    const { steps } = FIRST_ROUND;
    const stepOf = this.view.workspace.take('promise', Uint8Array, notes.length);
    const notesAt = new Int32Array(steps + 1);
    for (let i = 0; i < notes.length; i++) {
      notesAt[(stepOf[i] = Math.floor(((bm25[notes[i]] / bound + promiseOf(notes[i])) * steps) / 2))]++;
    }
    let lowest = steps + 1;
    for (let taken = 0; taken < FIRST_ROUND.notes && lowest > 0;) taken += notesAt[--lowest];
    const first = notes.filter(
      (note, i) => stepOf[i] >= lowest || bm25[note] >= FIRST_ROUND.shareOfBest * bound,
    );
    const bestAfter = (round: Int32Array): number => {
      this.refine(round);
      return round.reduce((best, note) => Math.max(best, bm25[note]), 0);
    };
    const best = bestAfter(first);
    const rivals =
      best < FIRST_ROUND.shareOfBest * bound ? notes.filter((note) => bm25[note] > best) : new Int32Array();
    this.top = Math.max(best, bestAfter(rivals));
  }
}
