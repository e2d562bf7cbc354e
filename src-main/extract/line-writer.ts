import type { Task } from '../contract/note.ts';
import { countLineEnds } from '../text/lines.ts';
import { LinkList } from './links.ts';
import type { ExtractedNote, Heading } from './note.ts';
import { asTitle } from './properties.ts';
import { addTask, type TaskState } from './tasks.ts';

export type Body = Pick<ExtractedNote, 'text' | 'headings' | 'title' | 'links' | 'addresses' | 'tasks'>;

/** Builds a text whose lines keep the numbers they have in the file. Lines count from 0 here. */
export class LineWriter {
  readonly links = new LinkList();
  readonly #tasks: Task[] = [];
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

  task(line: number, state: TaskState | undefined): void {
    addTask(this.#tasks, line + 1, state);
  }

  finish(): Body {
    return {
      text: this.#text.trimEnd(),
      headings: this.#headings,
      title: this.#title,
      tasks: this.#tasks,
      ...this.links.found,
    };
  }
}

/** Gives the line of each offset in a text that starts on `firstLine`. The offsets must not go back. */
export function lineFinder(text: string, firstLine = 1): (offset: number) => number {
  let line = firstLine;
  let countedTo = 0;
  return (offset) => {
    line += countLineEnds(text, countedTo, offset);
    countedTo = Math.max(countedTo, offset);
    return line;
  };
}
