import { countLineEnds } from '../text/lines.ts';
import type { ExtractedNote, Heading } from './note.ts';
import { asTitle } from './properties.ts';

export type Body = Pick<ExtractedNote, 'text' | 'headings' | 'title'>;

/** Builds a text whose lines keep the numbers they have in the file. Lines count from 0 here. */
export class LineWriter {
  #text = '';
  #line = 0;
  #title: string | null = null;
  readonly #headings: Heading[] = [];

  get isEmpty(): boolean {
    return this.#text === '';
  }

  /** Calls must come in file order. */
  write(line: number, text: string): void {
    if (text === '' || (this.isEmpty && text.trim() === '')) return;
    if (line > this.#line) {
      this.#text += '\n'.repeat(line - this.#line);
      this.#line = line;
    } else if (!this.isEmpty) {
      this.#text += ' ';
    }
    this.#text += text;
    this.#line += countLineEnds(text);
  }

  heading(line: number, level: number, text: string): void {
    if (text.trim() === '') return;
    if (level === 1 && this.isEmpty) this.#title = asTitle(text);
    this.#headings.push({ line: line + 1, level });
    this.write(line, text);
  }

  finish(): Body {
    return { text: this.#text.trimEnd(), headings: this.#headings, title: this.#title };
  }
}
