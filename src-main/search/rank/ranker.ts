import type { Workspace } from '../../runtime/arrays.ts';
import type { NoteFilter } from '../filter/filter.ts';
import type { Signals } from './signals.ts';

export interface RankingInput {
  signals: Signals;
  workspace: Workspace;
  filter: NoteFilter | null;
  /** By note id. These come before the score, the lowest first. */
  sortKeys: Float64Array | null;
}

export interface Ranked {
  id: number;
  score: number;
  relevance: number;
}

/** The hits of one page, and how many notes match in all. */
export interface Ranking {
  ranked: Ranked[];
  /** On this page or an earlier one, a note was put first for its date. */
  hasDatedHit: boolean;
  total: number;
  totalIsLowerBound: boolean;
}

/** Notes are settled so many at a time, whatever the limit, so that no page depends on it. */
const BATCH = 20;
/** With no more notes in question than this, all are settled, so that the total is exact. */
const MOST_COUNTED = 100;
/** The matches enter the heap in turns: those that would be this high in a sample, and then all. */
const SAMPLE = { notes: 64, ranks: [4, 12] };
/** Common words are scored for many notes at once, and for more each time. */
const KEYWORD_ROUNDS = { start: 100, growth: 4 };

/**
 * The one ranker. Every matching note enters a heap under the best score that it could have. The note on
 * top is scored more exactly and sinks, until one stays on top with its exact score: that is the next hit.
 */
export class Ranker {
  private readonly input: RankingInput;
  private readonly signals: Signals;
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
  private keywordRound = KEYWORD_ROUNDS.start;

  constructor(input: RankingInput) {
    this.input = input;
    this.signals = input.signals;
    const { workspace } = input;
    const { catalog, keywords, meaning, standings } = input.signals.input;
    this.scores = workspace.take('score', Float64Array, catalog.size);
    this.relevances = workspace.take('relevance', Float64Array, catalog.size);
    this.heap = workspace.take('heap', Int32Array, catalog.size);
    const byWords = meaning === null && keywords !== null;
    const others = byWords ? standings.given.filter((note) => keywords.bm25[note] === 0) : [];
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
          relevances[note] -= excess / this.signals.input.weights.relevance;
        }
        taken.push(note);
      }
    }
    const ranked = taken
      .slice(offset, offset + limit)
      .map((id) => ({ id, score: scores[id], relevance: relevances[id] }));
    const hasDatedHit = taken.some((note) => this.signals.standingOf(note) === 'dated');
    return { ranked, hasDatedHit, ...this.count(taken.length) };
  }

  private get isSpent(): boolean {
    return this.size === 0 && this.cut === -Infinity;
  }

  /** Matches by words are counted. Which notes match by meaning, or spell a phrase out, is known only for those taken. */
  private count(taken: number): Pick<Ranking, 'total' | 'totalIsLowerBound'> {
    const { notes, bounds } = this;
    const { filter } = this.input;
    const { meaning, floors } = this.signals.input;
    let [possible, sure] = [0, 0];
    for (let i = 0; i < notes.length; i++) {
      if (bounds[i] === -Infinity) continue;
      possible++;
      if (this.signals.isSureMatch(notes[i])) sure++;
    }
    if (filter && !filter.isCertain) sure = 0;
    else if (meaning === null || floors.cosine === Infinity) return { total: sure, totalIsLowerBound: false };
    // One more says whether there is another page.
    if (possible <= MOST_COUNTED || sure <= taken)
      taken += this.take(possible <= MOST_COUNTED ? Infinity : 1).length;
    return { total: Math.max(sure, taken), totalIsLowerBound: !this.isSpent };
  }

  /** Scores the note by what is known of it so far. Returns whether it may be a candidate. */
  private evaluate(note: number): boolean {
    const { floors, weights } = this.signals.input;
    if (!this.signals.isSureMatch(note) && this.signals.cosineOf(note) <= floors.cosine) return false;
    this.relevances[note] = this.signals.relevanceOf(note);
    this.scores[note] = weights.relevance * this.relevances[note] + this.signals.priorOf(note);
    return true;
  }

  private take(count: number): number[] {
    const { heap } = this;
    const { filter } = this.input;
    const { keywords, meaning, standings } = this.signals.input;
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
      } else if (keywords && !keywords.isExact(note)) {
        // The start of the heap is roughly its best.
        keywords.refine(heap.subarray(0, Math.min(this.size, (this.keywordRound *= KEYWORD_ROUNDS.growth))));
        stays = this.evaluate(note);
      } else if (standings.examine(note) || this.relevances[note] !== this.signals.relevanceOf(note)) {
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
    const { filter } = this.input;
    const { weights } = this.signals.input;
    for (let i = 0; i < notes.length; i++) bounds[i] = weights.relevance * this.signals.boundOf(notes[i]);
    if (weights.recency + weights.importance === 0 && filter === null) return;
    for (let i = 0; i < notes.length; i++) {
      bounds[i] = filter?.mayPass[notes[i]] === 0 ? -Infinity : bounds[i] + this.signals.priorOf(notes[i]);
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
    const { sortKeys } = this.input;
    const { catalog, standings } = this.signals.input;
    if (sortKeys && sortKeys[a] !== sortKeys[b]) return sortKeys[a] < sortKeys[b];
    if (scores[a] !== scores[b]) return scores[a] > scores[b];
    if (relevances[a] !== relevances[b]) return relevances[a] > relevances[b];
    if (standings.isKnownLesser(a) !== standings.isKnownLesser(b)) return standings.isKnownLesser(b);
    const dates = this.signals.isListing ? catalog.facts.dates : null;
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
