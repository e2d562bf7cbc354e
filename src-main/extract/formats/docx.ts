import { Archive } from '../archive.ts';
import { FlowWriter } from '../flow-writer.ts';
import type { ExtractedNote } from '../note.ts';
import { mainPart, pathsOfType, relationsOf, summaryOf } from '../office/package.ts';
import { outlineLevel, writeParagraphs } from '../office/paragraphs.ts';
import { signatureOf } from '../office/signatures.ts';
import { withSummary } from '../office/summary.ts';
import { prefixed, walkXml } from '../xml.ts';
import * as html from './html.ts';
import * as mhtml from './mhtml.ts';
import * as plainText from './plain-text.ts';
import * as rtf from './rtf.ts';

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

async function readInserted(path: string, bytes: Buffer): Promise<ExtractedNote> {
  const signature = signatureOf(bytes);
  if (signature === 'zip') return read(bytes, { isInserted: true });
  if (signature === 'rtf') return rtf.read(bytes);
  if (signature === 'mhtml' || /\.mht(?:ml)?$/i.test(path)) return mhtml.read(bytes);
  return signature === 'markup' || /\.x?html?$/i.test(path) ? html.read(bytes) : plainText.read(bytes);
}

export async function read(bytes: Uint8Array, { isInserted = false } = {}): Promise<ExtractedNote> {
  const archive = await Archive.open(bytes);
  const main = await mainPart(archive, 'word/document.xml');
  const relations = await relationsOf(archive, main);
  const sideParts = pathsOfType(relations, ...SIDE_PARTS);
  archive.checkSize([main, ...sideParts]);

  const styles = headingStyles(await archive.optionalText(pathsOfType(relations, 'styles')[0] ?? ''));
  const writer = new FlowWriter();
  // Mail merges and report generators put whole documents in a body, which Word converts when it opens the file.
  const inserted = new Map<string, ExtractedNote>();
  for (const { id, type, path } of relations) {
    if (type === 'aFChunk' && !isInserted)
      inserted.set(id, await readInserted(path, await archive.bytes(path)));
  }
  writeParagraphs(await archive.text(main), writer, styles, inserted);
  for (const path of sideParts) writeParagraphs(await archive.optionalText(path), writer);

  return withSummary(writer.finish(), await summaryOf(archive));
}
