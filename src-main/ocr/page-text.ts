import { FlowWriter } from '../extract/flow-writer.ts';
import type { PdfLine } from '../extract/pdf/lines.ts';
import { spaceBetween, writePages } from '../extract/pdf/paragraphs.ts';
import type { Paragraph } from './tesseract.ts';

/** In heights of a line. */
const STEP = { line: 1.2, paragraph: 3 };

/** Laid out as a PDF's page is: a paragraph on a line, with words that were broken at a line's end mended. */
export function textOf(paragraphs: Paragraph[]): string {
  const lines: PdfLine[] = [];
  let offset = 0;
  for (const paragraph of paragraphs) {
    offset += STEP.paragraph;
    for (const words of paragraph.filter((line) => line.length > 0)) {
      const text = words
        .map((word) => word.text)
        .reduce((line, word) => line + spaceBetween(line, word) + word);
      lines.push({ text, size: 1, offset: (offset += STEP.line), isHorizontal: true });
    }
  }
  const writer = new FlowWriter();
  writePages([lines], writer);
  return writer.finish().text;
}
