import type { FlowWriter } from '../flow-writer.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';
import { prefixed, walkXml } from '../xml.ts';

/**
 * Tracked deletions and moves, the second copy of a text box that is kept for old programs, pronunciation
 * guides, former formatting, tab stops, and slide fields such as the slide's number.
 */
const SKIPPED = new Set(['del', 'moveFrom', 'Fallback', 'rt', 'rPh', 'pPrChange', 'tabs', 'tabLst', 'fld']);
const PARAGRAPHS = new Set(['p', 'comment', 'threadedComment', 'cm']);

/** Word, PowerPoint and Excel name their paragraphs, runs and tables alike, so one reader serves all three. */
export function writeParagraphs(
  xml: string,
  writer: FlowWriter,
  headingStyles?: Map<string, number>,
  inserted?: Map<string, ExtractedNote>,
): void {
  let isTitleShape = false;
  walkXml(xml, {
    skip: SKIPPED,
    open(name, attributes) {
      switch (name) {
        case 'pStyle':
          return writer.markHeading(headingStyles?.get(prefixed(attributes, 'val') ?? '') ?? 0);
        case 'outlineLvl':
          return writer.markHeading(outlineLevel(prefixed(attributes, 'val')));
        case 'ph':
          isTitleShape = attributes.type === 'title' || attributes.type === 'ctrTitle';
          return writer.markHeading(isTitleShape ? 1 : 0);
        case 'tab':
        case 'ptab':
          return writer.write('\t');
        case 'noBreakHyphen':
          return writer.write('-');
        case 'br':
        case 'cr':
          return writer.endLine();
        case 'altChunk':
          return writer.writeBody(inserted?.get(prefixed(attributes, 'id') ?? '') ?? emptyNote());
        case 'tbl':
          return writer.tableEdge();
        case 'txbxContent':
          return writer.startAside();
      }
    },
    text(text, parent) {
      if (parent === 't' || (parent === 'text' && text.trim() !== '')) writer.write(text);
    },
    close(name) {
      if (PARAGRAPHS.has(name)) {
        if (isTitleShape) writer.endLine();
        else writer.endParagraph();
      } else if (name === 'sp' && isTitleShape) {
        isTitleShape = false;
        writer.endParagraph();
      } else if (name === 'tc') writer.endCell();
      else if (name === 'tr') writer.endRow();
      else if (name === 'tbl') writer.tableEdge();
      else if (name === 'txbxContent') writer.endAside();
    },
  });
}

/** Word counts outline levels from 0, and gives body text 9. */
export function outlineLevel(value: string | undefined): number {
  const level = Number(value) + 1;
  return level <= 9 ? level : 0;
}
