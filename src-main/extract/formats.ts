import { LIMITS } from '../contract/limits.ts';
import type { ExtractedNote } from './note.ts';

export interface Reader {
  read(bytes: Uint8Array): ExtractedNote | Promise<ExtractedNote>;
}

export interface Format {
  /** For messages, as in "is not in Word format". */
  name: string;
  /** A note is cheap to read. A document needs a heavy parser, and may take seconds. */
  kind: 'note' | 'document';
  /** Raise it when the reader gives something else for the same bytes, and its files are read again. */
  version: number;
  maxBytes: number;
  load(): Promise<Reader>;
}

function note(name: string, load: Format['load']): Format {
  return { name, kind: 'note', version: 1, maxBytes: LIMITS.textBytes, load };
}

function document(name: string, load: Format['load']): Format {
  return { name, kind: 'document', version: 1, maxBytes: LIMITS.fileBytes, load };
}

const FORMATS: [extensions: string, format: Format][] = [
  ['md markdown mdown mkd mdx qmd rmd', note('Markdown', () => import('./formats/markdown.ts'))],
  ['txt text log', note('text', () => import('./formats/plain-text.ts'))],
  ['org org_archive', note('Org', () => import('./formats/org.ts'))],
  ['rst rest', note('reStructuredText', () => import('./formats/rst.ts'))],
  ['csv tsv', note('CSV', () => import('./formats/csv.ts'))],
  ['canvas', note('Obsidian canvas', () => import('./formats/canvas.ts'))],
  ['ipynb', note('Jupyter notebook', () => import('./formats/notebook.ts'))],
  ['html htm xhtml', note('HTML', () => import('./formats/html.ts'))],
  ['pdf', document('PDF', () => import('./formats/pdf.ts'))],
  ['docx docm', document('Word', () => import('./formats/docx.ts'))],
  ['pptx pptm ppsx', document('PowerPoint', () => import('./formats/pptx.ts'))],
  ['xlsx xlsm', document('Excel', () => import('./formats/xlsx.ts'))],
  ['odt odp ods', document('OpenDocument', () => import('./formats/open-document.ts'))],
  ['rtf', document('RTF', () => import('./formats/rtf.ts'))],
  ['epub', document('EPUB', () => import('./formats/epub.ts'))],
  ['eml', document('email', () => import('./formats/email.ts'))],
  ['enex', document('Evernote export', () => import('./formats/evernote.ts'))],
];

const BY_EXTENSION = new Map(
  FORMATS.flatMap(([extensions, format]) => extensions.split(' ').map((extension) => [extension, format])),
);

/** Every extension that is read, in lower case and without the dot. */
export const EXTENSIONS: readonly string[] = [...BY_EXTENSION.keys()];

export function formatOf(path: string, textExtensions: readonly string[] = []): Format | undefined {
  const dot = path.lastIndexOf('.');
  if (dot < 0) return undefined;
  const extension = path.slice(dot + 1).toLowerCase();
  return BY_EXTENSION.get(extension) ?? BY_EXTENSION.get(textExtensions.includes(extension) ? 'txt' : '');
}
