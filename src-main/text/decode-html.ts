import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { decodeBytes } from './decode.ts';

/** A page is read in the encoding that it declares, as a browser reads it, and otherwise like any text. */
export async function decodeHtml(bytes: Uint8Array): Promise<string> {
  const page = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return getEncoding(page, { defaultEncoding: 'utf-8' }) === 'UTF-8' ? decodeBytes(page) : decodeBuffer(page);
}
