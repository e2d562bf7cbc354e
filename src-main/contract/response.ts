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
}

export interface Explanation {
  /** Null when the channel did not run, or the note has no vector. */
  bm25: number | null;
  cosine: number | null;
  /** The four signals, each from 0 to 1, before weighting. */
  keyword: number | null;
  meaning: number | null;
  recency: number;
  importance: number;
  /** What each signal added. They sum to the score. */
  parts: { keyword: number; meaning: number; recency: number; importance: number };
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
  hits: H[];
}
