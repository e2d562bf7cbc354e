import { isUtf8 } from 'node:buffer';

/**
 * What Windows, DOS and older Macs save text in. Left to choose among all that it knows, the detector
 * takes a short Western file for Icelandic Mac or HP printer text.
 */
const ENCODINGS =
  `ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255
  cp1256 cp1257 cp866 cp874 cp932 cp949 big5hkscs gb18030 euc_jis_2004 koi8-r iso8859-2 mac-roman`.split(
    /\s+/,
  );

/** The text of a file that does not declare its encoding. Its line ends stay as they are. */
export async function decodeBytes(bytes: Uint8Array): Promise<string> {
  // The detector takes a tenth of a second to load and a millisecond a file. UTF-16 can pass for UTF-8 with NULs.
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  const [{ chardet }, { default: iconv }] = await Promise.all([import('jschardet'), import('iconv-lite')]);
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, preferSuperset: true });
  return iconv.decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), encoding ?? 'utf-8');
}
