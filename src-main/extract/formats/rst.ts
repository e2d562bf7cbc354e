import { decodeSource } from '../decode.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { LineWriter } from '../line-writer.ts';
import type { ExtractedNote } from '../note.ts';
import { ParagraphBuffer, rowCells } from '../paragraph-buffer.ts';
import { isKnownProperty, Properties } from '../properties.ts';
import { rstInline } from '../rst/inline.ts';

const ADORNMENT = /^([!-/:-@[-`{-~])\1{2,200}\s*$/;
const TABLE_BORDER = /^(?:\+[-=][-=+ ]*\+|[=-]{2,} [ =-]*)$/;
const DIRECTIVE = /^\.\. +(\|[^|]+\| )?([\w:-]{1,60}?) ?::(?: +(.*))?$/;
const FOOTNOTE = /^\.\. \[[^\]]{1,100}\](?: +|$)/;
const TARGET = /^(?:\.\. _(?:`[^`]{1,300}`|[^:]{1,300}):|__)(?: +(\S+))?$/;
const FIELD = /^:([^:`]{1,60}):(?: +(.*))?$/;
const MAIL_HEADER = /^([A-Z][\w-]{0,40}):(?: +(.*))?$/;
const BULLET = /^(?:[-*+•]|(?:\d{1,4}|#)[.)])(?: +|$)(?:- )?/;

const names = (list: string): Set<string> => new Set(list.split(' '));
const CODE_DIRECTIVES = names('code code-block sourcecode math doctest testcode testoutput productionlist');
const UNSEEN_DIRECTIVES = names(
  'image raw include literalinclude toctree contents index meta highlight role default-role sectnum currentmodule',
);
/** Their argument is a file or a style, and their content is prose. */
const UNSEEN_ARGUMENTS = names('figure container class rst-class only tabularcolumns');

class RstReader {
  readonly writer = new LineWriter();
  readonly #paragraph = new ParagraphBuffer(this.writer, rstInline);
  readonly #lines: string[];
  readonly #properties: Properties;
  /** A heading's level is the order in which its kind of underline first appears. */
  readonly #headingStyles: string[] = [];
  /** Fields describe the note until its prose begins. */
  #isAtTop = true;

  constructor(source: string, properties: Properties) {
    this.#lines = source.split('\n');
    this.#properties = properties;
  }

  read(): void {
    for (let line = this.#readMailHeaders(); line < this.#lines.length;) line = this.#readFrom(line);
    this.#paragraph.flush();
  }

  /** Proposals such as PEPs open with headers in the form of an email's. */
  #readMailHeaders(): number {
    if (!MAIL_HEADER.test(this.#lines[0]) || !MAIL_HEADER.test(this.#lines[1] ?? '')) return 0;
    let line = 0;
    for (; this.#lines[line]?.trim(); line++) {
      const [, key = '', value = ''] = MAIL_HEADER.exec(this.#lines[line]) ?? [];
      this.#addField(key, value, line);
      if (isKnownProperty(key)) this.#properties.set(key, rstInline(value));
      else this.#paragraph.add(line, this.#lines[line].trim());
    }
    return line;
  }

  /** A value goes on in the indented lines below it. */
  #addField(key: string, value: string, line: number): void {
    if (!key) return;
    const parts = [value];
    for (let next = line + 1; /^\s+[^\s:]/.test(this.#lines[next] ?? ''); next++)
      parts.push(this.#lines[next].trim());
    this.#properties.add(key, rstInline(parts.join(' ')), { inText: true });
  }

  /** Reads the construct that starts on this line, and returns the line after it. */
  #readFrom(line: number): number {
    const asWritten = this.#lines[line];
    const text = asWritten.trim();
    if (text === '') return line + 1;
    const first = text[0];
    if ((first === '.' && /^\.\.(?: |$)/.test(text)) || (first === '_' && text.startsWith('__ '))) {
      return this.#readExplicit(line, text);
    }
    if (first === '>' && text.startsWith('>>> ')) return this.#readDoctest(line);
    if (ADORNMENT.test(text) || TABLE_BORDER.test(text)) return line + 1;
    if (this.#isHeading(line, text)) return this.#readHeading(line, text);

    const field = first === ':' ? FIELD.exec(text) : null;
    if (field) {
      const [, key, value = ''] = field;
      if (this.#isAtTop && asWritten[0] === ':') this.#addField(key, value, line);
      if (this.#isAtTop && isKnownProperty(key)) this.#properties.set(key, value);
      else this.#paragraph.add(line, `${key}: ${value}`);
      return line + 1;
    }
    this.#isAtTop = false;
    const prose = first === '|' && /^\|(?: |$)|\|$/.test(text) ? rowCells(text) : text.replace(BULLET, '');
    if (!prose.endsWith('::') || this.#lines[line + 1]?.trim()) {
      this.#paragraph.add(line, prose);
      return line + 1;
    }
    this.#paragraph.add(line, prose.replace(/(?:^| )::$|:$/, ''));
    // After a bullet, the item's own text is indented as far as its first word.
    return this.#writeCode(line + 1, this.#endOfBlock(line, this.#indent(line) + text.length - prose.length));
  }

  #isHeading(line: number, text: string): boolean {
    const below = this.#lines[line + 1];
    if (!below || below[0] === ' ' || below[0] !== below[1] || !ADORNMENT.test(below)) return false;
    return below.length >= Math.min(text.length, 4);
  }

  #readHeading(line: number, text: string): number {
    const underline = this.#lines[line + 1];
    const style = underline[0] + (this.#lines[line - 1] === underline ? ' with overline' : '');
    if (!this.#headingStyles.includes(style)) this.#headingStyles.push(style);
    this.#paragraph.flush();
    this.writer.heading(line, this.#headingStyles.indexOf(style) + 1, rstInline(text));
    return line + 2;
  }

  /** A footnote, directive, link target or comment. */
  #readExplicit(line: number, text: string): number {
    if (FOOTNOTE.test(text)) {
      this.#paragraph.add(line, text.replace(FOOTNOTE, ''));
      return line + 1;
    }
    // An empty comment only ends what came before it.
    if (text === '..' && !this.#lines[line + 1]?.trim()) return line + 1;
    const [, substitution, written, argument = ''] = DIRECTIVE.exec(text) ?? [];
    const name = written?.toLowerCase();
    if (name === 'image' || name === 'figure') this.writer.links.addUrl(argument, line + 1, true);
    const target = TARGET.exec(text);
    if (target) {
      const url = target[1] ?? /^\s+(\S+)$/.exec(this.#lines[line + 1] ?? '')?.[1] ?? '';
      if (!url.endsWith('_')) this.writer.links.addUrl(url, line + 1);
    }
    if (!name || substitution || UNSEEN_DIRECTIVES.has(name))
      return this.#endOfBlock(line, this.#indent(line));

    let content = line + 1;
    while (/^\s+:[\w-]+:(?: |$)/.test(this.#lines[content] ?? '')) content++;
    if (CODE_DIRECTIVES.has(name))
      return this.#writeCode(content, this.#endOfBlock(line, this.#indent(line)));
    if (!UNSEEN_ARGUMENTS.has(name)) this.#paragraph.add(line, argument);
    return content;
  }

  #readDoctest(line: number): number {
    let end = line;
    while (this.#lines[end]?.trim()) end++;
    return this.#writeCode(line, end);
  }

  #writeCode(start: number, end: number): number {
    this.#paragraph.flush();
    this.writer.write(start, this.#lines.slice(start, end).join('\n').trimEnd());
    return Math.max(start, end);
  }

  /** The first line after `line` that is not blank and is indented no further than `indent`. */
  #endOfBlock(line: number, indent: number): number {
    let end = line + 1;
    while (end < this.#lines.length && this.#indent(end) > indent) end++;
    return end;
  }

  /** Infinite for a blank line, which belongs to any block. */
  #indent(line: number): number {
    const text = this.#lines[line];
    let columns = 0;
    for (let at = 0; at < text.length; at++) {
      if (text[at] === '\t') columns += 8 - (columns % 8);
      else if (text[at] === ' ') columns++;
      else return columns;
    }
    return Infinity;
  }
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const { source, warnings } = await decodeSource(bytes);
  const properties = new Properties();
  const reader = new RstReader(splitFrontMatter(source, properties).body, properties);
  reader.read();
  return properties.describe({ ...reader.writer.finish(), warnings });
}
