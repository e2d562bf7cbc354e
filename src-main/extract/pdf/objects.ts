import type { Pdfium } from './pdfium.ts';

const FORM = 5;

/** In the order in which the page draws them. */
export function objectsOf(library: Pdfium, page: number): number[] {
  return Array.from({ length: library.FPDFPage_CountObjects(page) }, (_, index) =>
    library.FPDFPage_GetObject(page, index),
  );
}

/** What is drawn in an object, looking inside forms. */
export function leavesOf(library: Pdfium, object: number): number[] {
  if (library.FPDFPageObj_GetType(object) !== FORM) return [object];
  return Array.from({ length: library.FPDFFormObj_CountObjects(object) }, (_, index) =>
    leavesOf(library, library.FPDFFormObj_GetObject(object, index)),
  ).flat();
}
