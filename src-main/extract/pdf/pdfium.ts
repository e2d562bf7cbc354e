/// <reference types="emscripten" />
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { WrappedPdfiumModule } from '@embedpdf/pdfium';

export type Pdfium = WrappedPdfiumModule;

type TextCall = 'GetUnicode' | 'GetTextObject' | 'GetCharOrigin' | 'GetMatrix' | 'GetFontSize';

/** A file's bytes, which need not all be in memory. */
export interface ByteRanges {
  length: number;
  subarray(start: number, end: number): Uint8Array;
}

let loaded: Promise<Pdfium> | undefined;

/** PDFium reads a page's text, tells what else is on it without decoding pictures, and draws it. */
export function loadPdfium(): Promise<Pdfium> {
  return (loaded ??= start());
}

async function start(): Promise<Pdfium> {
  const { init } = await import('@embedpdf/pdfium');
  const binary = await readFile(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
  const library = await init({ wasmBinary: new Uint8Array(binary).buffer });
  library.PDFiumExt_Init();
  return library;
}

/** The calls that take and give only numbers, without the wrapper that costs more than most of them. */
export function textCalls({ pdfium }: Pdfium): Pick<Pdfium, `FPDFText_${TextCall}`> {
  return pdfium.wasmExports as unknown as Pdfium;
}

/** The numbers that a call writes at the address that it is given. Zeros if it fails. */
export function readNumbers(
  { pdfium }: Pdfium,
  type: 'float' | 'double',
  count: number,
  fill: (address: number) => boolean,
): number[] {
  const width = type === 'float' ? 4 : 8;
  const address = pdfium.wasmExports.malloc(count * width);
  const numbers = Array<number>(count).fill(0);
  if (fill(address)) for (let i = 0; i < count; i++) numbers[i] = pdfium.getValue(address + i * width, type);
  pdfium.wasmExports.free(address);
  return numbers;
}

/** The text that a call writes into a buffer. Given none, such a call tells how many bytes it needs. */
export function readText({ pdfium }: Pdfium, fill: (address: number, bytes: number) => number): string {
  const bytes = fill(0, 0);
  if (bytes <= 2) return '';
  const address = pdfium.wasmExports.malloc(bytes);
  fill(address, bytes);
  const text = pdfium.UTF16ToString(address);
  pdfium.wasmExports.free(address);
  return text;
}

/** PDFium keeps every picture that it has read until the document is closed, but its fonts too. */
const BYTES_PER_OPENING = 8 * 2 ** 20;

/** Gives `use` the document's handle, which is 0 if it cannot be opened. The file is not copied. */
export function withDocument<T>(library: Pdfium, bytes: ByteRanges, use: (document: number) => T): T {
  const { pdfium } = library;
  const readBlock = pdfium.addFunction((_: number, position: number, target: number, length: number) => {
    pdfium.HEAPU8.set(bytes.subarray(position, position + length), target);
    return 1;
  }, 'iiiii');
  // An FPDF_FILEACCESS.
  const access = pdfium.wasmExports.malloc(12);
  [bytes.length, readBlock, 0].forEach((field, index) => pdfium.setValue(access + index * 4, field, 'i32'));
  const document = library.FPDF_LoadCustomDocument(access, '');
  try {
    return use(document);
  } catch (error) {
    // A crash leaves its memory in any state, so the next file gets a new instance.
    if ((error as Error).name === 'RuntimeError') loaded = undefined;
    throw error;
  } finally {
    library.FPDF_CloseDocument(document);
    pdfium.wasmExports.free(access);
    pdfium.removeFunction(readBlock);
  }
}

/** What `use` makes of each of these pages, numbered from 1, or null for one that cannot be loaded. */
export function mapPages<T>(
  library: Pdfium,
  bytes: ByteRanges,
  numbers: readonly number[],
  use: (page: number, number: number, document: number) => T,
): (T | null)[] {
  const results: (T | null)[] = [];
  let bytesRead = 0;
  const counted: ByteRanges = {
    length: bytes.length,
    subarray: (start, end) => ((bytesRead += end - start), bytes.subarray(start, end)),
  };
  while (results.length < numbers.length) {
    withDocument(library, counted, (document) => {
      for (bytesRead = 0; results.length < numbers.length && bytesRead < BYTES_PER_OPENING;) {
        const number = numbers[results.length];
        const page = library.FPDF_LoadPage(document, number - 1);
        try {
          results.push(page ? use(page, number, document) : null);
        } finally {
          library.FPDF_ClosePage(page);
        }
      }
    });
  }
  return results;
}
