import type { Weights } from '../../contract/request.ts';
import type { Explanation, Standing } from '../../contract/response.ts';
import type { Workspace } from '../../runtime/arrays.ts';
import type { Catalog } from '../catalog.ts';
import type { NoteFilter } from '../filter/filter.ts';
import type { KeywordScores } from '../keyword/keyword-scores.ts';
import { type MeaningScores, NO_VECTOR } from './meaning-scores.ts';
import { type CosineScale, meaningOf, priorOf, recencyOf, relevanceOf } from './scoring.ts';
import { type Standings, within } from './standings.ts';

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
  standings: Standings;
  /** By note id. These come before the score, the lowest first. */
  sortKeys: Float64Array | null;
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

/** The hits of one page, and how many notes match in all. */
export interface Ranking {
  ranked: Ranked[];
  total: number;
  totalIsLowerBound: boolean;
}

/** Notes are settled so many at a time, whatever the limit, so that no page depends on it. */
const BATCH = 20;
/** With no more notes in question than this, all are settled, so that the total is exact. */
const MOST_COUNTED = 100;
/** The matches enter the heap in turns: those that would be this high in a sample, and then all. */
const SAMPLE = { notes: 64, ranks: [4, 12] };

/**
 * The one ranker. Every matching note enters a heap under the best score that it could have. The note on
 * top is scored more exactly and sinks, until one stays on top with its exact score: that is the next hit.
 */
export class Ranker {
  /** Some note has been put first for its date. */
  hasTakenDated = false;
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
    const byWords = meaning === null && keywords !== null;
    const others = byWords ? input.standings.given.filter((note) => keywords.bm25[note] === 0) : [];
    this.notes = !byWords ? catalog.ids : others.length > 0 ? [...keywords.notes, ...others] : keywords.notes;
    this.bounds = workspace.take('bound', Float64Array, this.notes.length);
    this.boundAll();
  }

  page(offset: number, limit: number): Ranking {
    const { scores, relevances } = this;
    const taken: number[] = [];
    while (taken.length < offset + limit && !this.isSpent) {
      const last = taken.at(-1);
      for (const note of this.take(BATCH)) {
        // A bound from the quantised scan is now and then too low. A note found late must not pass earlier ones.
        const excess = last === undefined || this.input.sortKeys ? 0 : scores[note] - scores[last];
        if (excess > 0) {
          scores[note] = scores[last!];
          relevances[note] -= excess / this.input.weights.relevance;
        }
        taken.push(note);
        this.hasTakenDated ||= this.standingOf(note) === 'dated';
      }
    }
    const ranked = taken
      .slice(offset, offset + limit)
      .map((id) => ({ id, score: scores[id], relevance: relevances[id] }));
    return { ranked, ...this.count(taken.length) };
  }

  private standingOf(note: number): Standing | null {
    return this.isListing ? null : this.input.standings.standingOf(note, this.cosineOf(note));
  }

  explain(note: number): Explanation {
    const { keywords, meaning, weights, catalog, now } = this.input;
    const cosine = this.cosineOf(note);
    const hasMeaning = meaning !== null && cosine !== NO_VECTOR;
    const band = this.input.standings.bandOf(note, cosine);
    const standing = this.standingOf(note);
    const keyword = keywords && within(band, this.keywordOf(note));
    const fromKeyword = hasMeaning ? this.input.alpha * (keyword ?? 0) : this.relevances[note];
    const recency = recencyOf(catalog.facts.dates[note], now, weights.halfLifeDays);
    const importance = this.input.importanceOf(note);
    return {
      bm25: keywords && keywords.bm25[note],
      cosine: hasMeaning ? cosine : null,
      keyword,
      meaning: hasMeaning ? within(band, meaningOf(cosine, meaning.scale)) : null,
      recency,
      importance,
      ...(standing && { standing }),
      parts: {
        keyword: weights.relevance * fromKeyword,
        meaning: weights.relevance * (this.relevances[note] - fromKeyword),
        recency: weights.recency * recency,
        importance: weights.importance * importance,
      },
    };
  }

  private get isListing(): boolean {
    return this.input.keywords === null && this.input.meaning === null;
  }

  private get isSpent(): boolean {
    return this.size === 0 && this.cut === -Infinity;
  }

  /** Matches by words are counted. Which notes match by meaning, or spell a phrase out, is known only for those taken. */
  private count(taken: number): Omit<Ranking, 'ranked'> {
    const { notes, bounds } = this;
    const { meaning, filter, floors } = this.input;
    let [possible, sure] = [0, 0];
    for (let i = 0; i < notes.length; i++) {
      if (bounds[i] === -Infinity) continue;
      possible++;
      if (this.isSureMatch(notes[i])) sure++;
    }
    if (filter && !filter.isCertain) sure = 0;
    else if (meaning === null || floors.cosine === Infinity) return { total: sure, totalIsLowerBound: false };
    // One more says whether there is another page.
    if (possible <= MOST_COUNTED || sure <= taken)
      taken += this.take(possible <= MOST_COUNTED ? Infinity : 1).length;
    return { total: Math.max(sure, taken), totalIsLowerBound: !this.isSpent };
  }

  private cosineOf(note: number): number {
    const { meaning } = this.input;
    return meaning === null ? NO_VECTOR : meaning.scores.cosineOf(note);
  }

  private keywordOf(note: number): number {
    const { keywords } = this.input;
    return keywords !== null && keywords.top > 0 ? keywords.bm25[note] / keywords.top : 0;
  }

  /** Before the note's standing has had its say. */
  private plainRelevanceOf(note: number): number {
    const { meaning, alpha } = this.input;
    const cosine = this.cosineOf(note);
    // A note with no vector yet competes on its words alone.
    if (meaning === null || cosine === NO_VECTOR) return this.keywordOf(note);
    return relevanceOf(alpha, this.keywordOf(note), meaningOf(cosine, meaning.scale));
  }

  private relevanceOf(note: number): number {
    return within(this.input.standings.bandOf(note, this.cosineOf(note)), this.plainRelevanceOf(note));
  }

  /** It is a candidate whatever its cosine. */
  private isSureMatch(note: number): boolean {
    const { floors, withAllWords, standings } = this.input;
    return (
      this.keywordOf(note) > floors.keyword ||
      this.isListing ||
      (withAllWords?.[note] === 1 && this.cosineOf(note) !== NO_VECTOR) ||
      standings.isGiven(note)
    );
  }

  /** Scores the note by what is known of it so far. Returns whether it may be a candidate. */
  private evaluate(note: number): boolean {
    const { floors, weights } = this.input;
    if (!this.isSureMatch(note) && this.cosineOf(note) <= floors.cosine) return false;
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
    const { meaning, filter, standings } = this.input;
    const taken: number[] = [];
    while (taken.length < count && !this.isSpent) {
      if (this.size === 0 || this.scores[heap[0]] <= this.cut) {
        this.admit();
        continue;
      }
      const note = heap[0];
      let stays = false;
      if (meaning && !meaning.scores.isExact(note)) {
        meaning.scores.refine(note);
        stays = this.evaluate(note);
      } else if (standings.examine(note)) stays = this.evaluate(note);
      else if (filter === null || filter.passes(note)) taken.push(note);
      if (!stays) heap[0] = heap[--this.size];
      this.sink(0);
    }
    return this.sorted(taken);
  }

  /** The most that each note can score. Every note goes through here, so it leaves all decisions to `admit`. */
  private boundAll(): void {
    const { notes, bounds } = this;
    const { weights, filter, standings } = this.input;
    const { isFlat } = standings;
    for (let i = 0; i < notes.length; i++) {
      bounds[i] = weights.relevance * (isFlat ? this.plainRelevanceOf(notes[i]) : this.relevanceOf(notes[i]));
    }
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
    const isInTurns = notes.length > 4 * SAMPLE.notes && this.input.sortKeys === null;
    const rank = isInTurns ? SAMPLE.ranks[this.turns++] : undefined;
    const cut = (this.cut = rank === undefined ? -Infinity : sample.sort()[SAMPLE.notes - rank]);
    for (let i = 0; i < notes.length; i++) {
      if (bounds[i] > cut && bounds[i] <= above && this.evaluate(notes[i])) heap[this.size++] = notes[i];
    }
    for (let i = (this.size >> 1) - 1; i >= 0; i--) this.sink(i);
  }

  private sorted(notes: number[]): number[] {
    return notes.sort((a, b) => (this.precedes(a, b) ? -1 : 1));
  }

  /** Ties go to relevance and then to the path and the part, so the order never depends on how the index was built. */
  private precedes(a: number, b: number): boolean {
    const { scores, relevances } = this;
    const { catalog, sortKeys, standings } = this.input;
    if (sortKeys && sortKeys[a] !== sortKeys[b]) return sortKeys[a] < sortKeys[b];
    if (scores[a] !== scores[b]) return scores[a] > scores[b];
    if (relevances[a] !== relevances[b]) return relevances[a] > relevances[b];
    if (standings.isKnownLesser(a) !== standings.isKnownLesser(b)) return standings.isKnownLesser(b);
    const dates = this.isListing ? catalog.facts.dates : null;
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
