import type { Element, ElementContent, Root } from 'hast';
import { h } from 'hastscript';
import { isBookkeeping } from '../../../src-main/contract/outliner.ts';
import { anchorKey } from './anchors.ts';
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
import { orgInline } from './org-inline.ts';
import { type Entry, listOf, splitProperties, withProperties } from './properties.ts';
import {
  as,
  block,
  callout,
  codeBlock,
  type Content,
  heading,
  maths,
  root,
  table,
  tag,
  taskBox,
} from './build.ts';

const HEADLINE = /^(\*+)(?: +(?:(TODO|NEXT|DOING|DONE|LATER|NOW|WAIT(?:ING)?|CANCELL?ED) +)?(.*))?$/;
const HEADLINE_TAGS = /[ \t]:([\p{L}\p{N}_@#%:-]+):\s*$/u;
const BULLET = /^( *(?:[-+*]|(\d+)[.)])(?: +|$))(?:\[([ xX-])\] )?/;
const STARTS_BLOCK =
  /^\s*(?:#(?:[+ ]|$)|:(?: |$|[\w-]+:\s*$)|\||-{5,}\s*$|\\begin\{|(?:[-+*]|\d+[.)])(?: |$))|^\[fn:/;
const PAGE_KEYWORDS =
  /^(subtitle|author|email|date|description|keywords|category|filetags|roam_\w+|alias(es)?)$/;
const CALLOUTS = /^(note|tip|important|caution|warning|pinned|info)(box)?$/;

class OrgReader {
  readonly properties: Entry[] = [];
  readonly #inline: (text: string) => Content[];
  #lastHeading: Element | undefined;

  constructor(source: string) {
    const targets = source.matchAll(/^\*+ +(.*)|<<([^<>\n]+)>>|^\s*#\+name: *(.*)/gim);
    this.#inline = orgInline(
      new Set(targets.map(([, a, b, c]) => anchorKey((a ?? b ?? c).replace(HEADLINE_TAGS, '')))),
    );
  }

  /** A headline ends whatever was left open, as it does in Emacs. */
  outline(lines: Line[]): ElementContent[] {
    const nodes: ElementContent[][] = [];
    for (let at = 0; at < lines.length;) {
      const isHeadline = ({ text }: Line) => /^\*+ /.test(text);
      if (isHeadline(lines[at])) nodes.push([this.#headline(lines[at++])]);
      const end = endOfRun(lines, at, (line) => !isHeadline(line));
      nodes.push(this.#blocks(lines.slice(at, end)));
      at = end;
    }
    return nodes.flat();
  }

  #headline({ text, number }: Line): Element {
    const [, stars, keyword, rest = ''] = HEADLINE.exec(text)!;
    const tags = HEADLINE_TAGS.exec(rest);
    return (this.#lastHeading = heading(
      stars.length,
      number,
      keyword ? [as('label', h('span', { dataKind: keyword.toLowerCase() }, keyword)), ' '] : [],
      this.#inline(rest.slice(0, tags?.index).trim()),
      tags?.[1].split(':').flatMap((name) => [' ', tag(name)]) ?? [],
    ));
  }

  #blocks(lines: Line[]): ElementContent[] {
    return readAll(lines, (at) => this.#read(lines, at));
  }

  #read(lines: Line[], at: number): Read {
    const { number } = lines[at];
    const text = lines[at].text.trim();
    const run = (pattern: RegExp) => endOfRun(lines, at, (line) => pattern.test(line.text));
    const until = (closing: string) =>
      endOfRun(lines, at + 1, (line) => !line.text.trim().toLowerCase().startsWith(closing.toLowerCase()));
    let found: string[] | null;

    if (/^(#( |$)|$|CLOCK: \[|:END:$)/i.test(text)) return [[], at + 1];
    if ((found = /^#\+begin_(\w+) *(\S*)/i.exec(text))) {
      const end = until(`#+end_${found[1]}`);
      return [
        this.#namedBlock(found[1].toLowerCase(), found[2], dedented(lines.slice(at + 1, end))),
        end + 1,
      ];
    }
    if ((found = /^#\+([\w-]*)\S*(.*)/.exec(text)))
      return [this.#keyword(found[1].toLowerCase(), found[2].trim(), number), at + 1];
    if ((found = /^:([\w-]+):$/.exec(text)) && until(':end:') < lines.length) {
      return [this.#drawer(found[1].toUpperCase(), lines.slice(at + 1, until(':end:'))), until(':end:') + 1];
    }
    if (/^:( |$)/.test(text)) {
      const end = run(/^\s*:( |\s*$)/);
      return [[codeBlock(joined(lines.slice(at, end)).replace(/^ *: ?/gm, ''), '', number)], end];
    }
    if ((found = /^\\begin(\{[\w*]+\})/.exec(text))) {
      const end = until(`\\end${found[1]}`) + 1;
      return [[block('p', number, maths(joined(lines.slice(at, end)), true))], end];
    }
    if (text[0] === '|') return [[this.#table(lines.slice(at, run(/^\s*\|/)))], run(/^\s*\|/)];
    if (/^-{5,}$/.test(text)) return [[h('hr')], at + 1];
    if (/^(SCHEDULED|DEADLINE|CLOSED): /.test(text)) return [[as('aside', block('p', number, text))], at + 1];
    if (BULLET.test(lines[at].text)) return this.#list(lines, at);

    const end = endOfRun(lines, at + 1, (line) => line.text.trim() && !STARTS_BLOCK.test(line.text));
    const paragraph = block('p', number, this.#inline(joined(lines.slice(at, end))));
    paragraph.properties.id = /^\[(fn:[\w-]+)\]/.exec(text)?.[1];
    return [[paragraph], end];
  }

  #namedBlock(name: string, language: string, lines: Line[]): ElementContent[] {
    const line = lines[0]?.number;
    if (/^(comment|export|html|latex)$/.test(name)) return [];
    if (/^(src|example|query)$/.test(name)) {
      return [
        codeBlock(joined(lines).replace(/^( *),(?=\*|#\+)/gm, '$1'), name === 'src' ? language : '', line),
      ];
    }
    if (name === 'verse') return [as('as-typed', block('p', line, this.#inline(joined(lines))))];
    const body = this.#blocks(lines);
    if (CALLOUTS.test(name)) return [callout(name.replace(/box$/, ''), [], body)];
    return name === 'quote' ? [h('blockquote', body)] : body;
  }

  #keyword(key: string, value: string, line: number): ElementContent[] {
    if (key === 'caption') return [as('aside', block('p', line, this.#inline(value)))];
    if (key === 'name') return [h('span', { id: value })];
    if (value && PAGE_KEYWORDS.test(key)) this.properties.push([key, value]);
    return [];
  }

  #drawer(name: string, lines: Line[]): ElementContent[] {
    if (name !== 'PROPERTIES') return name === 'LOGBOOK' ? [] : this.#blocks(lines);
    const entries = [...joined(lines).matchAll(/^\s*:(\S+): +(.*\S)/gm)].map(([, key, value]): Entry => [
      key,
      value,
    ]);
    const id = entries.find(([key]) => /^(custom_)?id$/i.test(key));
    if (id && this.#lastHeading) this.#lastHeading.properties.id = String(id[1]);
    const shown = entries.filter(([key, value]) => !isBookkeeping(key, String(value)));
    if (!this.#lastHeading) this.properties.push(...shown.splice(0));
    return shown.length > 0 ? [listOf(shown, lines[0].number)] : [];
  }

  #table(lines: Line[]): Element {
    const isRule = ({ text }: Line) => /^\s*\|-/.test(text);
    const body = lines.slice(endOfRun(lines, 0, isRule));
    const rows = body.filter((line) => !isRule(line));
    const head = body.findIndex(isRule);
    const cellsOf = (text: string) =>
      text
        .trim()
        .replace(/^\||\|$/g, '')
        .split('|');
    return table(
      rows.map(({ text, number }) => [number, cellsOf(text).map((cell) => this.#inline(cell.trim()))]),
      head < rows.length ? head : 0,
    );
  }

  #list(lines: Line[], start: number): Read {
    const [, , first] = BULLET.exec(lines[start].text)!;
    const items: Element[] = [];
    let at = start;
    for (let found; (found = BULLET.exec(lines[at]?.text ?? ''));) {
      if (indentOf(lines[at]) !== indentOf(lines[start]) || !found[2] !== !first) break;
      const [own, end] = hanging(lines, at, found[0].length);
      own[0].text = own[0].text.replace(/^\*?(.+?)\*? ::(?= |$)/, '*$1*:');
      items.push(
        block('li', lines[at].number, found[3] ? taskBox(/x/i.test(found[3])) : [], this.#blocks(own)),
      );
      at = end;
    }
    return [[h(first ? 'ol' : 'ul', { start: first }, items)], at];
  }
}

export function orgTree(source: string, firstLine = 1): Root {
  const { properties, body } = splitProperties(source);
  const reader = new OrgReader(body);
  const tree = root(reader.outline(linesOf(withoutTabs(body), firstLine)));
  return withProperties(tree, [...properties, ...reader.properties]);
}
