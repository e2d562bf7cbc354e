import { lineFinder, type LineWriter } from './line-writer.ts';
import type { LinkSink } from './links.ts';

type MarkupRemover = (paragraph: string, sink: LinkSink) => string;

/** Gathers consecutive lines of prose, since a link or emphasis may run from one to the next. */
export class ParagraphBuffer {
  #lines: string[] = [];
  #firstLine = 0;
  readonly #writer: LineWriter;
  readonly #removeMarkup: MarkupRemover;

  constructor(writer: LineWriter, removeMarkup: MarkupRemover) {
    this.#writer = writer;
    this.#removeMarkup = removeMarkup;
  }

  get isEmpty(): boolean {
    return this.#lines.length === 0;
  }

  add(line: number, text: string): void {
    if (line !== this.#firstLine + this.#lines.length) this.flush();
    if (this.isEmpty) this.#firstLine = line;
    this.#lines.push(text);
  }

  flush(): void {
    if (this.isEmpty) return;
    const paragraph = this.#lines.join('\n');
    const sink = { links: this.#writer.links, lineAt: lineFinder(paragraph, this.#firstLine + 1) };
    this.#writer.write(this.#firstLine, this.#removeMarkup(paragraph, sink));
    this.#lines = [];
  }
}

/** A table row drawn with bars, as its cells parted by tabs. */
export function rowCells(row: string): string {
  return row
    .split('|')
    .map((cell) => cell.trim())
    .filter(Boolean)
    .join('\t');
}
