import ExifReader from 'exifreader';
import { imageSize } from 'image-size';
import { PICTURE_LIMITS } from '../../contract/ocr.ts';
import { deviceDate } from '../device-date.ts';
import { emptyNote, type ExtractedNote, UnreadableFile } from '../note.ts';
import { checkPictureSize } from '../picture-size.ts';

/** Follows the chain of a TIFF's directories, one for each page, as far as it stays inside the file. */
function countTiffPages(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittle = bytes[0] === 0x49;
  const isBig = view.getUint16(2, isLittle) === 43;
  const [countBytes, entryBytes, offsetBytes] = isBig ? [8, 20, 8] : [2, 12, 4];
  const numberAt = (at: number, size: number): number => {
    if (at + size > bytes.length) return 0;
    if (size === 8) return Number(view.getBigUint64(at, isLittle));
    return size === 4 ? view.getUint32(at, isLittle) : view.getUint16(at, isLittle);
  };
  const seen = new Set<number>();
  for (let at = numberAt(offsetBytes, offsetBytes); at > 0 && at < bytes.length && !seen.has(at);) {
    if (seen.add(at).size > PICTURE_LIMITS.pages)
      throw new UnreadableFile(`The file has too many pages: the limit is ${PICTURE_LIMITS.pages}.`);
    at = numberAt(at + countBytes + numberAt(at, countBytes) * entryBytes, offsetBytes);
  }
  return seen.size;
}

function dateTaken(bytes: Buffer): number | null {
  let exif: ExifReader.ExpandedTags['exif'];
  try {
    ({ exif } = ExifReader.load(bytes, { expanded: true, includeTags: { exif: true } }));
  } catch {
    // It throws for a picture that has no metadata.
    return null;
  }
  const time = (exif?.DateTimeOriginal ?? exif?.DateTimeDigitized ?? exif?.DateTime)?.description ?? '';
  const zone = /^[+-]\d\d:\d\d$/.exec(exif?.OffsetTimeOriginal?.description ?? '')?.[0] ?? '';
  return deviceDate(time.trim().replace(/^(\d{4}):(\d\d):(\d\d) /, '$1-$2-$3T') + zone);
}

/** Reads only the header. The words come later, from OCR. */
export function read(bytes: Uint8Array): ExtractedNote {
  const { width, height, type = '' } = imageSize(bytes);
  checkPictureSize(width, height);
  const pages = type.endsWith('tiff') ? countTiffPages(bytes) : 1;
  return {
    ...emptyNote(),
    ownDate: dateTaken(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
    pageStarts: pages > 1 ? Array<number>(pages).fill(1) : [],
    scannedPages: Array.from({ length: pages }, (_, index) => index + 1),
  };
}
