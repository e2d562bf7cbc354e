import { LIMITS } from '../contract/limits.ts';
import { inMemory } from './containers/content.ts';
import type { Item, Opened } from './containers/part.ts';
import { type ContainerReader, type Format, formatOf, type Reader, type ReadSettings } from './formats.ts';
import { type ExtractedNote, UnreadableFile } from './note.ts';
import { tooLarge } from './reasons.ts';
import { screenSecrets } from './secrets/screen.ts';

// A repeated import() resolves its module again, which costs more than reading a small note.
const readers = new Map<Format, Reader | ContainerReader>();

const EMBEDDED_DATA = /\bdata:[\w.+/-]{0,80}(?:;[\w=-]{1,40}){0,3};base64,[A-Za-z0-9+/=]{64}[A-Za-z0-9+/=]*/g;

/** What to make of an error that a reader threw. One of the disk, or of loading code, says nothing of the file. */
export function asRefusal(cause: unknown, path: string): UnreadableFile {
  if (cause instanceof UnreadableFile) return cause;
  const { syscall, code } = Object(cause) as NodeJS.ErrnoException;
  if (syscall || /MODULE_NOT_FOUND|DLOPEN/.test(String(code))) throw cause;
  const format = formatOf(path)?.name ?? 'text';
  return new UnreadableFile(`The file is damaged, or is not in ${format} format.`, { cause });
}

/** Reads an item as the format that its name gives. Throws UnreadableFile with the reason. */
export async function openItem(item: Item, settings: ReadSettings): Promise<Opened> {
  if (item.refusal) throw item.refusal;
  const format = formatOf(item.path, settings.textExtensions);
  if (!format) return { note: null };
  if (item.content.size > format.maxBytes) throw tooLarge('The file', format.maxBytes);

  // Outside the try: a reader that fails to load says nothing about the file.
  const reader = readers.get(format) ?? (await format.load());
  readers.set(format, reader);

  let opened: Opened;
  try {
    if (item.open) opened = await item.open();
    else if ('open' in reader) opened = await reader.open(item, settings);
    else opened = { note: await reader.read(await item.content.bytes()) };
  } catch (cause) {
    throw asRefusal(cause, item.path);
  }
  const { note } = opened;
  if (!note) return opened;
  if (note.text.includes(';base64,')) note.text = note.text.replace(EMBEDDED_DATA, '');
  if (note.text.length > LIMITS.textBytes) throw tooLarge('Its text', LIMITS.textBytes);
  if (!settings.readSecrets) screenSecrets(note, item.path, opened.type);
  return opened;
}

/** The text of one document, without what it may hold. */
export async function extractNote(path: string, bytes: Uint8Array): Promise<ExtractedNote> {
  const { note } = await openItem(
    { path, content: inMemory(bytes) },
    { textExtensions: [], readSecrets: false },
  );
  if (!note) throw new UnreadableFile('Files of this type have no text of their own.');
  return note;
}
