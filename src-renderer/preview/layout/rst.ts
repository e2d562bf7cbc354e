import type { Element, ElementContent, Root } from 'hast';
import { h } from 'hastscript';
import {
  dedented,
  endOfRun,
  hanging,
  indentOf,
  joined,
  type Line,
  linesOf,
  type Read,
  readAll,
  withoutTabs,
} from './lines.ts';
import { rstInline } from './rst-inline.ts';
import { type Grid, gridTable, simpleTable } from './rst-tables.ts';
import {
  as,
  block,
  callout,
  codeBlock,
  type Content,
  heading,
  maths,
  propertyList,
  root,
  table,
} from './build.ts';
import { childrenOf } from './walk.ts';

const ADORNMENT = /^([!-/:-@[-`{-~])\1{2,}\s*$/;
const BULLET = /^[-*+•](?: +|$)/;
const NUMBER = /^\(?(\d+|#|[a-z])[.)] +/;
const FIELD = /^:([^:`]+):(?: +|$)/;
const MAIL_HEADER = /^([A-Z][\w-]*):(?: +|$)/;
const SIMPLE_BORDER = /^=+( +=+)+\s*$/;

const CODE =
  /^(code|code-block|sourcecode|doctest|testcode|testoutput|productionlist|parsed-literal|csv-table)$/;
const UNSEEN =
  /^(raw|(literal)?include|contents|index|meta|highlight|(default-)?role|sectnum|(current)?module)$/;
const CALLOUTS =
  /^(note|tip|hint|important|attention|caution|warning|danger|error|todo|seealso|deprecated|version\w+)$/;
const TITLED = /^(admonition|topic|sidebar)$/;

const isFilled = ({ text }: Line) => text.trim() !== '';
const isIndented = (line: Line) => indentOf(line) > 0;

function code(lines: Line[], language = ''): Element {
  const own = dedented(lines.slice(Math.max(lines.findIndex(isFilled), 0)));
  return codeBlock(joined(own), language, own[0]?.number);
}

class RstReader {
  readonly #inline: (text: string) => Content[];
  /** A heading's level is the order in which its kind of underline first appears. */
  readonly #headingStyles: string[] = [];

  constructor(source: string) {
    this.#inline = rstInline(source);
  }

  /** Proposals such as PEPs open with headers in the form of an email's. */
  document(lines: Line[]): ElementContent[] {
    const hasHeaders = lines.length > 1 && lines.slice(0, 2).every(({ text }) => MAIL_HEADER.test(text));
    const end = hasHeaders ? endOfRun(lines, 0, isFilled) : 0;
    const [headers, next] = hasHeaders ? this.#fields(lines.slice(0, end), 0, MAIL_HEADER) : [[], 0];
    return [...headers, ...this.#blocks(lines.slice(next))];
  }

  #blocks(lines: Line[]): ElementContent[] {
    return readAll(lines, (at) => this.#read(lines, at));
  }

  #read(lines: Line[], at: number): Read {
    const { text, number } = lines[at];
    const below = lines[at + 1]?.text ?? '';
    if (!text.trim()) return [[], at + 1];
    if (text[0] === ' ') {
      const end = endOfRun(lines, at, isIndented);
      return [[h('blockquote', this.#blocks(dedented(lines.slice(at, end))))], end];
    }
    if (/^(\.\.|__)( |$)/.test(text)) return this.#explicit(lines, at);
    if (ADORNMENT.test(text)) {
      const isOverline = below.trim() && lines[at + 2]?.text.trim() === text.trim();
      return isOverline ? [[this.#heading(lines[at + 1], `${text[0]} twice`)], at + 3] : [[h('hr')], at + 1];
    }
    if (ADORNMENT.test(below) && below.length >= Math.min(text.length, 4))
      return [[this.#heading(lines[at], below[0])], at + 2];
    if (BULLET.test(text)) return this.#list(lines, at, BULLET);
    if (NUMBER.test(text) && (!/^\S/.test(below) || NUMBER.test(below))) return this.#list(lines, at, NUMBER);
    if (FIELD.test(text)) return this.#fields(lines, at, FIELD);
    if (SIMPLE_BORDER.test(text)) {
      const last = lines.findIndex(
        (line, i) => i > at && SIMPLE_BORDER.test(line.text) && !lines[i + 1]?.text.trim(),
      );
      if (last > 0) return [[this.#table(simpleTable(lines.slice(at, last + 1)))], last + 1];
    }

    const end = endOfRun(lines, at, isFilled);
    const own = lines.slice(at, end);
    if (/^\+-[-+]*\+\s*$/.test(text)) {
      const grid = gridTable(own);
      return [[grid ? this.#table(grid) : code(own)], end];
    }
    if (text.startsWith('>>> ')) return [[code(own, 'python')], end];
    if (/^\|( |$)/.test(text))
      return [[as('as-typed', block('p', number, this.#inline(joined(own).replace(/^\| ?/gm, ''))))], end];
    if (/^ +\S/.test(below) && !text.trimEnd().endsWith('::')) {
      const [[, ...definition], next] = hanging(lines, at, 0);
      return [[h('dl', block('dt', number, this.#inline(text)), h('dd', this.#blocks(definition)))], next];
    }
    return this.#paragraph(lines, at);
  }

  /** One that ends with :: leads into code. */
  #paragraph(lines: Line[], at: number): Read {
    const end = endOfRun(lines, at, (line) => indentOf(line) === 0);
    const prose = joined(lines.slice(at, end)).trimEnd();
    const shown = prose.replace(/(^|\s)::$|(?<=:):$/, '');
    const paragraph = shown ? [block('p', lines[at].number, this.#inline(shown))] : [];
    const next = shown === prose ? end : endOfRun(lines, end, isIndented);
    const literal = lines.slice(end, next);
    return [literal.some(isFilled) ? [...paragraph, code(literal)] : paragraph, next];
  }

  #heading({ text, number }: Line, style: string): Element {
    if (!this.#headingStyles.includes(style)) this.#headingStyles.push(style);
    return heading(this.#headingStyles.indexOf(style) + 1, number, this.#inline(text.trim()));
  }

  /** The entries of a list, each as its marker's name and its lines, and the line after the last. */
  #entries(lines: Line[], start: number, marker: RegExp): [[string, Line[]][], number] {
    const entries: [string, Line[]][] = [];
    let at = start;
    for (let found; (found = marker.exec(lines[at]?.text ?? ''));) {
      const [own, end] = hanging(lines, at, found[0].length);
      // Under a bullet, lines keep the indent that they have beyond its text.
      const kept = lines
        .slice(at + 1, end)
        .map((line) => ({ ...line, text: line.text.slice(Math.min(found![0].length, indentOf(line))) }));
      entries.push([found[1], marker === BULLET || marker === NUMBER ? [own[0], ...kept] : own]);
      at = end;
    }
    return [entries, at];
  }

  #list(lines: Line[], at: number, marker: RegExp): Read {
    const [entries, end] = this.#entries(lines, at, marker);
    const items = entries.map(([, own]) => block('li', own[0].number, this.#blocks(own)));
    return [[h(marker === BULLET ? 'ul' : 'ol', { start: Number(entries[0][0]) || undefined }, items)], end];
  }

  #fields(lines: Line[], at: number, marker: RegExp): Read {
    const [entries, end] = this.#entries(lines, at, marker);
    return [
      [
        propertyList(
          entries.map(([name, own]) => [name, this.#blocks(own)]),
          lines[at].number,
        ),
      ],
      end,
    ];
  }

  #table({ rows, headRows }: Grid): Element {
    return table(
      rows.map((cells) => [cells[0]?.[0]?.number, cells.map((cell) => this.#blocks(cell))]),
      headRows,
    );
  }

  /** A directive, footnote, link target or comment. */
  #explicit(lines: Line[], at: number): Read {
    const { text, number } = lines[at];
    if (text.trim() === '..' && !lines[at + 1]?.text.trim()) return [[], at + 1];
    const [lead = '', directive, footnote, target] =
      /^\.\. +(?:([\w:-]+?) ?::(?: +|$)|\[(\S+)\] *|_([^:]+):\s*$)/.exec(text) ?? [];
    const [own, end] = hanging(lines, at, lead.length);
    if (directive) return [this.#directive(directive.toLowerCase(), own), end];
    if (target) return [[h('span', { id: target })], end];
    if (!footnote) return [[], end];
    own[0].text = `[${footnote.replace(/^#(?=.)/, '')}] ${own[0].text}`;
    return [[h('div', { id: `note ${footnote}`, dataLine: number }, this.#blocks(own))], end];
  }

  #directive(name: string, [first, ...rest]: Line[]): ElementContent[] {
    const argument = first.text.trim();
    const [entries, start] = /^:[\w-]+:( |$)/.test(rest[0]?.text ?? '')
      ? this.#entries(rest.slice(0, endOfRun(rest, 0, isFilled)), 0, FIELD)
      : [[], 0];
    const option = (wanted: string) => entries.find(([key]) => key === wanted)?.[1][0].text;
    const content = rest.slice(start);

    if (UNSEEN.test(name)) return [];
    if (CODE.test(name)) return [code(content, name === 'csv-table' ? '' : argument)];
    if (name === 'math') return [block('p', first.number, maths(joined([first, ...content]), true))];
    if (CALLOUTS.test(name)) return [callout(name, [], this.#blocks([first, ...content]))];
    const body = this.#blocks(content);
    if (TITLED.test(name)) return [callout('note', this.#inline(argument), body)];
    if (/^(image|figure)$/.test(name))
      return [h('figure', h('img', { src: argument, alt: option('alt') ?? '' }), body)];
    if (/^(epigraph|highlights|pull-quote)$/.test(name)) return [h('blockquote', body)];
    const title = argument ? [block('p', first.number, h('strong', this.#inline(argument)))] : [];
    if (name !== 'list-table' || body[0]?.type !== 'element') return [...title, ...body];
    const rows = childrenOf(body[0]).map((row): [number, Content[][]] => [
      Number(row.properties.dataLine),
      childrenOf(row)
        .flatMap(childrenOf)
        .map((cell) => cell.children),
    ]);
    return [...title, table(rows, Number(option('header-rows') ?? 0))];
  }
}

export function rstTree(source: string, firstLine = 1): Root {
  return root(new RstReader(source).document(linesOf(withoutTabs(source), firstLine)));
}
