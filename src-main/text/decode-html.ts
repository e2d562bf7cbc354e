import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { decodeBytes, type Decoded } from './decode.ts';

/** A page is read in the encoding that it declares, as a browser reads it, and otherwise like any text. */
export async function decodeHtml(bytes: Uint8Array): Promise<Decoded> {
  const page = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = getEncoding(page, { defaultEncoding: 'utf-8' });
  return encoding === 'UTF-8' ? decodeBytes(page) : { text: decodeBuffer(page), encoding };
}
