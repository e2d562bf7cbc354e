import type { LineWriter } from './line-writer.ts';

/** Gathers consecutive lines of prose, since a link or emphasis may run from one to the next. */
export class ParagraphBuffer {
  #lines: string[] = [];
  #firstLine = 0;
  readonly #writer: LineWriter;
  readonly #removeMarkup: (paragraph: string) => string;

  constructor(writer: LineWriter, removeMarkup: (paragraph: string) => string) {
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
    this.#writer.write(this.#firstLine, this.#removeMarkup(this.#lines.join('\n')));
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
