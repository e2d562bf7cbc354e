import type { NoteAddress, NoteSummary, NoteView } from './note.ts';
import type { RelatedRequest, SearchRequest } from './request.ts';
import type { Hit, HitRef, PassageMatch, Range, SearchResponse } from './response.ts';

/** Full hits, unless the request may ask for references only. */
export type HitFor<Request extends { refs?: boolean }> = 'refs' extends keyof Request
  ? true extends Request['refs']
    ? HitRef | Hit
    : Hit
  : Hit;

/** The filters whose values can be listed. */
export const FACET_KINDS = ['tag', 'path', 'ext', 'links', 'task'] as const;
export type FacetKind = (typeof FACET_KINDS)[number];

/** A value for a filter, and how many notes it selects. */
export interface Facet {
  value: string;
  notes: number;
}

/** A note that links to another, with the sentence or property in which it first does. */
export interface IncomingLink extends NoteSummary, PassageMatch {}

export interface IncomingLinks {
  /** How many notes link to it. */
  total: number;
  /** The newest first. */
  links: IncomingLink[];
}

/** Finding notes, and reading what the index holds of them. */
export interface FindingApi {
  search<R extends SearchRequest>(request: R): Promise<SearchResponse<HitFor<R>>>;
  related<R extends RelatedRequest>(request: R): Promise<SearchResponse<HitFor<R>>>;
  embed(text: string): Promise<number[]>;

  /** Fails with `not-found` for anything but an indexed note. */
  readNote(path: string, part?: string | null): Promise<NoteView>;
  /** Where the query's words are in each text. */
  highlight(query: string, texts: string[]): Promise<Range[][]>;
  /** The indexed note that a wikilink or a relative link in the note at `from` leads to. */
  resolveLink(from: NoteAddress, target: string): Promise<NoteAddress | null>;
  /** Filter values that contain `text`, the most used first. */
  facets(kind: FacetKind, text: string): Promise<Facet[]>;
  /** The keys of properties that contain `text`, the most used first. */
  propertyKeys(text: string): Promise<Facet[]>;
  /** That property's values that contain `text`, the most used first. */
  propertyValues(key: string, text: string): Promise<Facet[]>;
  /** The notes that link to this one: the first 100, unless `page` says otherwise. */
  incomingLinks(address: NoteAddress, page?: { limit?: number; offset?: number }): Promise<IncomingLinks>;
}
