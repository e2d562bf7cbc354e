import type { Facet, FacetKind, NoteView } from './note.ts';
import type { RelatedRequest, SearchRequest } from './request.ts';
import type { AskResponse, Hit, HitRef, Range, SearchResponse } from './response.ts';
import type { AnswerServer, Importance, PreferencesPatch, Settings } from './settings.ts';
import type { Activity, IndexReport, ModelInfo, Status } from './status.ts';

/** Full hits, unless the request may ask for references only. */
export type HitFor<Request extends { refs?: boolean }> = 'refs' extends keyof Request
  ? true extends Request['refs']
    ? HitRef | Hit
    : Hit
  : Hit;

export interface AskOptions {
  /** Overrides the server in the settings; null asks for the quoted answer. */
  server?: AnswerServer | null;
  /** Receives a written answer piece by piece. The response holds the final, checked text. */
  onText?: (text: string) => void;
  signal?: AbortSignal;
}

/** How a model that Dowser does not know is to be run. */
export interface ImportOptions {
  pooling?: 'mean' | 'cls';
  queryPrefix?: string;
  passagePrefix?: string;
}

/** What every door calls. Each method validates its input, and fails with a DowserError. */
export interface EngineApi {
  search<R extends SearchRequest>(request: R): Promise<SearchResponse<HitFor<R>>>;
  ask<R extends SearchRequest>(request: R, options?: AskOptions): Promise<AskResponse<HitFor<R>>>;
  related<R extends RelatedRequest>(request: R): Promise<SearchResponse<HitFor<R>>>;
  embed(text: string): Promise<number[]>;

  /** Fails with `not-found` for anything but an indexed note. */
  readNote(path: string): Promise<NoteView>;
  /** Where the query's words are in each text. */
  highlight(query: string, texts: string[]): Promise<Range[][]>;
  /** The indexed note that a wikilink or a relative link in the note at `from` leads to. */
  resolveLink(from: string, target: string): Promise<string | null>;
  /** Filter values that contain `text`, the most used first. */
  facets(kind: FacetKind, text: string): Promise<Facet[]>;

  /** Remembers folders. They are indexed by the next `index`, or at once after `keepCurrent`. */
  addFolders(paths: string[]): Promise<void>;
  /** Forgets a folder and erases its text from the data folder. */
  removeFolder(path: string): Promise<void>;
  /** Brings the index up to date, fetching the model if `embed` is set and it is missing. */
  index(options: { embed: boolean }): Promise<IndexReport>;
  /** Indexes, watches and embeds in the background until `close`. Call it again after a wake from sleep. */
  keepCurrent(options?: { download?: boolean }): void;
  setPaused(paused: boolean): Promise<void>;
  /** Empties the index. It is filled again by the next `index`, or at once after `keepCurrent`. */
  rebuild(): Promise<void>;

  status(): Promise<Status>;
  activity(): Activity;
  /** Calls the listener at most about ten times a second. Returns the way to stop. */
  onActivity(listener: (activity: Activity) => void): () => void;

  settings(): Promise<Settings>;
  updateSettings(patch: PreferencesPatch): Promise<Settings>;
  /** Marks a note or a folder; null takes the mark away. */
  setImportance(path: string, importance: Importance | null): Promise<void>;

  models(): Promise<ModelInfo[]>;
  /** Downloads a model (the one in use, by default), or repairs it if a file is damaged. */
  installModel(id?: string): Promise<ModelInfo>;
  /** Chooses a model. Its vectors are built by the next `index`, or at once after `keepCurrent`. */
  useModel(id: string): Promise<ModelInfo>;
  importModel(folder: string, options?: ImportOptions): Promise<ModelInfo>;

  /** Stops all work; what was indexed so far is kept. */
  close(): Promise<void>;
}
