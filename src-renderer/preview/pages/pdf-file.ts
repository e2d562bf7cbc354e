import {
  getDocument,
  GlobalWorkerOptions,
  type PDFDocumentProxy,
  PDFWorker,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { TextContent } from 'pdfjs-dist/types/src/display/api.js';
import type { NoteAddress } from '../../../src-main/contract/note.ts';
import { pdfUrl } from '../../../src-main/contract/reading.ts';
import type { Parts } from '../matches.ts';
import { loadScans, scannedText, type Scans } from './scanned.tsx';

GlobalWorkerOptions.workerSrc = new URL('pdfjs-dist/legacy/build/pdf.worker.min.mjs', import.meta.url).href;
const worker = PDFWorker.create({ verbosity: 0 });

/** The build copies pdf.js's character maps, fonts and decoders here. */
const asset = (folder: string) => new URL(`/pdfjs/${folder}/`, location.href).href;

export interface PdfFile extends Parts {
  document: PDFDocumentProxy;
  /** Of the first page, in points; it stands in for pages that have not been drawn. */
  size: { width: number; height: number };
  scans: Scans;
  contentOf(part: number): Promise<TextContent>;
}

/** The text of each run on a page, with the line end that follows it. */
export function runsOf({ items }: TextContent): string[] {
  return items.flatMap((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : []));
}

export async function openPdf(note: NoteAddress, signal: AbortSignal): Promise<PdfFile> {
  const data = await (await fetch(pdfUrl(note), { signal })).arrayBuffer();
  const scans = await loadScans(note);
  signal.throwIfAborted();
  const task = getDocument({
    data,
    worker,
    verbosity: 0,
    cMapUrl: asset('cmaps'),
    standardFontDataUrl: asset('standard_fonts'),
    wasmUrl: asset('wasm'),
  });
  signal.addEventListener('abort', () => void task.destroy());
  const document = await task.promise;
  const contentOf = async (part: number) => (await document.getPage(part + 1)).getTextContent();
  const texts: Promise<string>[] = [];
  return {
    document,
    count: document.numPages,
    size: (await document.getPage(1)).getViewport({ scale: 1 }),
    scans,
    contentOf,
    textOf: (part) =>
      scans.has(part)
        ? scannedText(scans.get(part))
        : (texts[part] ??= contentOf(part).then((content) => runsOf(content).join(''))),
  };
}
