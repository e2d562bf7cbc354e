import { countLineEnds } from '../text/lines.ts';
import { isFalseStop } from './full-stops.ts';

/** A stretch of a note's text, and its line, counted from 0. */
export interface Piece {
  text: string;
  line: number;
}

/** Lines that stand together. The index holds no markup, so their kind is told from their look. */
export interface Run extends Piece {
  kind: 'heading' | 'table' | 'code' | 'text';
  /** The line after its last. */
  end: number;
}

const ROW = /^[^\t\n]+\t/;
const CODE = /^\s*[$#>❯] |[{};]\s*$|\s--?[a-z]|\w\(.*\)\s*$|\s{2}#|^\w+ *= *\S/m;
const ENDS_SENTENCE = /[.!?:。！？：]["'”’)]?\s*$/;
/** A line of this length may have been wrapped by an editor. */
const FULL_LINE = 55;
const CANNOT_END = /(?:,|\b(?:a|an|the|of|to|in|on|at|by|for|with|from|and|or|is|that))$/;

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

export const tidy = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** The runs of a text. The rule under a Markdown table's header and the fences of code have left empty lines. */
export function runsOf(text: string, headings: readonly string[]): Run[] {
  const lines = text.split('\n');
  const titles = new Set(headings.map(tidy));
  const isEmpty = (i: number): boolean => (lines[i] ?? '').trim() === '';
  const isRow = (i: number): boolean => ROW.test(lines[i] ?? '');
  const kindOf = (i: number): Run['kind'] | null => {
    if (isRow(i) || (isEmpty(i) && isRow(i - 1) && isRow(i + 1) && !isRow(i - 2))) return 'table';
    if (isEmpty(i)) return null;
    return titles.has(tidy(lines[i])) ? 'heading' : 'text';
  };
  const runs: Run[] = [];
  for (let line = 0, end = 1; line < lines.length; line = end++) {
    let kind = kindOf(line);
    if (!kind) continue;
    if (kind !== 'heading') while (end < lines.length && kindOf(end) === kind) end++;
    const content = lines.slice(line, end).join('\n');
    const last = runs.at(-1);
    const isFenced = last !== undefined && line - last.end > 1 && isEmpty(end) && isEmpty(end + 1);
    if (kind === 'text' && !ENDS_SENTENCE.test(content) && (isFenced || CODE.test(content))) kind = 'code';
    if (kind === 'code' && last?.kind === 'code' && line - last.end === 1) {
      Object.assign(last, { text: `${last.text}\n\n${content}`, end });
    } else runs.push({ kind, text: content, line, end });
  }
  return runs;
}

/** The items of a list, or a paragraph as one: a line that was only wrapped goes on. */
export function itemsOf({ text, line }: Piece): Piece[] {
  const lines = text.split('\n');
  const isProse = ENDS_SENTENCE.test(text);
  const items: Piece[] = [];
  for (const [i, own] of lines.entries()) {
    const above = lines[i - 1] ?? '';
    const isFull = above.length >= FULL_LINE && !ENDS_SENTENCE.test(above);
    const startsLow = /^ *\p{Ll}/u.test(own) && !/[:：]$/.test(above);
    const goesOn = isProse ? startsLow || isFull : isFull && (startsLow || CANNOT_END.test(above));
    if (i > 0 && goesOn) items.at(-1)!.text += `\n${own}`;
    else items.push({ text: own, line: line + i });
  }
  return items;
}

export function sentencesOf({ text, line }: Piece): Piece[] {
  const flat = text.replaceAll('\n', ' ');
  const sentences: Piece[] = [];
  let start = 0;
  for (const { segment, index } of segmenter.segment(flat)) {
    const end = index + segment.length;
    if (end < flat.length && isFalseStop(flat.slice(start, end), flat.slice(end, end + 12))) continue;
    sentences.push({ text: tidy(flat.slice(start, end)), line: line + countLineEnds(text, 0, start) });
    start = end;
  }
  return sentences.filter((sentence) => /[\p{L}\p{N}]/u.test(sentence.text));
}
