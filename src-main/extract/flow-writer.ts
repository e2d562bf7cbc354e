import { LIMITS } from '../contract/limits.ts';
import type { Task } from '../contract/note.ts';
import { countLineEnds } from '../text/lines.ts';
import type { Body } from './line-writer.ts';
import { LinkList } from './links.ts';
import type { ExtractedNote, Heading } from './note.ts';
import { asTitle } from './properties.ts';
import { tooLarge } from './reasons.ts';

/** From weakest to strongest. */
const SEPARATORS = ['', ' ', '\t', '\n', '\n\n'] as const;
type Separator = (typeof SEPARATORS)[number];

/** Soft hyphens and zero-width spaces sit inside words, unseen. */
const INVISIBLE = /[\u00ad\u200b\ufeff]/g;

/**
 * Lays out a document that has paragraphs and tables but no lines of its own. A break is held back
 * until text follows it, so empty paragraphs and cells leave no trace.
 */
export class FlowWriter {
  readonly links = new LinkList();
  readonly #tasks: Task[] = [];
  /** What is told the line of the next words, once they are written. */
  readonly #waiting: ((line: number) => void)[] = [];
  #text = '';
  #line = 1;
  #pending: Separator = '';
  /** Set by the end of a cell or row: the paragraph that opens the next cell must not split the row. */
  #pendingIsFixed = false;
  #rowHasText = false;
  #headingLevel = 0;
  #inHeading = false;
  #inTitle = false;
  #title: string | null = null;
  #waitingPages = 0;
  #asideDepth = 0;
  #aside = '';
  readonly #headings: Heading[] = [];
  readonly #pageStarts: number[] = [];

  /** With `sourceLine`, the text goes on that line whatever breaks came before it. */
  write(written: string, sourceLine?: number): void {
    const text = written.replace(INVISIBLE, '');
    if (this.#text.length + this.#aside.length + text.length > LIMITS.textBytes) {
      throw tooLarge('Its text', LIMITS.textBytes);
    }
    if (this.#asideDepth > 0) {
      this.#aside += text;
      return;
    }
    const words = text.trim();
    const indent = text.length - text.trimStart().length;
    if (indent > 0) this.#separate(text[0] === '\t' ? '\t' : ' ');
    if (words === '') return;
    this.#append(words, sourceLine && sourceLine + countLineEnds(text, 0, indent));
    if (indent + words.length < text.length) this.#separate(' ');
  }

  /** Takes in a part that was read by itself, such as a notebook's cell. */
  writeBody(body: Body): void {
    const { text, headings, title, tasks } = body;
    this.endParagraph();
    const words = text.trimStart();
    if (words !== '' && this.#text === '') this.#title = title;
    this.write(words);
    const lineOffset = this.#line - countLineEnds(text.trimEnd()) - 1;
    // An embedded picture has no words, so its line may lie outside them.
    this.links.addAll(body, (line) => Math.min(Math.max(line + lineOffset, 1), this.#line));
    for (const { line, done } of tasks) this.#tasks.push({ line: line + lineOffset, done });
    for (const { line, level } of headings) this.#headings.push({ line: line + lineOffset, level });
    this.endParagraph();
  }

  writeParagraph(text: string, headingLevel = 0): void {
    this.endParagraph();
    this.markHeading(headingLevel);
    this.write(text);
    this.endParagraph();
  }

  /** Makes the paragraph that is about to be written a heading. */
  markHeading(level: number): void {
    if (this.#asideDepth === 0) this.#headingLevel = level;
  }

  /** Makes the words that are about to be written a task. */
  markTask(done: boolean): void {
    this.#waiting.push((line) => this.#tasks.push({ line, done }));
  }

  /** Makes the words that are about to be written the label of a link. */
  markLink(url: string, embeds = false): void {
    this.#waiting.push((line) => this.links.addUrl(url, line, embeds));
  }

  /** The same for a file that is shown in place, given by its plain path. */
  markFile(path: string): void {
    this.#waiting.push((line) => this.links.addName(path, line, true));
  }

  endLine(): void {
    this.#separate(this.#inHeading ? ' ' : '\n');
  }

  endParagraph(): void {
    this.#separate('\n\n');
    if (this.#asideDepth > 0) return;
    this.#headingLevel = 0;
    this.#inHeading = this.#inTitle = false;
    if (this.#aside === '') return;
    const aside = this.#aside.replace(/\n{3,}/g, '\n\n');
    this.#aside = '';
    this.write(aside);
    this.#separate('\n\n');
  }

  endCell(): void {
    if (this.#asideDepth > 0) this.#aside += '\t';
    else if (this.#rowHasText) this.#fix('\t');
  }

  endRow(): void {
    if (this.#asideDepth > 0) this.#aside += '\n';
    else if (this.#rowHasText) this.#fix('\n');
    this.#rowHasText = false;
  }

  /** Call at both ends of a table. */
  tableEdge(): void {
    this.#pendingIsFixed = false;
    this.endParagraph();
    this.#rowHasText = false;
  }

  /** A footnote or text box. It follows the paragraph that holds it, so as not to cut a sentence in two. */
  startAside(): void {
    this.#asideDepth++;
  }

  endAside(): void {
    this.#separate('\n\n');
    this.#asideDepth = Math.max(0, this.#asideDepth - 1);
  }

  startPage(): void {
    this.tableEdge();
    this.#waitingPages++;
  }

  finish(): Body & Pick<ExtractedNote, 'pageStarts'> {
    this.#asideDepth = 0;
    this.endParagraph();
    // Empty pages at the end start past the text, so that they claim none of it.
    for (; this.#waitingPages > 0; this.#waitingPages--) this.#pageStarts.push(this.#line + 1);
    // A link needs no words after it, but a task does.
    const tasks = [...this.#tasks];
    this.#tellWaiting();
    const title = asTitle(this.#title ?? undefined);
    return {
      text: this.#text,
      headings: this.#headings,
      title,
      pageStarts: this.#pageStarts,
      tasks,
      ...this.links.found,
    };
  }

  #tellWaiting(): void {
    if (this.#waiting.length > 0) for (const tell of this.#waiting.splice(0)) tell(this.#line);
  }

  #separate(separator: Separator): void {
    if (this.#asideDepth > 0) this.#aside += separator;
    else if (!this.#pendingIsFixed && SEPARATORS.indexOf(separator) > SEPARATORS.indexOf(this.#pending)) {
      this.#pending = separator;
    }
  }

  #fix(separator: Separator): void {
    this.#pending = separator;
    this.#pendingIsFixed = true;
  }

  #append(words: string, sourceLine: number | undefined): void {
    const isFirst = this.#text === '';
    let separator: string = isFirst ? '' : this.#pending;
    if (sourceLine !== undefined) {
      separator =
        sourceLine > this.#line ? '\n'.repeat(sourceLine - this.#line) : separator.replace(/\n+/, ' ');
    }
    this.#line += countLineEnds(separator);
    this.#tellWaiting();
    for (; this.#waitingPages > 0; this.#waitingPages--) this.#pageStarts.push(this.#line);

    if (this.#headingLevel > 0 && (isFirst || separator[0] === '\n')) {
      this.#headings.push({ line: this.#line, level: this.#headingLevel });
      this.#inHeading = true;
      this.#inTitle = isFirst && this.#headingLevel === 1;
    } else if (!this.#inHeading && this.#headings.at(-1)?.line === this.#line) {
      // A heading is a whole line, and this one has turned out to hold more.
      this.#headings.pop();
    }
    if (this.#inTitle) this.#title = (this.#title ?? '') + (separator && ' ') + words;
    this.#text += separator + words;
    this.#line += countLineEnds(words);
    this.#headingLevel = 0;
    this.#pending = '';
    this.#pendingIsFixed = false;
    this.#rowHasText = true;
  }
}
