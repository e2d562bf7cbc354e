import type { FlowWriter } from '../flow-writer.ts';
import type { PdfLine } from './lines.ts';

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。ー（）「」]/u;
const BROKEN_WORD = /(\p{L}{1,40})[-\u2010\u00ad]$/u;
/** English compounds that keep their hyphen, such as high-level, but not highlight or shortening. */
const COMPOUND =
  /^(?:high|low|well|self|long|short|large|small|real|open|cross|full|half)-(?!light|land|ness|com[ei]|hand|word|road|fill|stand)[^aeiouy].{3}/i;
const HEADING = { timesBodySize: 1.08, longest: 150 };

/** Page numbers, and the headers and footers that many pages repeat, would cut sentences at each page's end. */
function withoutRunningLines(pages: PdfLine[][]): PdfLine[][] {
  const edgesOf = (lines: PdfLine[]): PdfLine[] =>
    [...new Set([lines[0], lines.at(-1)])].flatMap((line) => line ?? []);
  const key = ({ text, offset }: PdfLine): string =>
    `${Math.round(offset)} ${/^\d{1,4}$/.test(text) ? '' : text}`;
  const repeats = Map.groupBy(pages.flatMap(edgesOf), key);
  // The first of a repeated header stays, so that its words can still be found.
  const dropped = new Set(
    [...repeats.values()]
      .filter((lines) => lines.length >= 3)
      .flatMap((lines) => lines.slice(/^\d+$/.test(lines[0].text) ? 0 : 1)),
  );
  return pages.map((lines) => lines.filter((line) => !dropped.has(line)));
}

/**
 * Moves the rest of a word that was broken at a line's end up to its start. The hyphen stays where the
 * document elsewhere writes the word with one more often than without, or where a new word
 * seems to follow it.
 */
function mendBrokenWords(lines: PdfLine[]): void {
  const counts = new Map<string, number>();
  for (const { text } of lines) {
    for (const compound of text.toLowerCase().match(/\p{L}+(?:-\p{L}+)*/gu) ?? []) {
      const parts = compound.split('-');
      const spellings = parts.length === 1 ? parts : parts.slice(1).map((part, at) => `${parts[at]}-${part}`);
      for (const spelling of spellings) counts.set(spelling, (counts.get(spelling) ?? 0) + 1);
    }
  }
  const uses = (word: string): number => counts.get(word.toLowerCase()) ?? 0;

  lines.forEach((line, index) => {
    const start = BROKEN_WORD.exec(line.text.slice(-41))?.[1];
    if (!start) return;
    // Footnotes and captions, in another size, may lie between a column's end and the next one's start.
    const next = lines.slice(index + 1, index + 12).find(({ size }) => Math.abs(size - line.size) < 0.5);
    const rest = next && /^(\p{L}+)\S*/u.exec(next.text);
    if (!next || !rest) return;
    const [joined, hyphenated] = [uses(start + rest[1]), uses(`${start}-${rest[1]}`)];
    const startsNewWord =
      /^\p{Lu}/u.test(rest[1]) !== /\p{Lu}$/u.test(start) || COMPOUND.test(`${start}-${rest[1]}`);
    const keepsHyphen =
      !line.text.endsWith('\u00ad') && (hyphenated > joined || (joined === 0 && startsNewWord));
    line.text = line.text.slice(0, -1) + (keepsHyphen ? '-' : '') + rest[0];
    next.text = next.text.slice(rest[0].length).trimStart();
  });
}

function commonest(values: [value: number, weight: number][]): number {
  const weights = new Map<number, number>();
  for (const [value, weight] of values) weights.set(value, (weights.get(value) ?? 0) + weight);
  return [...weights].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, 0])[0];
}

/** Some scripts are written without spaces. */
export function spaceBetween(before: string, after: string): string {
  return UNSPACED_SCRIPT.test(before.slice(-1)) && UNSPACED_SCRIPT.test(after.slice(0, 1)) ? '' : ' ';
}

function paragraphsOf(lines: PdfLine[], lineSpacing: number): PdfLine[] {
  const paragraphs: PdfLine[] = [];
  lines.forEach((line, index) => {
    const [above, paragraph] = [lines[index - 1], paragraphs.at(-1)];
    if (!paragraph || startsParagraph(above, line, lineSpacing)) paragraphs.push({ ...line });
    else if (line.text !== '') paragraph.text += spaceBetween(above.text, line.text) + line.text;
  });
  return paragraphs;
}

function startsParagraph(above: PdfLine, line: PdfLine, lineSpacing: number): boolean {
  if (Math.abs(line.size - above.size) > above.size * 0.08) return true;
  const step = (line.offset - above.offset) / line.size;
  const endsSentence = /[.!?:。]["”)]?$/.test(above.text.slice(-2));
  // A step backwards is the top of the next column.
  if (step < 0) return endsSentence || !/^\p{Ll}/u.test(line.text);
  return step > lineSpacing * 1.25 || (endsSentence && above.text.length < line.text.length * 0.8);
}

/** Writes each paragraph as one line. Returns the largest text at the top of the first page, if it stands out. */
export function writePages(allPages: PdfLine[][], writer: FlowWriter): string | undefined {
  const pages = withoutRunningLines(allPages);
  const lines = pages.flat();
  mendBrokenWords(lines);
  const bodySize = commonest(lines.map(({ size, text }) => [Math.round(size * 2) / 2, text.length]));
  const steps = lines
    .slice(1)
    .map(({ offset, size }, at) => Math.round(((offset - lines[at].offset) / size) * 10) / 10);
  const lineSpacing =
    commonest(steps.filter((step) => step > 0.8 && step < 2.6).map((step) => [step, 1])) || 1.2;
  const isHeading = ({ size, text, isHorizontal }: PdfLine): boolean =>
    isHorizontal &&
    size >= bodySize * HEADING.timesBodySize &&
    text.length <= HEADING.longest &&
    /\p{L}{3}/u.test(text) &&
    !/[.,;]$/.test(text);

  let title: string | undefined;
  pages.forEach((page, index) => {
    writer.startPage();
    const paragraphs = paragraphsOf(page, lineSpacing);
    for (const paragraph of paragraphs) writer.writeParagraph(paragraph.text, isHeading(paragraph) ? 2 : 0);
    if (index === 0)
      title = paragraphs
        .slice(0, 5)
        .filter(isHeading)
        .toSorted((a, b) => b.size - a.size)[0]?.text;
  });
  return title;
}
