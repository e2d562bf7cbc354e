import { Archive, resolvePart } from '../archive.ts';
import { FlowWriter } from '../flow-writer.ts';
import { writeHtml } from '../html-text.ts';
import { emptyNote, type ExtractedNote, UnreadableFile } from '../note.ts';
import { documentTitle } from '../properties.ts';
import { fieldProperties } from '../typed-values.ts';
import { elementsNamed, textOfElement } from '../xml.ts';

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const archive = await Archive.open(bytes);
  const container = await archive.text('META-INF/container.xml');
  const packagePath = elementsNamed(container, 'rootfile')[0]?.['full-path'] ?? '';
  const packageXml = await archive.text(packagePath);

  const paths = new Map(
    elementsNamed(packageXml, 'item')
      .filter((item) => !item['media-type']?.startsWith('image/'))
      .map(({ id, href = '' }) => [id, resolvePart(packagePath, href)]),
  );
  const chapters = elementsNamed(packageXml, 'itemref').flatMap(({ idref }) => paths.get(idref) ?? []);
  archive.checkSize(chapters);

  // Books that anyone can read list their fonts here too, so only a chapter counts.
  const encrypted = elementsNamed(await archive.optionalText('META-INF/encryption.xml'), 'CipherReference');
  if (encrypted.some(({ URI = '' }) => chapters.includes(resolvePart('', URI)))) {
    throw new UnreadableFile('The book is locked by its seller (DRM).');
  }

  const writer = new FlowWriter();
  for (const chapter of chapters) writeHtml(await archive.optionalText(chapter), writer);
  const body = writer.finish();
  const title = documentTitle(textOfElement(packageXml, 'title')) ?? body.title;
  const properties = fieldProperties({ author: textOfElement(packageXml, 'creator') });
  return { ...emptyNote(), ...body, title, properties };
}
