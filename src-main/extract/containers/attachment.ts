import { formatOf } from '../formats.ts';
import { inMemory } from './content.ts';
import { type Part, shortHash } from './part.ts';

/** For an attachment whose name does not say what it is. */
const EXTENSION_BY_MEDIA_TYPE = new Map([
  ['application/pdf', 'pdf'],
  ['application/msword', 'doc'],
  ['application/rtf', 'rtf'],
  ['application/zip', 'zip'],
  ['application/ics', 'ics'],
  ['application/vnd.ms-excel', 'xls'],
  ['application/vnd.ms-powerpoint', 'ppt'],
  ['application/vnd.oasis.opendocument.text', 'odt'],
  ['application/vnd.openxmlformats-officedocument.presentationml.presentation', 'pptx'],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'xlsx'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', 'docx'],
  ['image/gif', 'gif'],
  ['image/heic', 'heic'],
  ['image/jpeg', 'jpg'],
  ['image/png', 'png'],
  ['image/tiff', 'tif'],
  ['image/webp', 'webp'],
  ['message/rfc822', 'eml'],
  ['text/calendar', 'ics'],
  ['text/csv', 'csv'],
  ['text/html', 'html'],
  ['text/markdown', 'md'],
  ['text/plain', 'txt'],
  ['text/vcard', 'vcf'],
  ['text/x-vcard', 'vcf'],
]);

/** A file attached to a message or a note. */
export function attachment(fileName: string | null | undefined, mediaType: string, bytes: Uint8Array): Part {
  const content = inMemory(bytes);
  const extension = EXTENSION_BY_MEDIA_TYPE.get(mediaType.trim().toLowerCase());
  // Some senders give the whole path that the file had on their computer.
  const name = fileName
    ?.replace(/^[a-z]:\\.*\\/i, '')
    .replace(/[\\/]/g, '_')
    .trim();
  if (!name) {
    const key = `${shortHash(bytes).slice(0, 8)}.${extension ?? 'bin'}`;
    return { key, name: null, path: key, content };
  }
  // Mail programs call any unknown file plain text, code and keys too, so that type is no proof.
  const isTypeKnown = extension !== undefined && (extension !== 'txt' || !name.includes('.'));
  const needsExtension =
    isTypeKnown && !(name.includes('.') && formatOf(name)) && !name.toLowerCase().endsWith(`.${extension}`);
  return { key: name, name, path: needsExtension ? `${name}.${extension}` : name, content };
}
