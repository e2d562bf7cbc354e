import type { AnswerServer } from './answer-server.ts';
import type { HitFor } from './finding-api.ts';
import type { NoteAddress } from './note.ts';
import type { SearchRequest } from './request.ts';
import type { Hit, HitRef, SearchResponse } from './response.ts';

/** A stretch of a source's text. */
export interface Excerpt extends NoteAddress {
  /** The source's number, from 1: `[2]` in an answer cites `sources[1]`. */
  source: number;
  line: number;
  page: number | null;
  text: string;
}

export interface AskResponse<H extends HitRef = Hit> extends Omit<SearchResponse, 'hits'> {
  answer: string;
  /** `none`: the notes hold no answer, and `answer` says so. */
  kind: 'quoted' | 'written' | 'none';
  /** What the answer rests on, in the answer's order. */
  citations: Excerpt[];
  /** The ranked passages that the answer was drawn from. Empty with `refs`. */
  passages: Excerpt[];
  /** Why a written answer was asked for and a quoted one given, or what was left out of a written one. */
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
