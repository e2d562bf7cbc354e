import type { Heading, Link, Property, Task } from '../contract/note.ts';

export type { Heading };

/** What a file says, whatever its format. */
export interface ExtractedNote {
  /** From the content (front matter, a leading heading, document properties), never from the file name. */
  title: string | null;
  aliases: string[];
  /** Without `#`; nested tags keep their slashes. */
  tags: string[];
  /** The rest of the front matter, such as an author or a summary. Searched by keyword, but no part of the text. */
  properties: Property[];
  /** Milliseconds since the epoch, as its author gave it in front matter. A date with no zone is local time. */
  date: number | null;
  /** When the document says it was made, sent or taken. A date in the file's name counts for more. */
  ownDate: number | null;
  importance: number | null;
  /**
   * The text without markup, lines ended by `\n` and paragraphs parted by a blank line. For a format
   * that people edit as text, line n here is line n of the file: what is left out leaves its lines empty.
   */
  text: string;
  headings: Heading[];
  /** The line on which each page or slide starts; empty for a format without pages. */
  pageStarts: number[];
  links: Link[];
  /** Web and mail addresses behind the labels of links. Searched by keyword, but no part of the text. */
  addresses: string[];
  tasks: Task[];
  /** The pages, from 1, that have no text of their own and are left to OCR. Any picture has `[1]`. */
  scannedPages: number[];
  /** What was not understood, such as broken front matter or an ambiguous date. */
  warnings: string[];
}

export function emptyNote(): ExtractedNote {
  return {
    title: null,
    aliases: [],
    tags: [],
    properties: [],
    date: null,
    ownDate: null,
    importance: null,
    text: '',
    headings: [],
    pageStarts: [],
    links: [],
    addresses: [],
    tasks: [],
    scannedPages: [],
    warnings: [],
  };
}

/** The file cannot be read, and will not be until it changes. The message is the reason shown to the user. */
export class UnreadableFile extends Error {}
