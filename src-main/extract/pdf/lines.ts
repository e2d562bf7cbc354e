/** A run of text as PDF.js gives it. The transform is [a, b, c, d, x, y], with y growing upwards. */
export interface TextRun {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

export interface PdfLine {
  text: string;
  /** The size of most of its letters. */
  size: number;
  /** Its place in the direction in which lines follow each other, growing from the first to the last. */
  offset: number;
  isHorizontal: boolean;
}

function sizeOf({ transform: [, , c, d] }: TextRun): number {
  return Math.hypot(c, d);
}

function offsetOf(run: TextRun): number {
  const [, , c, d, x, y] = run.transform;
  return run.dir === 'ttb' ? -x : -(c * x + d * y) / (sizeOf(run) || 1);
}

/** TeX draws an accent and then its letter. */
const LOOSE_ACCENT = /([¨´ˆ˜ˇ˘˚¸]) ?([A-Za-zı])/g;
const COMBINING: Record<string, string> = {
  '¨': '\u0308',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  ˇ: '\u030c',
  '˘': '\u0306',
  '˚': '\u030a',
  '¸': '\u0327',
};

function cleaned(text: string): string {
  return text
    .replace(LOOSE_ACCENT, (pair, accent: string, letter: string) => {
      const composed = (letter.replace('ı', 'i') + COMBINING[accent]).normalize('NFC');
      // People also type ´ for an apostrophe, as in "it´s".
      return composed.length === 1 && (accent !== '´' || /[aeiouı]/i.test(letter)) ? composed : pair;
    })
    .replace(/[\ufb00-\ufb06\u2f00-\u2fd5\ufe10-\ufe48]/g, (variant) => variant.normalize('NFKC'))
    .replace(/[\s\p{Cc}\p{Co}]+/gu, ' ')
    .trim();
}

/** Groups runs into lines, in the order in which the page draws them, which follows its columns. */
export function linesOf(runs: TextRun[]): PdfLine[] {
  const lines: PdfLine[] = [];
  let line: PdfLine | undefined;
  let longestRun = 0;
  for (const run of runs) {
    if (run.str.trim() !== '') {
      const [size, offset] = [sizeOf(run), offsetOf(run)];
      if (!line || Math.abs(offset - line.offset) > Math.max(size, line.size) * 0.7) {
        line = {
          text: '',
          size,
          offset,
          isHorizontal: run.dir !== 'ttb' && Math.abs(run.transform[1]) < 0.01,
        };
        lines.push(line);
        longestRun = 0;
      }
      // A footnote's raised number would otherwise become part of the word before it.
      if (size < line.size * 0.85 && offset < line.offset && /^\d/.test(run.str)) line.text += ' ';
      else if (size * 0.85 > line.size && /^\d+$/.test(line.text)) line.text += ' ';
      if (run.str.length > longestRun) [line.size, line.offset, longestRun] = [size, offset, run.str.length];
    }
    // In vertical writing PDF.js sees the end of a line after each letter that is placed by itself.
    if (line) line.text += run.hasEOL && line.isHorizontal ? `${run.str} ` : run.str;
  }
  for (const each of lines) each.text = cleaned(each.text);
  return lines.filter(({ text }) => text !== '');
}
