import type { PdfLine } from './lines.ts';
import { type Pdfium, readText } from './pdfium.ts';

const SUBTYPE = { link: 2, popup: 16, widget: 20 };
const FIELD = { comboBox: 4, listBox: 5, text: 6 };
const PASSWORD_FLAG = 1 << 13;

function answerOf(library: Pdfium, form: number, widget: number): string {
  const type = library.FPDFAnnot_GetFormFieldType(form, widget);
  if (!Object.values(FIELD).includes(type)) return '';
  if (type === FIELD.text && library.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD_FLAG) return '';
  const chosen: string[] = [];
  for (let option = 0; option < library.FPDFAnnot_GetOptionCount(form, widget); option++) {
    if (!library.FPDFAnnot_IsOptionSelected(form, widget, option)) continue;
    chosen.push(
      readText(library, (...into) => library.FPDFAnnot_GetOptionLabel(form, widget, option, ...into)),
    );
  }
  return (
    chosen.join(', ') ||
    readText(library, (...into) => library.FPDFAnnot_GetFormFieldValue(form, widget, ...into))
  );
}

/** PDFium reads a page's fields only through a form, which lasts as long as `freed`. */
function openForm(library: Pdfium, document: number, page: number, freed: DisposableStack): number {
  const info = freed.adopt(library.PDFiumExt_OpenFormFillInfo(), library.PDFiumExt_CloseFormFillInfo);
  const form = freed.adopt(
    library.PDFiumExt_InitFormFillEnvironment(document, info),
    library.PDFiumExt_ExitFormFillEnvironment,
  );
  library.FORM_OnAfterLoadPage(page, form);
  freed.defer(() => library.FORM_OnBeforeClosePage(page, form));
  return form;
}

/** Comments and the answers in a form, which are not part of the page's own text. */
export function annotationLines(library: Pdfium, document: number, page: number): PdfLine[] {
  using freed = new DisposableStack();
  let form: number | undefined;
  function textOf(annotation: number): string {
    const subtype = library.FPDFAnnot_GetSubtype(annotation);
    if (subtype === SUBTYPE.link || subtype === SUBTYPE.popup) return '';
    if (subtype === SUBTYPE.widget)
      return answerOf(library, (form ??= openForm(library, document, page, freed)), annotation);
    return readText(library, (...into) => library.FPDFAnnot_GetStringValue(annotation, 'Contents', ...into));
  }
  return Array.from({ length: library.FPDFPage_GetAnnotCount(page) }, (_, index) =>
    textOf(freed.adopt(library.FPDFPage_GetAnnot(page, index), library.FPDFPage_CloseAnnot)),
  ).flatMap((written) => {
    const text = written.replace(/\s+/g, ' ').trim();
    return text ? [{ text, size: 1, offset: 0, isHorizontal: true }] : [];
  });
}
