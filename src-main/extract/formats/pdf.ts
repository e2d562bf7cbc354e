import { deviceDate } from '../device-date.ts';
import { FlowWriter } from '../flow-writer.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';
import { annotationLines } from '../pdf/annotations.ts';
import { linesOf } from '../pdf/lines.ts';
import { writePages } from '../pdf/paragraphs.ts';
import { loadPdfium, mapPages, type Pdfium, readText, withDocument } from '../pdf/pdfium.ts';
import { runsOf } from '../pdf/runs.ts';
import { isScan } from '../pdf/scanned-pages.ts';
import { asTitle, documentTitle } from '../properties.ts';
import { needsPassword } from '../reasons.ts';

/** What programs put in the author field when nobody was named. */
const STOCK_AUTHOR = /^\P{L}*(?:unknown|anonymous|user|admin|administrator|owner|author)?\P{L}*$/iu;
const PDF_DATE = /^(?:D:)?(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?(?:(Z)|([+-]\d\d)'?(\d\d)?)?)?/;
/** PDFium's errors for a password, and for encryption with a certificate. */
const LOCKED = [4, 5];

function creationDate(field: string): number | null {
  const parts = PDF_DATE.exec(field.trim());
  if (!parts) return null;
  const [, year, month, day, hour = '00', minute = '00', second = '00', utc = '', hours, minutes = '00'] =
    parts;
  return deviceDate(
    `${year}-${month}-${day}T${hour}:${minute}:${second}${hours ? `${hours}:${minutes}` : utc}`,
  );
}

function describe(library: Pdfium, document: number) {
  if (!document) throw LOCKED.includes(library.FPDF_GetLastError()) ? needsPassword() : new Error('No PDF');
  const field = (name: string): string =>
    readText(library, (...into) => library.FPDF_GetMetaText(document, name, ...into));
  return {
    numbers: Array.from({ length: library.FPDF_GetPageCount(document) }, (_, index) => index + 1),
    title: documentTitle(field('Title')),
    author: asTitle(field('Author')),
    ownDate: creationDate(field('CreationDate')),
  };
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const library = await loadPdfium();
  const { numbers, title, author, ownDate } = withDocument(library, bytes, (document) =>
    describe(library, document),
  );
  const pages = mapPages(library, bytes, numbers, (page, _, document) => {
    const lines = [...linesOf(runsOf(library, page)), ...annotationLines(library, document, page)];
    return { lines, isScan: isScan(library, page, lines) };
  });
  const lost = numbers.filter((number) => !pages[number - 1]);
  if (lost.length === pages.length) throw new Error('No page could be read');

  const writer = new FlowWriter();
  const largestText = writePages(
    pages.map((page) => page?.lines ?? []),
    writer,
  );
  return {
    ...emptyNote(),
    ...writer.finish(),
    title: title ?? asTitle(largestText),
    properties: author && !STOCK_AUTHOR.test(author) ? [{ key: 'author', type: 'text', value: author }] : [],
    ownDate,
    scannedPages: numbers.filter((number) => pages[number - 1]?.isScan),
    warnings: lost.length > 0 ? [`Damaged pages were left out: ${lost.length}, from page ${lost[0]}.`] : [],
  };
}
