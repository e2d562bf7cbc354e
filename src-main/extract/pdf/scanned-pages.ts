import type { PdfLine } from './lines.ts';
import { loadPdfium, mapPages, type Pdfium } from './pdfium.ts';

/** The most that a stamp, a header and a page number come to. */
const STAMP_CHARACTERS = 300;
/** How much of a page its pictures cover if it is a scan. */
const COVER = { withStamp: 0.2, withoutText: 0.02 };
/** Letters that were turned into shapes, or that a font gives no meaning, are many objects. A rule is few. */
const FEWEST_SHAPES = 20;
const OBJECT = { image: 3, form: 5 };

/** What is drawn in an object, looking inside forms. */
function leavesOf(library: Pdfium, object: number): number[] {
  if (library.FPDFPageObj_GetType(object) !== OBJECT.form) return [object];
  return Array.from({ length: library.FPDFFormObj_CountObjects(object) }, (_, index) =>
    leavesOf(library, library.FPDFFormObj_GetObject(object, index)),
  ).flat();
}

function areaOf(library: Pdfium, object: number): number {
  const { pdfium } = library;
  const at = pdfium.wasmExports.malloc(16);
  const isKnown = library.FPDFPageObj_GetBounds(object, at, at + 4, at + 8, at + 12);
  const [left, bottom, right, top] = [0, 4, 8, 12].map((offset) => pdfium.getValue(at + offset, 'float'));
  pdfium.wasmExports.free(at);
  return isKnown ? (right - left) * (top - bottom) : 0;
}

function isScan(library: Pdfium, page: number, hasText: boolean): boolean {
  let [pictureArea, shapes] = [0, 0];
  for (let index = 0; index < library.FPDFPage_CountObjects(page); index++) {
    const object = library.FPDFPage_GetObject(page, index);
    const leaves = leavesOf(library, object);
    shapes += leaves.length;
    if (leaves.some((leaf) => library.FPDFPageObj_GetType(leaf) === OBJECT.image))
      pictureArea += areaOf(library, object);
  }
  const cover = pictureArea / (library.FPDF_GetPageWidthF(page) * library.FPDF_GetPageHeightF(page));
  return hasText ? cover >= COVER.withStamp : cover >= COVER.withoutText || shapes >= FEWEST_SHAPES;
}

/** The pages, from 1, that show more than their text says. */
export async function findScannedPages(bytes: Uint8Array, pages: PdfLine[][]): Promise<number[]> {
  const characters = pages.map((lines) => lines.reduce((sum, { text }) => sum + text.length, 0));
  const sparse = characters.flatMap((count, index) => (count <= STAMP_CHARACTERS ? [index + 1] : []));
  if (sparse.length === 0) return [];
  const library = await loadPdfium();
  const scans = mapPages(library, bytes, sparse, (page, number) =>
    isScan(library, page, characters[number - 1] > 0),
  );
  return sparse.filter((_, index) => scans[index]);
}
