import { LIMITS } from '../contract/limits.ts';
import { type Format, formatOf, type Reader } from './formats.ts';
import { type ExtractedNote, UnreadableFile } from './note.ts';
import { tooLarge } from './reasons.ts';

// A repeated import() resolves its module again, which costs more than reading a small note.
const readers = new Map<Format, Reader>();

const EMBEDDED_DATA = /\bdata:[\w.+/-]{0,80}(?:;[\w=-]{1,40}){0,3};base64,[A-Za-z0-9+/=]{64}[A-Za-z0-9+/=]*/g;

/** Reads a file's bytes as the format that its extension names. Throws UnreadableFile with the reason. */
export async function extractNote(path: string, bytes: Uint8Array): Promise<ExtractedNote> {
  const format = formatOf(path);
  if (!format) throw new UnreadableFile('Files of this type are not read.');
  if (bytes.length > format.maxBytes) throw tooLarge('The file', format.maxBytes);

  // Outside the try: a reader that fails to load says nothing about the file.
  const reader = readers.get(format) ?? (await format.load());
  readers.set(format, reader);

  let note: ExtractedNote;
  try {
    note = await reader.read(bytes);
  } catch (cause) {
    if (cause instanceof UnreadableFile) throw cause;
    throw new UnreadableFile(`The file is damaged, or is not in ${format.name} format.`, { cause });
  }
  if (note.text.includes(';base64,')) note.text = note.text.replace(EMBEDDED_DATA, '');
  if (note.text.length > LIMITS.textBytes) throw tooLarge('Its text', LIMITS.textBytes);
  return note;
}
