import { Archive } from '../archive.ts';
import { FlowWriter } from '../flow-writer.ts';
import type { ExtractedNote } from '../note.ts';
import { withSummary } from '../office/summary.ts';
import { needsPassword } from '../reasons.ts';
import { elementsNamed, prefixed, textOfElement, walkXml } from '../xml.ts';

const SKIPPED = new Set([
  'tracked-changes',
  'note-citation',
  'binary-data',
  'ruby-text',
  'page-number',
  'page-count',
  // Who wrote a comment, and when.
  'creator',
  'creator-initials',
  'sender-initials',
  // Definitions, with sample text that no page shows.
  'styles',
  'automatic-styles',
]);
const ASIDES = new Set(['note-body', 'annotation', 'frame', 'custom-shape']);

function writeContent(xml: string, writer: FlowWriter): void {
  let paragraphDepth = 0;
  let isSlideTitle = false;
  let isSpreadsheet = false;
  const isAside: boolean[] = [];
  let commentDepth = 0;
  walkXml(xml, {
    skip: SKIPPED,
    open(name, attributes) {
      if (name === 'p' || name === 'h') {
        paragraphDepth++;
        if (name === 'h') writer.markHeading(Number(prefixed(attributes, 'outline-level')) || 1);
        else if (isSlideTitle || prefixed(attributes, 'style-name') === 'Title') writer.markHeading(1);
      } else if (ASIDES.has(name)) {
        if (name === 'annotation') commentDepth++;
        isSlideTitle = prefixed(attributes, 'class') === 'title';
        // On a slide, frames are the content itself.
        isAside.push(paragraphDepth > 0);
        if (paragraphDepth > 0) writer.startAside();
      } else if (name === 's') writer.write(' ');
      else if (name === 'tab') writer.write('\t');
      else if (name === 'line-break') writer.endLine();
      else if (name === 'spreadsheet') isSpreadsheet = true;
      else if (name === 'table') {
        writer.tableEdge();
        if (isSpreadsheet) writer.writeParagraph(prefixed(attributes, 'name') ?? '', 2);
      } else if (name === 'page') writer.startPage();
    },
    text(text, parent) {
      const isCommentDate = commentDepth > 0 && parent === 'date';
      if (paragraphDepth > 0 && !isCommentDate) writer.write(text.replace(/\s+/g, ' '));
    },
    close(name) {
      if (name === 'p' || name === 'h') {
        paragraphDepth--;
        writer.endParagraph();
      } else if (ASIDES.has(name)) {
        if (name === 'annotation') commentDepth--;
        isSlideTitle = false;
        if (isAside.pop()) writer.endAside();
      } else if (name === 'table-cell') writer.endCell();
      else if (name === 'table-row') writer.endRow();
      else if (name === 'table') writer.tableEdge();
    },
  });
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const archive = await Archive.open(bytes);
  const manifest = await archive.optionalText('META-INF/manifest.xml');
  if (elementsNamed(manifest, 'encryption-data').length > 0) throw needsPassword();

  const writer = new FlowWriter();
  const content = await archive.text('content.xml');
  writeContent(content, writer);
  // Headers and footers. In slides and sheets this part holds only placeholders.
  if (/<\w+:body>\s*<\w+:text[\s>]/.test(content))
    writeContent(await archive.optionalText('styles.xml'), writer);

  const meta = await archive.optionalText('meta.xml');
  const field = (name: string): string => textOfElement(meta, name);
  const author = field('initial-creator') || field('creator');
  return withSummary(writer.finish(), { title: field('title'), author, created: field('creation-date') });
}
