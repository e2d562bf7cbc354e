import type { NoteAddress, NotePlace } from './note.ts';
import type { Mode } from './request.ts';

/** Start and end, as UTF-16 offsets. */
export type Range = [start: number, end: number];

export interface Snippet {
  text: string;
  ranges: Range[];
}

export interface PassageMatch {
  /** The line of the best match, from 1. */
  line: number;
  page: number | null;
  heading: string | null;
  snippet: Snippet;
  /** The key of the property that the snippet shows, if the match is there and not in the text. */
  property: string | null;
}

/** Why a note has only a part of the scale for its keyword and meaning signals: the top, or the bottom. */
export type Standing = 'named' | 'dated' | 'described' | 'template' | 'conflict-copy' | 'name-only';

export interface Explanation {
  /** Null when the channel did not run, or the note has no vector. */
  bm25: number | null;
  cosine: number | null;
  /** The four signals, each from 0 to 1, before weighting. */
  keyword: number | null;
  meaning: number | null;
  recency: number;
  importance: number;
  /** Left out for an ordinary note. */
  standing?: Standing;
  /** The pair model's logit, for a note that it reranked. */
  pair?: number;
  /** What each signal added. They sum to the score. */
  parts: { keyword: number; meaning: number; recency: number; importance: number; pair?: number };
}

/** All that a `refs` search returns of a note. */
export interface HitRef extends NoteAddress {
  id: number;
  score: number;
  relevance: number;
  explain?: Explanation;
}

export interface Hit extends HitRef, NotePlace, PassageMatch {
  title: string;
  /** The query's words in the title. */
  titleRanges: Range[];
  /** ISO 8601. */
  date: string;
  tags: string[];
  /** The file is a copy that a sync tool made of a note that was changed in two places. */
  conflictCopy: boolean;
  /** It has none of the query's words, and is not close in meaning either. */
  weak: boolean;
  /** With `sort` by a property: the note's value of it, if it has one. */
  sortValue?: string;
  morePassages?: PassageMatch[];
}

export type DegradedReason =
  | 'unknown-mode'
  | 'model-missing'
  | 'model-downloading'
  | 'model-corrupt'
  | 'model-crashed'
  | 'vectors-unavailable'
  | 'not-embedded'
  | 'no-query-text';

export interface Degraded {
  reason: DegradedReason;
  message: string;
}

export interface Correction {
  from: string;
  to: string;
}

/** How the query was read, or a hint. */
export interface Notice {
  /**
   * `date`: words of the free text were read as a date, which `dates: false` undoes. `date-filter`: how a filter's
   * date was read. `empty-filter`: no note passes a filter. `suggestion`: a filter may say it better.
   * `not-reranked`: the pair model was asked for and could not run.
   */
  kind: 'date' | 'date-filter' | 'empty-filter' | 'suggestion' | 'not-reranked';
  message: string;
  /** The part of the query that it is about, as typed. */
  text: string;
  /** A whole query to try instead. */
  query?: string;
}

export interface SearchResponse<H extends HitRef = Hit> {
  modeRequested: string;
  modeUsed: Mode;
  alpha: number;
  tookMs: number;
  /** Null when the mode asked for ran. */
  degraded: Degraded | null;
  /** The share of passages that have a vector. Null when meaning was not searched. */
  coverage: number | null;
  /** Words that are in no note, and what was searched for in their place. */
  corrections: Correction[];
  notices: Notice[];
  /** How many notes match, on all pages. */
  total: number;
  /** More may match than `total` says. */
  totalIsLowerBound: boolean;
  hits: H[];
}
