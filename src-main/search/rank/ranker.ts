import type { Weights } from '../../contract/request.ts';
import type { Explanation } from '../../contract/response.ts';
import type { Workspace } from '../../runtime/arrays.ts';
import type { Catalog } from '../catalog.ts';
import type { NoteFilter } from '../filter/filter.ts';
import type { KeywordScores } from '../keyword/keyword-scores.ts';
import { type MeaningScores, NO_VECTOR } from './meaning-scores.ts';
import { type CosineScale, meaningOf, priorOf, recencyOf, relevanceOf } from './scoring.ts';

export interface RankingInput {
  catalog: Catalog;
  workspace: Workspace;
  /** With neither channel, every note that passes the filter is listed, newest first. */
  keywords: KeywordScores | null;
  meaning: { scores: MeaningScores; scale: CosineScale } | null;
  /** A note is a candidate if it is above either of these. */
  floors: { keyword: number; cosine: number };
  /** Or if it is marked here, by id, as having all the query's words. Given when there are no keyword scores. */
  withAllWords: Uint8Array | null;
  alpha: number;
  weights: Weights;
  importanceOf(note: number): number;
  filter: NoteFilter | null;
  now: number;
}

export interface Ranked {
  id: number;
  score: number;
  relevance: number;
}

/** This many notes are always settled, whatever the limit, so that the first ten never depend on it. */
const SETTLED = 20;
const FIXED = 10;
/** The matches enter the heap in turns: those that would be this high in a sample, and then all. */
const SAMPLE = { notes: 64, ranks: [4, 12] };

/**
 * The one ranker. Every matching note enters a heap under the best score that it could have. The note on
 * top is scored more exactly and sinks, until one stays on top with its exact score: that is the next hit.
 */
export class Ranker {
  private readonly input: RankingInput;
  private readonly scores: Float64Array;
  private readonly relevances: Float64Array;
  private readonly heap: Int32Array;
  private size = 0;
  /** The notes that may match, and the most that each can score. */
  private readonly notes: ArrayLike<number>;
  private readonly bounds: Float64Array;
  /** Those whose bound is above this have entered the heap. */
  private cut = Infinity;
  private turns = 0;

  constructor(input: RankingInput) {
    this.input = input;
    const { catalog, workspace, keywords, meaning } = input;
    this.scores = workspace.take('score', Float64Array, catalog.size);
    this.relevances = workspace.take('relevance', Float64Array, catalog.size);
    this.heap = workspace.take('heap', Int32Array, catalog.size);
    this.notes = meaning === null && keywords !== null ? keywords.notes : catalog.ids;
    this.bounds = workspace.take('bound', Float64Array, this.notes.length);
    this.boundAll();
  }

  top(limit: number): Ranked[] {
    const first = this.take(SETTLED);
    const fixed = first.splice(0, FIXED);
    const rest = limit > SETTLED ? this.sorted([...first, ...this.take(limit - SETTLED)]) : first;
    const ranked = [...fixed, ...rest].slice(0, limit);
    const tenth = fixed[FIXED - 1];
    // A bound from the quantised scan is now and then too low. A note found late must not pass the first ten.
    for (const note of rest) {
      const excess = this.scores[note] - this.scores[tenth];
      if (excess <= 0) break;
      this.scores[note] = this.scores[tenth];
      this.relevances[note] -= excess / this.input.weights.relevance;
    }
    return ranked.map((id) => ({ id, score: this.scores[id], relevance: this.relevances[id] }));
  }

  explain(note: number): Explanation {
    const { keywords, meaning, weights, catalog, now } = this.input;
    const cosine = meaning?.scores.cosineOf(note) ?? NO_VECTOR;
    const hasMeaning = meaning !== null && cosine !== NO_VECTOR;
    const keyword = keywords && this.keywordOf(note);
    const fromKeyword = hasMeaning ? this.input.alpha * (keyword ?? 0) : this.relevances[note];
    const recency = recencyOf(catalog.facts.dates[note], now, weights.halfLifeDays);
    const importance = this.input.importanceOf(note);
    return {
      bm25: keywords && keywords.bm25[note],
      cosine: hasMeaning ? cosine : null,
      keyword,
      meaning: hasMeaning ? meaningOf(cosine, meaning.scale) : null,
      recency,
      importance,
      parts: {
        keyword: weights.relevance * fromKeyword,
        meaning: weights.relevance * (this.relevances[note] - fromKeyword),
        recency: weights.recency * recency,
        importance: weights.importance * importance,
      },
    };
  }

  private keywordOf(note: number): number {
    const { keywords } = this.input;
    return keywords !== null && keywords.top > 0 ? keywords.bm25[note] / keywords.top : 0;
  }

  private relevanceOf(note: number): number {
    const { meaning, alpha } = this.input;
    const cosine = meaning === null ? NO_VECTOR : meaning.scores.cosineOf(note);
    // A note with no vector yet competes on its words alone.
    if (meaning === null || cosine === NO_VECTOR) return this.keywordOf(note);
    return relevanceOf(alpha, this.keywordOf(note), meaningOf(cosine, meaning.scale));
  }

  /** Scores the note by what is known of it so far. Returns whether it may be a candidate. */
  private evaluate(note: number): boolean {
    const { keywords, meaning, floors, weights } = this.input;
    const cosine = meaning === null ? NO_VECTOR : meaning.scores.cosineOf(note);
    const isListing = keywords === null && meaning === null;
    const hasWords =
      this.keywordOf(note) > floors.keyword ||
      (cosine !== NO_VECTOR && this.input.withAllWords?.[note] === 1);
    if (!(hasWords || cosine > floors.cosine || isListing)) return false;
    this.relevances[note] = this.relevanceOf(note);
    this.scores[note] = weights.relevance * this.relevances[note] + this.priorOf(note);
    return true;
  }

  private priorOf(note: number): number {
    const { weights, catalog, now } = this.input;
    return priorOf(
      weights,
      weights.recency > 0 ? recencyOf(catalog.facts.dates[note], now, weights.halfLifeDays) : 0,
      weights.importance > 0 ? this.input.importanceOf(note) : 0,
    );
  }

  private take(count: number): number[] {
    const { heap } = this;
    const { meaning, filter } = this.input;
    const taken: number[] = [];
    while (taken.length < count && (this.size > 0 || this.cut > -Infinity)) {
      if (this.size === 0 || this.scores[heap[0]] <= this.cut) {
        this.admit();
        continue;
      }
      const note = heap[0];
      let stays = false;
      if (meaning && !meaning.scores.isExact(note)) {
        meaning.scores.refine(note);
        stays = this.evaluate(note);
      } else if (filter === null || filter.passes(note)) taken.push(note);
      if (!stays) heap[0] = heap[--this.size];
      this.sink(0);
    }
    return this.sorted(taken);
  }

  /** The most that each note can score. Every note goes through here, so it leaves all decisions to `admit`. */
  private boundAll(): void {
    const { notes, bounds } = this;
    const { weights, filter } = this.input;
    for (let i = 0; i < notes.length; i++) bounds[i] = weights.relevance * this.relevanceOf(notes[i]);
    if (weights.recency + weights.importance === 0 && filter === null) return;
    for (let i = 0; i < notes.length; i++) {
      bounds[i] = filter?.mayPass[notes[i]] === 0 ? -Infinity : bounds[i] + this.priorOf(notes[i]);
    }
  }

  /** Lowers the cut, and moves the matches above it into the heap. */
  private admit(): void {
    const { notes, bounds, heap, cut: above } = this;
    const sample = new Float64Array(SAMPLE.notes);
    for (let i = 0; i < sample.length; i++)
      sample[i] = bounds[Math.floor((i * notes.length) / sample.length)];
    const rank = notes.length > 4 * SAMPLE.notes ? SAMPLE.ranks[this.turns++] : undefined;
    const cut = (this.cut = rank === undefined ? -Infinity : sample.sort()[SAMPLE.notes - rank]);
    for (let i = 0; i < notes.length; i++) {
      if (bounds[i] > cut && bounds[i] <= above && this.evaluate(notes[i])) heap[this.size++] = notes[i];
    }
    for (let i = (this.size >> 1) - 1; i >= 0; i--) this.sink(i);
  }

  private sorted(notes: number[]): number[] {
    return notes.sort((a, b) => (this.precedes(a, b) ? -1 : 1));
  }

  /** Ties go to relevance and then to the path, so the order never depends on how the index was built. */
  private precedes(a: number, b: number): boolean {
    const { scores, relevances } = this;
    if (scores[a] !== scores[b]) return scores[a] > scores[b];
    if (relevances[a] !== relevances[b]) return relevances[a] > relevances[b];
    const { catalog, keywords, meaning } = this.input;
    const dates = keywords === null && meaning === null ? catalog.facts.dates : null;
    if (dates && dates[a] !== dates[b]) return dates[a] > dates[b];
    return catalog.isBefore(a, b);
  }

  private sink(from: number): void {
    const { heap, size } = this;
    const note = heap[from];
    let at = from;
    for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && this.precedes(heap[child + 1], heap[child])) child++;
      if (!this.precedes(heap[child], note)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = note;
  }
}
