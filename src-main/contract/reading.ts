import type { IncomingLinks } from './finding-api.ts';
import type { NoteAddress, NoteView } from './note.ts';
import type { ScannedPage } from './ocr.ts';
import type { Range, SearchResponse } from './response.ts';

/** With `markdown`, `org` and `rst`, a preview's `text` is the file's source. With the rest it is the indexed text. */
export type PreviewFormat =
  | 'markdown'
  | 'org'
  | 'rst'
  | 'word'
  | 'sheets'
  | 'slides'
  | 'notebook'
  | 'mail'
  | 'html'
  | 'pdf'
  | 'picture'
  | 'text';

export interface Preview extends NoteView {
  format: PreviewFormat;
  /** The file's content, for a format that is laid out from it. */
  source: string | Uint8Array | null;
  /** Why the file was not read, so that this is the index's copy of its text. */
  unreachable: 'offline' | 'in-cloud' | null;
  /** `text` is the whole note, a first `glance` at a long one, or the `most` that is shown of a huge one. */
  extent: 'whole' | 'glance' | 'most';
  /** The lines that `text` starts and ends on. */
  firstLine: number;
  lastLine: number;
}

/** What the preview pane can ask for. */
export interface ReadingApi {
  /** Of a long note, only what is around that line. */
  preview(path: string, line: number, part?: string | null): Promise<Preview>;
  fullPreview(note: NoteAddress, line: number): Promise<Preview>;
  related(note: NoteAddress): Promise<SearchResponse>;
  incomingLinks(note: NoteAddress, limit: number): Promise<IncomingLinks>;
  highlight(query: string, texts: string[]): Promise<Range[][]>;
  /** The note that a link leads to. The target may end in a `#heading` or `#^block`. */
  resolveLink(from: NoteAddress, target: string): Promise<NoteAddress | null>;
  /** The notes that this one lies inside, from the file down. */
  containers(note: NoteAddress): Promise<(NoteAddress & { title: string })[]>;
  scannedWords(note: NoteAddress): Promise<ScannedPage[]>;
}

function noteUrl(kind: string, { path, part }: NoteAddress, more: Record<string, string> = {}): string {
  return `/note/${kind}?${new URLSearchParams({ note: path, ...(part !== null && { part }), ...more })}`;
}

/** The address of an image that the note refers to as `source`. */
export function imageUrl(note: NoteAddress, source: string): string {
  return noteUrl('image', note, { source });
}

export function pdfUrl(note: NoteAddress): string {
  return noteUrl('pdf', note);
}

/** A page of a note that is itself a picture. */
export function pictureUrl(note: NoteAddress, page: number): string {
  return noteUrl('picture', note, { page: String(page) });
}
