import type { PdfLine } from './lines.ts';

/** An annotation as PDF.js gives it. */
export interface Annotation {
  subtype?: string;
  contentsObj?: { str: string };
  fieldType?: string;
  fieldValue?: unknown;
  password?: boolean;
  options?: { exportValue: string; displayValue: string }[];
}

function textOf({ contentsObj, fieldType, fieldValue, options, password, subtype }: Annotation): string {
  if (subtype === 'Link' || subtype === 'Popup' || password) return '';
  if (fieldType === 'Tx') return String(fieldValue ?? '');
  if (fieldType !== 'Ch') return contentsObj?.str ?? '';
  const shown = (value: unknown): unknown =>
    options?.find(({ exportValue }) => exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(', ');
}

/** Comments and the answers in a form, which are not part of the page's own text. */
export function annotationLines(annotations: Annotation[]): PdfLine[] {
  return annotations.flatMap((annotation) => {
    const text = textOf(annotation).replace(/\s+/g, ' ').trim();
    return text ? [{ text, size: 1, offset: 0, isHorizontal: true }] : [];
  });
}
