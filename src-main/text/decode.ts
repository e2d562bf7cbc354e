import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/**
 * What Windows, DOS, Unix and older Macs commonly saved text in. Left to choose among all that it knows,
 * the detector takes a short Western file for Icelandic Mac or HP printer text.
 */
const ENCODINGS = `utf-8 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp850 cp866 cp874 cp932 cp949
  big5hkscs gb18030 euc_jis_2004 koi8-r koi8-u iso8859-5 iso8859-7 iso8859-15 mac-roman`.split(/\s+/);
const UTF_16 = ['utf-16-le', 'utf-16-be'];

/** Binary data is strewn with control bytes. Text has at most a stray one, or a run that a crash left. */
const BINARY = { window: 8000, controlRuns: 4 };
// oxlint-disable-next-line no-control-regex
export const CONTROL_RUN = /[\0-\x07\x0e-\x1a]+/g;

export function isBinary(text: string): boolean {
  if (!text.includes('\0')) return false;
  return (text.slice(0, BINARY.window).match(CONTROL_RUN)?.length ?? 0) >= BINARY.controlRuns;
}

export interface Decoded {
  /** Its line ends stay as they are. */
  text: string;
  encoding: string;
}

const SAMPLE = { bytes: 200_000, lead: 100 };

async function detectedEncoding(bytes: Uint8Array, asUtf8: string): Promise<string> {
  const [{ analyse }, { chardet }] = await Promise.all([import('chardet'), import('jschardet')]);
  // Only this library forgives UTF-8 a stray byte. It gives plain ASCII a confidence of 10.
  const matches = analyse(bytes.subarray(0, SAMPLE.bytes));
  if (matches.some(({ name, confidence }) => name === 'UTF-8' && confidence > 10)) return 'utf-8';

  // A long stretch of ASCII says nothing. The sample starts at an even byte, as UTF-16 needs.
  const firstLost = Buffer.byteLength(asUtf8.slice(0, Math.max(0, asUtf8.indexOf('\uFFFD'))));
  const sample = bytes.subarray(Math.max(0, firstLost - SAMPLE.lead) & ~1);
  // No UTF-16 text has three zero bytes in a row.
  const includeEncodings = asUtf8.includes('\0\0\0') ? ENCODINGS : [...ENCODINGS, ...UTF_16];
  return chardet.detect(sample, { includeEncodings }).encoding ?? 'utf-8';
}

/** Reads a file that does not declare its encoding. */
export async function decodeBytes(bytes: Uint8Array): Promise<Decoded> {
  const text = legacyHookDecode(bytes);
  const marked = getBOMEncoding(bytes);
  // The detectors take a tenth of a second to load and a millisecond a file, so they never see plain UTF-8.
  if (marked || (isUtf8(bytes) && !isBinary(text))) return { text, encoding: marked ?? 'utf-8' };
  const [encoding, { default: iconv }] = await Promise.all([
    detectedEncoding(bytes, text),
    import('iconv-lite'),
  ]);
  return {
    text: iconv.decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), encoding),
    encoding,
  };
}
