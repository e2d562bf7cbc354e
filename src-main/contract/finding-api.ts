import type { NoteAddress, NoteView } from './note.ts';
import type { RelatedRequest, SearchRequest } from './request.ts';
import type { Hit, HitRef, Range, SearchResponse } from './response.ts';

/** Full hits, unless the request may ask for references only. */
export type HitFor<Request extends { refs?: boolean }> = 'refs' extends keyof Request
  ? true extends Request['refs']
    ? HitRef | Hit
    : Hit
  : Hit;

export type FacetKind = 'tag' | 'path' | 'ext';

/** A value for a filter, and how many notes it selects. */
export interface Facet {
  value: string;
  notes: number;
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
}
