import type { Importance } from './settings.ts';

export interface NoteAddress {
  /** The file on disk. */
  path: string;
  /** The document's address inside that file, or null for the whole file. */
  part: string | null;
}

/** Where a note lies, and what it is. */
export interface NotePlace extends NoteAddress {
  /** What a person calls each step from the file down to the part, as in ["Boiler repair", "invoice.pdf"]. */
  trail: string[];
  /** The extension of its format, in lower case: a message in a mailbox is `eml`. */
  type: string;
  /** Dowser has only its name: it is a container, a picture without words, or a file that was not read. */
  nameOnly: boolean;
}

export interface NoteSummary extends NotePlace {
  title: string;
}

/** An indexed note, as the index holds it. */
export interface NoteView extends NoteSummary {
  date: string;
  tags: string[];
  aliases: string[];
  properties: Property[];
  /** The importance in force, from 0 to 1, and the user's own mark if there is one. */
  importance: number;
  mark: Importance | null;
  /** The text without markup. A hit's `line` counts the lines of this text. */
  text: string;
  headings: Heading[];
  /** The line on which each page starts; empty for a format without pages. */
  pageStarts: number[];
  /** Why the file's text could not be read. */
  skipped: string | null;
  /** The first of the documents that lie directly inside it, such as a message's attachments. */
  parts: NoteSummary[];
}

/** A date is `2024-03-15` or `2024-03-15T09:30`, in local time. */
export type PropertyValue = string | number | boolean;

/** An entry of a note's front matter, or a field of a document, that Dowser gives no meaning of its own. */
export interface Property {
  key: string;
  /** Of the value, or of every item of a list. */
  type: 'text' | 'number' | 'date' | 'boolean';
  value: PropertyValue | PropertyValue[];
  /** The value as its author spelt it, where that differs: 12.50, or 4 March 2024. */
  written?: string;
}

export function propertyText({ value, written }: Property): string {
  return written ?? (Array.isArray(value) ? value.join(', ') : String(value));
}

/** A link from a note to another note or file. */
export interface Link {
  /** The name or path, decoded, without its label and its #heading. */
  target: string;
  /** 0 for a link in a property. */
  line: number;
  /** The note shows the target in place, as it does a picture. */
  embeds: boolean;
}

export interface Heading {
  /** From 1. That line of the text is the heading. */
  line: number;
  level: number;
}

export interface Task {
  line: number;
  done: boolean;
}

/** The bytes of a document that lies inside a file. */
export interface PartContent {
  /** A file name for it, with an extension. It comes from the container, so it may hold anything. */
  name: string;
  bytes: Uint8Array;
}
