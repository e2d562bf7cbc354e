import { Archive } from '../archive.ts';
import { FlowWriter } from '../flow-writer.ts';
import type { ExtractedNote } from '../note.ts';
import { mainPart, pathsOfType, relationsOf, summaryOf } from '../office/package.ts';
import { writeParagraphs } from '../office/paragraphs.ts';
import { withSummary } from '../office/summary.ts';
import { elementsNamed, prefixed } from '../xml.ts';

const SIDE_PARTS = ['diagramData', 'chart', 'notesSlide', 'comments'];

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const archive = await Archive.open(bytes);
  const main = await mainPart(archive, 'ppt/presentation.xml');
  const paths = new Map((await relationsOf(archive, main)).map(({ id, path }) => [id, path]));
  // Slides keep their file names when they are moved, so only this list gives their order.
  const slides = elementsNamed(await archive.text(main), 'sldId').flatMap(
    (slide) => paths.get(prefixed(slide, 'id') ?? '') ?? [],
  );
  archive.checkSize(slides);

  const writer = new FlowWriter();
  for (const slide of slides) {
    writer.startPage();
    for (const path of [slide, ...pathsOfType(await relationsOf(archive, slide), ...SIDE_PARTS)]) {
      writeParagraphs(await archive.optionalText(path), writer);
    }
  }
  return withSummary(writer.finish(), await summaryOf(archive));
}
