import type { NoteView } from './note.ts';
import type { Range, SearchResponse } from './response.ts';

export interface Preview extends NoteView {
  /** How to show it. With `markdown`, `text` is the file's source. */
  format: 'markdown' | 'pdf' | 'text';
  /** The file cannot be reached, so this is the index's copy of its text. */
  offline: boolean;
  /** Of a very long note only a stretch is sent: `text` starts at this line. */
  firstLine: number;
  partial: boolean;
}

/** What the preview pane can ask for. */
export interface ReadingApi {
  preview(path: string, line: number): Promise<Preview>;
  related(path: string): Promise<SearchResponse>;
  highlight(query: string, texts: string[]): Promise<Range[][]>;
  resolveLink(from: string, target: string): Promise<string | null>;
}
