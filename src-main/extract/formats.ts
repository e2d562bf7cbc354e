import { crc32 } from 'node:zlib';
import { LIMITS } from '../contract/limits.ts';
import type { Item, Opened } from './containers/part.ts';
import type { ExtractedNote } from './note.ts';

/** The settings that change what a file gives. */
export interface ReadSettings {
  /** More extensions to read as plain text. */
  textExtensions: readonly string[];
  /** Read it even if it seems to hold passwords or keys. */
  readSecrets: boolean;
}

export interface Reader {
  read(bytes: Uint8Array): ExtractedNote | Promise<ExtractedNote>;
}

export interface ContainerReader {
  open(item: Item, settings: ReadSettings): Promise<Opened>;
}

export interface Format {
  /** For messages, as in "is not in Word format". */
  name: string;
  /** A note is cheap to read. A document needs a heavy parser, and may take seconds. A container may hold others. */
  kind: 'note' | 'document' | 'container';
  /** Raise it when the reader gives something else for the same bytes, and its files are read again. */
  version: number;
  maxBytes: number;
  load(): Promise<Reader | ContainerReader>;
}

function note(name: string, load: () => Promise<Reader>): Format {
  return { name, kind: 'note', version: 1, maxBytes: LIMITS.textBytes, load };
}

function document(name: string, load: () => Promise<Reader>): Format {
  return { name, kind: 'document', version: 1, maxBytes: LIMITS.fileBytes, load };
}

/** One that is read as a stream may be of any size. */
function container(name: string, load: () => Promise<ContainerReader>, maxBytes = Infinity): Format {
  return { name, kind: 'container', version: 1, maxBytes, load };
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
  ['pdf', { ...document('PDF', () => import('./formats/pdf.ts')), version: 2 }],
  [
    'png jpg jpeg jpe jfif webp heic heif tif tiff',
    document('picture', () => import('./formats/picture.ts')),
  ],
  ['docx docm', document('Word', () => import('./formats/docx.ts'))],
  ['pptx pptm ppsx', document('PowerPoint', () => import('./formats/pptx.ts'))],
  ['xlsx xlsm', document('Excel', () => import('./formats/xlsx.ts'))],
  ['odt odp ods', document('OpenDocument', () => import('./formats/open-document.ts'))],
  ['rtf', document('RTF', () => import('./formats/rtf.ts'))],
  ['epub', document('EPUB', () => import('./formats/epub.ts'))],
  ['eml', container('email', () => import('./formats/email.ts'), LIMITS.partBytes)],
  ['mbox mbx', container('mailbox', () => import('./formats/mailbox.ts'))],
  ['zip', container('zip', () => import('./formats/zip.ts'))],
  ['enex', container('Evernote export', () => import('./formats/evernote.ts'))],
];

const BY_EXTENSION = new Map(
  FORMATS.flatMap(([extensions, format]) => extensions.split(' ').map((extension) => [extension, format])),
);

/** Every extension that is read, in lower case and without the dot. */
export const EXTENSIONS: readonly string[] = [...BY_EXTENSION.keys()];

/** In lower case and without the dot; empty if the name has none. */
export function extensionOf(path: string): string {
  const extension = path.slice(path.lastIndexOf('.') + 1);
  return extension === path || /[\\/]/.test(extension) ? '' : extension.toLowerCase();
}

export function formatOf(path: string, textExtensions: readonly string[] = []): Format | undefined {
  const extension = extensionOf(path);
  return (
    BY_EXTENSION.get(extension) ?? (textExtensions.includes(extension) ? BY_EXTENSION.get('txt') : undefined)
  );
}

const ALL_READERS = crc32(FORMATS.map(([extensions, { version }]) => extensions + version).join()).toString(
  36,
);

/** Changes whenever the same file would be read differently. Empty for a type that is not read. */
export function readerVersion(path: string, settings: ReadSettings): string {
  return versionOf(formatOf(path, settings.textExtensions), settings);
}

export function versionOf(
  format: Pick<Format, 'kind' | 'version'> | undefined,
  { textExtensions, readSecrets }: ReadSettings,
): string {
  if (!format) return '';
  const version =
    format.kind === 'container' ? [ALL_READERS, ...textExtensions.toSorted()].join() : format.version;
  return `${version}${readSecrets ? '+secrets' : ''}`;
}
