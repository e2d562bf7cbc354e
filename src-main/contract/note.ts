import type { Importance } from './settings.ts';

/** An indexed note, as the index holds it. */
export interface NoteView {
  path: string;
  title: string;
  date: string;
  tags: string[];
  properties: Property[];
  /** The importance in force, from 0 to 1, and the user's own mark if there is one. */
  importance: number;
  mark: Importance | null;
  /** The text without markup. A hit's `line` counts the lines of this text. */
  text: string;
  /** The line on which each page starts; empty for a format without pages. */
  pageStarts: number[];
  /** Why the file's text could not be read. */
  skipped: string | null;
}

export type FacetKind = 'tag' | 'path' | 'ext';

/** A value for a filter, and how many notes it selects. */
export interface Facet {
  value: string;
  notes: number;
}

/** An entry of a note's front matter that Dowser gives no meaning of its own. */
export type Property = [key: string, value: string];
