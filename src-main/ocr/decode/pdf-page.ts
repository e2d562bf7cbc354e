import { UnreadableFile } from '../../extract/note.ts';
import { type ByteRanges, loadPdfium, mapPages } from '../../extract/pdf/pdfium.ts';
import type { Grey } from '../grey.ts';

const GREY_BITMAP = 1;
const WHITE = 0xffffffff;
const LONGEST_SIDE = 30_000;

/** Without its form fields, which have been read as text unless they hold a password. */
export async function drawPdfPage(bytes: ByteRanges, number: number, pixels: number): Promise<Grey> {
  const library = await loadPdfium();
  const [picture] = mapPages(library, bytes, [number], (page): Grey | null => {
    const sides = [library.FPDF_GetPageWidthF(page), library.FPDF_GetPageHeightF(page)];
    const scale = Math.min(Math.sqrt(pixels / sides[0] / sides[1]), LONGEST_SIDE / Math.max(...sides));
    // Rows are padded to four bytes.
    const [width, height] = sides.map((side) => Math.ceil((side * scale) / 4) * 4);
    const bitmap = library.FPDFBitmap_CreateEx(width, height, GREY_BITMAP, 0, 0);
    if (!bitmap) return null;
    try {
      library.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      library.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0);
      const start = library.FPDFBitmap_GetBuffer(bitmap);
      return { data: library.pdfium.HEAPU8.slice(start, start + width * height), width, height };
    } finally {
      library.FPDFBitmap_Destroy(bitmap);
    }
  });
  if (!picture) throw new UnreadableFile('The page is damaged.');
  return picture;
}
