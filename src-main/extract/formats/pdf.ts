import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import { FlowWriter } from '../flow-writer.ts';
import { emptyNote, type ExtractedNote, UnreadableFile } from '../note.ts';
import { linesOf, type PdfLine, type TextRun } from '../pdf/lines.ts';
import { writePages } from '../pdf/paragraphs.ts';
import { asTitle, documentTitle } from '../properties.ts';
import { needsPassword } from '../reasons.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Annotation {
  subtype?: string;
  contentsObj?: { str: string };
  fieldType?: string;
  fieldValue?: unknown;
}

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

/** Comments and the answers typed into a form, which are not part of the page's own text. */
function annotationLines(annotations: Annotation[]): PdfLine[] {
  return annotations.flatMap(({ contentsObj, fieldType, fieldValue, subtype }) => {
    if (subtype === 'Link' || subtype === 'Popup') return [];
    const text = (fieldType === 'Tx' ? String(fieldValue ?? '') : contentsObj?.str)
      ?.replace(/\s+/g, ' ')
      .trim();
    return text ? [{ text, size: 1, offset: 0, isHorizontal: true }] : [];
  });
}

async function pageLines(pdf: Pdf, number: number): Promise<PdfLine[]> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const annotations = await page.getAnnotations();
  page.cleanup();
  return [...linesOf(items.filter((item) => 'str' in item) as TextRun[]), ...annotationLines(annotations)];
}

function pageWarnings(pages: PdfLine[][], damaged: number[]): string[] {
  if (damaged.length > 0) return [`Damaged pages were left out: ${damaged.length}, from page ${damaged[0]}.`];
  const empty = pages.filter((lines) => lines.length === 0).length;
  if (empty * 2 <= pages.length) return [];
  return [
    `${empty} of ${pages.length} pages have no text. If they are scans, run OCR on the file to search them.`,
  ];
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
    if (pages.every((lines) => lines.length === 0)) {
      throw new UnreadableFile(
        'The PDF has no text, only scanned pages or pictures. Run OCR on it to search it.',
      );
    }

    const writer = new FlowWriter();
    const largestText = writePages(pages, writer);
    const { info } = await pdf.getMetadata();
    const title = documentTitle((info as { Title?: string }).Title) ?? asTitle(largestText);
    return { ...emptyNote(), ...writer.finish(), title, warnings: pageWarnings(pages, damaged) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
