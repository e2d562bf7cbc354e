import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { CONTROL_RUN, decodeBytes, isBinary } from '../text/decode.ts';
import { countLineEnds } from '../text/lines.ts';
import { UnreadableFile } from './note.ts';

/** The text of a format that is Unicode by its rules, such as JSON. Lines end in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  return checkedText(legacyHookDecode(bytes));
}

/** The text of a file in any encoding, with a warning if characters were lost. */
export async function decodeSource(
  bytes: Uint8Array,
  decode = decodeBytes,
): Promise<{ source: string; warnings: string[] }> {
  const source = checkedText(await decode(bytes));
  return { source, warnings: encodingWarnings(source) };
}

/** Refuses binary data and makes every line end in `\n`. */
export function checkedText(decoded: string): string {
  if (!decoded.includes('\0')) return withUnixLineEnds(decoded);
  if (isBinary(decoded)) {
    throw new UnreadableFile('The file holds binary data, not text. If it is text, save it as UTF-8.');
  }
  return withUnixLineEnds(decoded.replace(CONTROL_RUN, ' '));
}

export function withUnixLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Says so when decoding lost characters, since the words that held them cannot be found. */
function encodingWarnings(text: string): string[] {
  const lost = text.indexOf('\uFFFD');
  if (lost < 0) return [];
  const line = countLineEnds(text, 0, lost) + 1;
  return [`Line ${line} has characters that could not be read. Save the file as UTF-8.`];
}

/** What stands in for text that is left out, so that the lines after it keep their numbers. */
export function lineEndsOf(text: string): string {
  return '\n'.repeat(countLineEnds(text));
}

// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;]*[A-Za-z]/g;

/** The colour codes in a program's output would be glued to its words. */
export function withoutTerminalCodes(text: string): string {
  return text.includes('\x1b') ? text.replace(TERMINAL_CODE, '') : text;
}

/** The same memory, for libraries that insist on a Buffer. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
