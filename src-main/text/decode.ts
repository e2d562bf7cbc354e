import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/**
 * What Windows, DOS, Unix and older Macs commonly saved text in. Left to choose among all that it knows,
 * the detector takes a short Western file for Icelandic Mac or HP printer text.
 */
const ENCODINGS = `utf-8 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp850 cp866 cp874 cp932 cp949
  big5hkscs gb18030 euc_jis_2004 koi8-r koi8-u iso8859-5 iso8859-7 iso8859-15 mac-roman
  utf-16-le utf-16-be`.split(/\s+/);

/** Binary data is strewn with control bytes. Text has at most a stray one, or a run that a crash left. */
const BINARY = { window: 8000, controlRuns: 4 };
// oxlint-disable-next-line no-control-regex
export const CONTROL_RUN = /[\0-\x07\x0e-\x1a]+/g;

export function isBinary(text: string): boolean {
  if (!text.includes('\0')) return false;
  return (text.slice(0, BINARY.window).match(CONTROL_RUN)?.length ?? 0) >= BINARY.controlRuns;
}

/** One pasted byte does not make UTF-8 another encoding. Legacy text has few letters that pass for UTF-8. */
function isMostlyIntact(text: string): boolean {
  const beyondAscii = text.replace(/\p{ASCII}+/gu, '');
  return 2 * beyondAscii.replaceAll('\uFFFD', '').length >= beyondAscii.length;
}

/** The detector reads only the start of what it is given, so that is just before the first letter that tells. */
const LEAD_BYTES = 32;

/** Reads a file that does not declare its encoding. Its line ends stay as they are. */
export async function decodeBytes(bytes: Uint8Array): Promise<string> {
  const text = legacyHookDecode(bytes);
  // The detector takes a tenth of a second to load and a millisecond a file, so it never sees plain UTF-8.
  if (getBOMEncoding(bytes) || ((isUtf8(bytes) || isMostlyIntact(text)) && !isBinary(text))) return text;
  const [{ chardet }, { default: iconv }] = await Promise.all([import('jschardet'), import('iconv-lite')]);
  const sample = bytes.subarray(Math.max(0, text.indexOf('\uFFFD') - LEAD_BYTES) & ~1);
  const { encoding } = chardet.detect(sample, { includeEncodings: ENCODINGS });
  return encoding ? iconv.decode(bytes, encoding) : text;
}
