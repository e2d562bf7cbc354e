import { crc32 } from 'node:zlib';
import { LIMITS } from '../contract/limits.ts';
import type { Item, Opened } from './containers/part.ts';
import { isBundleText, isNotionPage } from './exports/names.ts';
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

/** For a format that holds other files, or that needs to know more of a file than its bytes. */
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

function note(name: string, load: Format['load']): Format {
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
  ['html htm xhtml', note('HTML', () => import('./formats/web-page.ts'))],
  ['pdf', { ...document('PDF', () => import('./formats/pdf.ts')), version: 3 }],
  [
    'png jpg jpeg jpe jfif webp heic heif tif tiff',
    document('picture', () => import('./formats/picture.ts')),
  ],
  ['docx docm', document('Word', () => import('./formats/docx.ts'))],
  ['pptx pptm ppsx', document('PowerPoint', () => import('./formats/pptx.ts'))],
  ['xlsx xlsm', document('Excel', () => import('./formats/xlsx.ts'))],
  ['doc', document('Word', () => import('./formats/doc.ts'))],
  ['ppt pps', document('PowerPoint', () => import('./formats/ppt.ts'))],
  ['xls', document('Excel', () => import('./formats/xls.ts'))],
  ['mhtml mht', document('MHTML', () => import('./formats/mhtml.ts'))],
  ['odt odp ods', document('OpenDocument', () => import('./formats/open-document.ts'))],
  ['rtf', document('RTF', () => import('./formats/rtf.ts'))],
  ['epub', document('EPUB', () => import('./formats/epub.ts'))],
  ['eml', container('email', () => import('./formats/email.ts'), LIMITS.partBytes)],
  ['emlx', container('Apple Mail', () => import('./formats/emlx.ts'), LIMITS.partBytes)],
  ['msg', container('Outlook', () => import('./formats/outlook.ts'), LIMITS.partBytes)],
  ['vcf vcard', container('vCard', () => import('./formats/contacts.ts'), LIMITS.textBytes)],
  ['ics ical', container('iCalendar', () => import('./formats/calendar.ts'), LIMITS.textBytes)],
  ['jex', container('Joplin export', () => import('./formats/joplin.ts'))],
  ['mbox mbx', container('mailbox', () => import('./formats/mailbox.ts'))],
  ['zip bear2bk bearbk textpack', container('zip', () => import('./formats/zip.ts'))],
  ['enex', container('Evernote export', () => import('./formats/evernote.ts'))],
];

/** These are picked by more than an extension. */
const NOTION_PAGE = note('Notion', () => import('./formats/notion.ts'));
const BUNDLE_TEXT = note('TextBundle', () => import('./formats/text-bundle.ts'));
const BY_CONTENT = container('the expected', () => import('./formats/by-content.ts'));

/** Mail has no extension on disk. The others may be an app's export, a list of passwords or a key. */
const SAYS_TOO_LITTLE = new Set(['', 'json', 'xml', '1pif', 'pem', 'key', 'ppk', 'asc']);
const IN_MAILDIR = /(?:^|[\\/])(?:cur|new)[\\/][^\\/]+$/;
/** A time, what makes it unique, and a host name, whose last part may look like an extension. */
const MAILDIR_NAME = /[\\/]\d{9,10}(?:\.[^.\\/]+){3,}$/;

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
  const format = BY_EXTENSION.get(extension);
  if (SAYS_TOO_LITTLE.has(extension)) return BY_CONTENT;
  if (IN_MAILDIR.test(path) && (!format || MAILDIR_NAME.test(path))) return BY_CONTENT;
  if (isNotionPage(path)) return NOTION_PAGE;
  if (isBundleText(path)) return BUNDLE_TEXT;
  return format ?? (textExtensions.includes(extension) ? BY_EXTENSION.get('txt') : undefined);
}

const ALL_READERS = crc32(JSON.stringify([FORMATS, NOTION_PAGE, BUNDLE_TEXT, BY_CONTENT])).toString(36);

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
