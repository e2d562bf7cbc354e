import type { PdfLine } from './lines.ts';
import { leavesOf, objectsOf } from './objects.ts';
import { type Pdfium, readNumbers } from './pdfium.ts';

/** The most that a stamp, a header and a page number come to. */
const STAMP_CHARACTERS = 300;
/** How much of a page its pictures cover if it is a scan. */
const COVER = { withStamp: 0.2, withoutText: 0.02 };
/** Letters that were turned into shapes, or that a font gives no meaning, are many objects. A rule is few. */
const FEWEST_SHAPES = 20;
const IMAGE = 3;

function areaOf(library: Pdfium, object: number): number {
  const [left, bottom, right, top] = readNumbers(library, 'float', 4, (at) =>
    library.FPDFPageObj_GetBounds(object, at, at + 4, at + 8, at + 12),
  );
  return (right - left) * (top - bottom);
}

/** Whether the page shows more than its text says. */
export function isScan(library: Pdfium, page: number, lines: PdfLine[]): boolean {
  const characters = lines.reduce((sum, { text }) => sum + text.length, 0);
  if (characters > STAMP_CHARACTERS) return false;
  let [pictureArea, shapes] = [0, 0];
  for (const object of objectsOf(library, page)) {
    const leaves = leavesOf(library, object);
    shapes += leaves.length;
    if (leaves.some((leaf) => library.FPDFPageObj_GetType(leaf) === IMAGE))
      pictureArea += areaOf(library, object);
  }
  const cover = pictureArea / (library.FPDF_GetPageWidthF(page) * library.FPDF_GetPageHeightF(page));
  return characters > 0 ? cover >= COVER.withStamp : cover >= COVER.withoutText || shapes >= FEWEST_SHAPES;
}
