import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { ByteRanges } from '../../extract/pdf/pdfium.ts';

/** A file's path, so that a scan of hundreds of pages need not be in memory, or the bytes of a part. */
export type Content = string | Uint8Array;

export function rangesOf(content: Content): ByteRanges {
  if (typeof content !== 'string') return content;
  return {
    length: statSync(content).size,
    subarray(start, end) {
      const bytes = new Uint8Array(end - start);
      const file = openSync(content, 'r');
      try {
        return bytes.subarray(0, readSync(file, bytes, { position: start }));
      } finally {
        closeSync(file);
      }
    },
  };
}
