import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import { deviceDate } from '../device-date.ts';
import { FlowWriter } from '../flow-writer.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';
import { type Annotation, annotationLines } from '../pdf/annotations.ts';
import { linesOf, type PdfLine, type TextRun } from '../pdf/lines.ts';
import { writePages } from '../pdf/paragraphs.ts';
import { findScannedPages } from '../pdf/scanned-pages.ts';
import { asTitle, documentTitle } from '../properties.ts';
import { needsPassword } from '../reasons.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Info {
  Title?: string;
  Author?: string;
  CreationDate?: string;
}

/** What programs put in the author field when nobody was named. */
const STOCK_AUTHOR = /^\P{L}*(?:unknown|anonymous|user|admin|administrator|owner|author)?\P{L}*$/iu;
const PDF_DATE = /^(?:D:)?(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?(?:(Z)|([+-]\d\d)'?(\d\d)?)?)?/;

const CHARACTER_MAPS = join(
  dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json')),
  'cmaps',
);

/**
 * Gives PDF.js the character maps of Chinese, Japanese and Korean fonts from disk. Left to itself, it
 * takes some Electron processes for a browser and tries to fetch them. Text needs none of its other data.
 */
class LocalData {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== 'cMapUrl') throw new Error(`No ${kind} data is kept`);
    return new Uint8Array(await readFile(join(CHARACTER_MAPS, basename(filename))));
  }
}

async function open(bytes: Uint8Array): Promise<Pdf> {
  try {
    // A copy, because PDF.js takes the buffer away from its owner.
    return await getDocumentProxy(new Uint8Array(bytes), {
      BinaryDataFactory: LocalData,
      useWorkerFetch: false,
      useSystemFonts: false,
      disableFontFace: true,
      verbosity: 0,
    });
  } catch (error) {
    throw error instanceof Error && error.name === 'PasswordException' ? needsPassword() : error;
  }
}

async function pageLines(pdf: Pdf, number: number): Promise<PdfLine[]> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const annotations: Annotation[] = await page.getAnnotations();
  page.cleanup();
  return [...linesOf(items.filter((item) => 'str' in item) as TextRun[]), ...annotationLines(annotations)];
}

function creationDate(field: string | undefined): number | null {
  const parts = PDF_DATE.exec(field?.trim() ?? '');
  if (!parts) return null;
  const [, year, month, day, hour = '00', minute = '00', second = '00', utc = '', hours, minutes = '00'] =
    parts;
  return deviceDate(
    `${year}-${month}-${day}T${hour}:${minute}:${second}${hours ? `${hours}:${minutes}` : utc}`,
  );
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const pdf = await open(bytes);
  try {
    const pages: PdfLine[][] = [];
    const damaged: number[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const lines = await pageLines(pdf, number).catch(() => null);
      if (!lines) damaged.push(number);
      pages.push(lines ?? []);
    }
    if (damaged.length === pages.length) throw new Error('No page could be read');

    // Before the pages are written, which moves broken words between them.
    const scannedPages = await findScannedPages(bytes, pages);
    const writer = new FlowWriter();
    const largestText = writePages(pages, writer);
    const info: Info = (await pdf.getMetadata()).info;
    const author = asTitle(info.Author);
    const lost = damaged.filter((number) => !scannedPages.includes(number));
    return {
      ...emptyNote(),
      ...writer.finish(),
      title: documentTitle(info.Title) ?? asTitle(largestText),
      properties:
        author && !STOCK_AUTHOR.test(author) ? [{ key: 'author', type: 'text', value: author }] : [],
      ownDate: creationDate(info.CreationDate),
      scannedPages,
      warnings: lost.length > 0 ? [`Damaged pages were left out: ${lost.length}, from page ${lost[0]}.`] : [],
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
