import type { AnswerServer } from './answer-server.ts';
import type { HitFor } from './finding-api.ts';
import type { NoteAddress } from './note.ts';
import type { SearchRequest } from './request.ts';
import type { Hit, HitRef, Range, SearchResponse } from './response.ts';

export const NOTES_DISAGREE = 'Your notes disagree. The newer comes first.';

/** A stretch of a source's text. */
export interface Excerpt extends NoteAddress {
  /** The source's number, from 1: `[2]` in an answer cites `sources[1]`. */
  source: number;
  line: number;
  page: number | null;
  /** The source's date, in ISO 8601. */
  date: string;
  text: string;
}

export interface Citation extends Excerpt {
  /** The words of the text that answer, where they can be told. */
  ranges: Range[];
}

export interface AskResponse<H extends HitRef = Hit> extends Omit<SearchResponse, 'hits'> {
  answer: string;
  /** `none`: the notes hold no answer, and `answer` says so. */
  kind: 'quoted' | 'written' | 'none';
  /** What the answer rests on, in the answer's order. */
  citations: Citation[];
  /** The ranked passages that the answer was drawn from. Empty with `refs`. */
  passages: Excerpt[];
  /** With `none`: a word of the question that the closest note never mentions. */
  missedWord: string | null;
  /** The citations are from notes that disagree, the newest first. */
  disagree: boolean;
  /** No model could judge the quote, so it is only the closest passage. */
  closestOnly: boolean;
  /** Why the quote is only the closest passage, why there is no written answer, or what was left out of one. */
  notice: string | null;
  sources: H[];
}

export interface AskOptions {
  /** Overrides the server in the settings; null asks for the quoted answer. */
  server?: AnswerServer | null;
  /** Receives a written answer piece by piece. The response holds the final, checked text. */
  onText?: (text: string) => void;
  signal?: AbortSignal;
}

export interface AskingApi {
  ask<R extends SearchRequest>(request: R, options?: AskOptions): Promise<AskResponse<HitFor<R>>>;
}
