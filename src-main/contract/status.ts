import type { ModelInfo } from './models.ts';
import type { Importance } from './settings.ts';

export interface SkippedFile {
  path: string;
  /** Only for a document inside the file. */
  part?: string;
  trail?: string[];
  reason: string;
}

export interface FileCount {
  /** An extension, or empty. */
  type: string;
  count: number;
}

export interface FolderStatus {
  path: string;
  /** An offline folder is missing or on an unplugged drive, and keeps its entries. */
  state: 'ready' | 'offline';
  notes: number;
  importance: Importance | null;
  /** Why changes in it show only at the next rescan, while the app runs. */
  unwatched: string | null;
}

/** A job under way: files for `words`, passages for `meaning`, pages for `ocr`, bytes for `download`. */
export interface Progress {
  done: number;
  total: number;
  secondsLeft: number | null;
}

/** Each job is null while it is not running. */
export interface Activity {
  words: Progress | null;
  meaning: Progress | null;
  ocr: Progress | null;
  download: Progress | null;
  paused: boolean;
  /** Goes up whenever search results may have changed. */
  revision: number;
}

export interface Problem {
  kind:
    | 'model'
    | 'vectors'
    | 'offline-folder'
    | 'skipped-files'
    | 'not-embedded'
    | 'indexing'
    | 'paused'
    | 'unwatched-folder'
    | 'repaired';
  message: string;
  /** How to mend it, in terms of the command line. */
  remedy: string;
}

export const PAUSED: Problem = {
  kind: 'paused',
  message: 'Indexing is paused in the app, so the latest changes are not found.',
  remedy: 'Resume it there, or run "dowser index".',
};

export interface Status {
  notes: number;
  /** What is found by its name only, the commonest type first. It is not among the notes. */
  files: FileCount[];
  passages: number;
  embedded: number;
  /** Files whose text could not be read, and links that were not followed. */
  skipped: SkippedFile[];
  /** Notes that were indexed, but with something in them that was not understood. */
  warnings: SkippedFile[];
  folders: FolderStatus[];
  model: ModelInfo;
  indexBytes: number;
  encrypted: boolean;
  /** Why it is not, and what would change that. */
  whyUnencrypted: string | null;
  dataDir: string;
  problems: Problem[];
}

/** What one run of indexing did. */
export interface IndexReport {
  added: number;
  updated: number;
  removed: number;
  unchanged: number;
  /** Passages that went through the model. */
  embedded: number;
  /** How many files `status` lists as not read. */
  skipped: number;
  /** Things to tell the user, such as why nothing was embedded. */
  notices: string[];
}
