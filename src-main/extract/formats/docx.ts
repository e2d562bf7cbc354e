import { Archive } from '../archive.ts';
import { FlowWriter } from '../flow-writer.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';
import { mainPart, pathsOfType, relationsOf, titleProperty } from '../office/package.ts';
import { outlineLevel, writeParagraphs } from '../office/paragraphs.ts';
import { prefixed, walkXml } from '../xml.ts';

const SIDE_PARTS = ['diagramData', 'footnotes', 'endnotes', 'comments', 'header', 'footer'];

/** Levels by style id. Ids are translated with Word's language, while built-in names stay English. */
function headingStyles(stylesXml: string): Map<string, number> {
  const levels = new Map<string, number>();
  let id = '';
  walkXml(stylesXml, {
    open(name, attributes) {
      const value = prefixed(attributes, 'val');
      if (name === 'style') id = prefixed(attributes, 'styleId') ?? '';
      else if (name === 'outlineLvl' && id) levels.set(id, outlineLevel(value));
      else if (name === 'name') {
        const builtIn = /^(?:title|heading ([1-9]))$/i.exec(value ?? '');
        if (builtIn) levels.set(id, +(builtIn[1] ?? 1));
      }
    },
  });
  return levels;
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const archive = await Archive.open(bytes);
  const main = await mainPart(archive, 'word/document.xml');
  const relations = await relationsOf(archive, main);
  const sideParts = pathsOfType(relations, ...SIDE_PARTS);
  archive.checkSize([main, ...sideParts]);

  const styles = headingStyles(await archive.optionalText(pathsOfType(relations, 'styles')[0] ?? ''));
  const writer = new FlowWriter();
  writeParagraphs(await archive.text(main), writer, styles);
  for (const path of sideParts) writeParagraphs(await archive.optionalText(path), writer);

  const body = writer.finish();
  return { ...emptyNote(), ...body, title: body.title ?? (await titleProperty(archive)) };
}
