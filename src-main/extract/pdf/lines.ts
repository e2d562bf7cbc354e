import { RIGHT_TO_LEFT, type TextRun } from './runs.ts';

/** Its size and offset are those of most of its letters. */
export type PdfLine = TextRun;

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

const MIRRORED: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[' };
const BACKWARD_BRACKET = /(?<!\S)[)\]](?=[\p{L}\p{N}])|(?<=[\p{L}\p{M}\p{N}])[([](?![^\s.,;:!?،])/gu;

/** Programs differ in whether a right-to-left bracket is stored as it looks or as it is meant. Its place tells. */
function withBracketsTurned(line: string): string {
  return RIGHT_TO_LEFT.test(line) ? line.replace(BACKWARD_BRACKET, (bracket) => MIRRORED[bracket]) : line;
}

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
    const { text, size, offset } = run;
    if (!line || Math.abs(offset - line.offset) > Math.max(size, line.size) * 0.7) {
      line = { ...run, text: '' };
      lines.push(line);
      longestRun = 0;
    }
    // A footnote's raised number would otherwise become part of the word before it.
    if (size < line.size * 0.85 && offset < line.offset && /^\d/.test(text)) line.text += ' ';
    else if (size * 0.85 > line.size && /^\d+$/.test(line.text)) line.text += ' ';
    const { length } = text.trimEnd();
    if (length > longestRun) [line.size, line.offset, longestRun] = [size, offset, length];
    line.text += text;
  }
  for (const each of lines) each.text = withBracketsTurned(cleaned(each.text));
  return lines.filter(({ text }) => text !== '');
}
