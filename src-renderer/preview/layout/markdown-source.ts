import { isBookkeeping } from '../../../src-main/contract/outliner.ts';
import type { Line } from './lines.ts';

/** Markdown's source, with what only Obsidian and Logseq understand taken out or put in common terms. */
export interface Tidied {
  lines: Line[];
  /** Logseq keeps a page's properties as `key:: value` lines before its first block. */
  pageProperties: [string, string][];
  /** The id of each Logseq block that has one, by the line of its bullet. */
  ids: Map<number, string>;
  isOutline: boolean;
}

/** What comes before a line's own text: its indent, quote marks and bullet. */
const LEAD = /^[\s>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?/;
const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const PROPERTY = /^([\p{L}\p{N}_.-]+)::(?:[ \t]+(.*))?$/u;
const BLOCK_ID = /^[\da-f]{8}-[\da-f-]{27}$/;
const BLOCK_START = /^#\+begin_(\w+)[ \t]*(\S*)/i;
const CODE_BLOCKS: Record<string, string> = { src: '', example: '', export: '', query: 'clojure' };
const CALLOUT_BLOCKS = ['note', 'tip', 'important', 'caution', 'warning', 'pinned'];
const MARKER = /^(TODO|DOING|DONE|LATER|NOW|WAIT(?:ING)?|CANCELL?ED|IN-PROGRESS) /;

/** Every block of a Logseq page is a bullet, except that a heading at the margin may lack one. */
function isOutline(lines: Line[]): boolean {
  const atMargin = lines.filter(({ text }) => /^\S/.test(text) && !PROPERTY.test(text));
  const bullets = atMargin.filter(({ text }) => /^(-|#+)( |$)/.test(text));
  return bullets.length >= atMargin.length * 0.9 && lines.some(({ text }) => /^\t*-( |$)/.test(text));
}

/** Calls `visit` for each line outside fenced code, and keeps those for which it gives a text. */
function outsideCode(lines: Line[], visit: (line: Line, at: number) => string | null): Line[] {
  let fence = '';
  return lines.flatMap((line, at) => {
    const text = fence ? line.text : visit(line, at);
    const own = text?.replace(LEAD, '') ?? '';
    if (!fence) fence = FENCE.exec(own)?.[0] ?? '';
    else if (own.startsWith(fence) && /^[`~]+\s*$/.test(own)) fence = '';
    return text === null ? [] : { text, number: line.number };
  });
}

function withoutComments(lines: Line[]): Line[] {
  const last = lines.findLastIndex(({ text }) => text.includes('%%'));
  if (last < 0) return lines;
  let hidden = false;
  return outsideCode(lines, ({ text }, at) => {
    const isIndentedCode =
      /^( {4}|\t)(?!\s*([-*+]|\d+[.)]) )/.test(text) && !lines[at - 1]?.text.match(/^\s*[-*+\d]/);
    if (!hidden && (isIndentedCode || !text.includes('%%'))) return text;
    let kept = '';
    const pieces = text.split(/(`[^`]*`|%%)/);
    pieces.forEach((piece, index) => {
      // Without an end it is no comment, but a doubled per cent sign.
      if (piece === '%%' && (hidden || at < last || pieces.includes('%%', index + 1))) hidden = !hidden;
      else if (!hidden) kept += piece;
    });
    return kept.trim() ? kept : null;
  });
}

/** Logseq borrows Org's `#+BEGIN_NOTE` blocks. They become fences, callouts and quotes. */
function withCommonBlocks(lines: Line[]): Line[] {
  let open: { name: string; indent: string } | undefined;
  return lines.flatMap(({ text, number }, at) => {
    const lead = LEAD.exec(text)![0];
    const start = !open && BLOCK_START.exec(text.slice(lead.length));
    const ends = (line: string, name: string) => line.trim().toLowerCase() === `#+end_${name}`;
    if (start && lines.slice(at, at + 2000).some((line) => ends(line.text, start[1].toLowerCase()))) {
      const name = start[1].toLowerCase();
      open = { name, indent: lead.replace(/[^\s>]/g, ' ') };
      const opening = Object.hasOwn(CODE_BLOCKS, name)
        ? `~~~~~~${start[2] || CODE_BLOCKS[name]}`
        : `>${CALLOUT_BLOCKS.includes(name) ? ` [!${name}]` : ''}`;
      return { text: lead + opening, number };
    }
    if (!open) return { text, number };
    const { name, indent } = open;
    const isCode = Object.hasOwn(CODE_BLOCKS, name);
    if (ends(text, name)) {
      open = undefined;
      return { text: isCode ? `${indent}~~~~~~` : '', number };
    }
    const own = text.startsWith(indent) ? text.slice(indent.length) : text.trimStart();
    return name === 'comment' ? [] : { text: `${indent}${isCode ? '' : '> '}${own}`, number };
  });
}

export function tidy(source: Line[]): Tidied {
  const tidied: Tidied = { lines: [], pageProperties: [], ids: new Map(), isOutline: isOutline(source) };
  const isLogseq = tidied.isOutline || source.every(({ text }) => !text.trim() || PROPERTY.test(text));
  const lines = withoutComments(source);
  let atTop = isLogseq;
  let inDrawer = false;
  let bullet = 0;

  tidied.lines = outsideCode(isLogseq ? withCommonBlocks(lines) : lines, ({ text, number }, at) => {
    const lead = LEAD.exec(text)![0];
    const own = text.slice(lead.length).trimEnd();
    const hasBullet = /\S/.test(lead);
    if (hasBullet) [bullet, inDrawer] = [number, false];
    const [, key, value = ''] = PROPERTY.exec(own) ?? [];
    atTop &&= key ? !hasBullet : own === '';

    if (key === 'id' && BLOCK_ID.test(value)) tidied.ids.set(bullet, value);
    if (key && (isLogseq || tidied.ids.has(bullet)) && isBookkeeping(key, value))
      return hasBullet ? `${lead}&nbsp;` : null;
    if (key && atTop) return (tidied.pageProperties.push([key, value]), null);
    if (key) return `${lead}<span data-as="property">${key.replaceAll('_', '\\_')}</span> ${value}`;
    if (!isLogseq) return text;

    if (inDrawer || /^:(LOGBOOK|PROPERTIES):$/i.test(own)) return ((inDrawer = !/^:END:$/i.test(own)), null);
    // An empty bullet would make a heading of the line above.
    if (own === '-' && !hasBullet) return `${lead}- &nbsp;`;
    // What is indented under a heading would be code.
    if (
      /^#+ /.test(text) &&
      /^\t+-/.test(lines.slice(at + 1, at + 9).find((line) => /^\s*[-#]/.test(line.text))?.text ?? '')
    ) {
      bullet = number;
      return `- ${text}`;
    }
    const marker = hasBullet && MARKER.exec(own)?.[1];
    if (!marker) return text;
    const label = /^(TODO|DONE)$/.test(marker) ? '' : `<span data-as="label">${marker}</span> `;
    return `${lead}[${marker === 'DONE' ? 'x' : ' '}] ${label}${own.slice(marker.length + 1)}`;
  });
  return tidied;
}
