import { asBuffer } from '../decode.ts';

const SIGNATURES = [
  // oxlint-disable-next-line no-control-regex
  ['compound', /^\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1/],
  // oxlint-disable-next-line no-control-regex
  ['zip', /^PK\x03\x04/],
  ['rtf', /^.{0,3}\s*\{\\rtf/],
  ['mhtml', /^MIME-Version:/i],
  ['markup', /^.{0,3}\s*</],
] as const;

/** Programs write all of these under the old Office extensions, since Office opens them whatever the name. */
export function signatureOf(bytes: Uint8Array): (typeof SIGNATURES)[number][0] | undefined {
  const head = asBuffer(bytes).toString('latin1', 0, 512);
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}
