import type { Weights } from '../../contract/request.ts';
import type { Explanation, Standing } from '../../contract/response.ts';
import type { Catalog } from '../catalog.ts';
import type { KeywordScores } from '../keyword/keyword-scores.ts';
import { type MeaningScores, NO_VECTOR } from './meaning-scores.ts';
import { type CosineScale, meaningOf, priorOf, recencyOf, relevanceOf } from './scoring.ts';
import { type Standings, within } from './standings.ts';

export interface SignalsInput {
  catalog: Catalog;
  /** With neither channel, every note that passes the filter is listed, newest first. */
  keywords: KeywordScores | null;
  meaning: { scores: MeaningScores; scale: CosineScale } | null;
  /** A note is a candidate if it is above either of these. */
  floors: { keyword: number; cosine: number };
  /** Or if it is marked here, by id, as having all the query's words. Given when there are no keyword scores. */
  withAllWords: Uint8Array | null;
  standings: Standings;
  alpha: number;
  weights: Weights;
  importanceOf(note: number): number;
  now: number;
}

/** What goes into each note's score, by what is known of the note so far. */
export class Signals {
  readonly input: SignalsInput;

  constructor(input: SignalsInput) {
    this.input = input;
  }

  standingOf(note: number): Standing | null {
    return this.isListing ? null : this.input.standings.standingOf(note, this.cosineOf(note));
  }

  explain(note: number, relevance: number): Explanation {
    const { keywords, meaning, weights, catalog, now } = this.input;
    const cosine = this.cosineOf(note);
    const hasMeaning = meaning !== null && this.blendOf(note, this.keywordOf(note)) !== null;
    const band = this.input.standings.bandOf(note, cosine);
    const standing = this.standingOf(note);
    const keyword = keywords && within(band, this.keywordOf(note));
    const fromKeyword = hasMeaning ? this.input.alpha * (keyword ?? 0) : relevance;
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
        meaning: weights.relevance * (relevance - fromKeyword),
        recency: weights.recency * recency,
        importance: weights.importance * importance,
      },
    };
  }

  get isListing(): boolean {
    return this.input.keywords === null && this.input.meaning === null;
  }

  cosineOf(note: number): number {
    const { meaning } = this.input;
    return meaning === null ? NO_VECTOR : meaning.scores.cosineOf(note);
  }

  private keywordOf(note: number): number {
    const { keywords } = this.input;
    return keywords !== null && keywords.top > 0 ? keywords.bm25[note] / keywords.top : 0;
  }

  /** Before the note's standing has had its say. */
  private plainRelevanceOf(note: number): number {
    const keyword = this.keywordOf(note);
    return this.blendOf(note, keyword) ?? keyword;
  }

  /** Null where the words stand alone: what is still to be embedded of a note must not count against it. */
  private blendOf(note: number, keyword: number): number | null {
    const { meaning, alpha } = this.input;
    const cosine = this.cosineOf(note);
    if (meaning === null || cosine === NO_VECTOR) return null;
    const blend = relevanceOf(alpha, keyword, meaningOf(cosine, meaning.scale));
    return blend < keyword && meaning.scores.isPartial(note) ? null : blend;
  }

  relevanceOf(note: number): number {
    return within(this.input.standings.bandOf(note, this.cosineOf(note)), this.plainRelevanceOf(note));
  }

  /** The most that the note's relevance can be. */
  boundOf(note: number): number {
    return this.input.standings.isFlat ? this.plainRelevanceOf(note) : this.relevanceOf(note);
  }

  /** It is a candidate whatever its cosine. */
  isSureMatch(note: number): boolean {
    const { floors, withAllWords, standings } = this.input;
    return (
      this.keywordOf(note) > floors.keyword ||
      this.isListing ||
      (withAllWords?.[note] === 1 && this.cosineOf(note) !== NO_VECTOR) ||
      standings.isGiven(note)
    );
  }

  priorOf(note: number): number {
    const { weights, catalog, now } = this.input;
    return priorOf(
      weights,
      weights.recency > 0 ? recencyOf(catalog.facts.dates[note], now, weights.halfLifeDays) : 0,
      weights.importance > 0 ? this.input.importanceOf(note) : 0,
    );
  }
}
