import type { ExtractedNote } from '../extract/note.ts';

export type Body = Pick<ExtractedNote, 'text' | 'headings' | 'pageStarts'>;

/** Lines that were put into a text: the first, from 1, and how many. */
export type Insertion = [line: number, count: number];

/** A paragraph with this share of its words in the page's own text is that text, read off the page. */
const SAME_WORDS = 0.75;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function newParagraphs(recognised: string, own: string[]): string[] {
  const known = new Set(wordsOf(own.join(' ')));
  return recognised.split('\n\n').filter((paragraph) => {
    const words = wordsOf(paragraph);
    return words.filter((word) => known.has(word)).length < words.length * SAME_WORDS;
  });
}

/** Puts each page's recognised text, by the page's number, after its own. */
export function withScannedText(
  own: Body,
  scanned: ReadonlyMap<number, string>,
): Body & { inserted: Insertion[] } {
  const ownLines = own.text === '' ? [] : own.text.split('\n');
  const lines: string[] = [];
  const pageStarts: number[] = [];
  const inserted: Insertion[] = [];
  /** Where each of its own lines went. */
  const moved: number[] = [];
  const starts = own.pageStarts.length > 0 ? own.pageStarts : [1];
  starts.forEach((start, index) => {
    const page = ownLines.slice(index === 0 ? 0 : start - 1, (starts[index + 1] ?? Infinity) - 1);
    pageStarts.push(lines.length + 1);
    for (const line of page) moved.push(lines.push(line));
    const added = newParagraphs(scanned.get(index + 1) ?? '', page).flatMap((text) => [
      ...text.split('\n'),
      '',
    ]);
    if (added.length === 0) return;
    if (lines.at(-1)) added.unshift('');
    inserted.push([lines.length + 1, added.length]);
    lines.push(...added);
  });
  if (inserted.length === 0) return { ...own, inserted };
  return {
    text: lines.join('\n'),
    headings: own.headings.map(({ line, level }) => ({ line: moved[line - 1], level })),
    pageStarts: own.pageStarts.length > 0 ? pageStarts : [],
    inserted,
  };
}

export function withoutInserted(text: string, inserted: readonly Insertion[]): string {
  const lines = text.split('\n');
  for (const [line, count] of inserted.toReversed()) lines.splice(line - 1, count);
  return lines.join('\n');
}
