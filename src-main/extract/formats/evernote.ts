import { LIMITS } from '../../contract/limits.ts';
import { type Content, headOf, inMemory } from '../containers/content.ts';
import { type Item, type Opened, type Part, shortHash } from '../containers/part.ts';
import { piecesOf } from '../containers/pieces.ts';
import { openEvernoteNote } from '../exports/evernote-note.ts';
import { asTitle } from '../properties.ts';
import { tooLarge } from '../reasons.ts';
import { decodeXml } from '../xml.ts';

const NOTE_START = /^<note[\s>]/;
const NOTE_END = '</note>';

/** Its own come before those of its tasks. Entities are left as they are. */
function fieldOf(note: Buffer, name: string): string {
  const start = note.indexOf(`<${name}>`);
  return start < 0 ? '' : note.toString('utf8', start, start + 2048).split(/[<>]/)[2];
}

async function* notesOf(content: Content): AsyncGenerator<Part> {
  for await (const { bytes, refusal } of piecesOf(content, '<note', (ahead) => NOTE_START.test(ahead))) {
    if (!NOTE_START.test(bytes.toString('latin1', 0, 6))) continue;
    const end = bytes.lastIndexOf(NOTE_END);
    const note = end < 0 ? bytes : bytes.subarray(0, end + NOTE_END.length);
    yield {
      // An export gives its notes no id. The time of creation is the nearest thing, and the title tells twins apart.
      key: shortHash(fieldOf(note, 'created') + fieldOf(note, 'title')),
      name: null,
      path: 'note.enex',
      content: inMemory(note),
      refusal,
      label: () => asTitle(fieldOf(note, 'title')),
      open: () => openEvernoteNote(note.toString()),
    };
  }
}

export async function open({ content }: Item): Promise<Opened> {
  const head = await headOf(content, 4096);
  if (!decodeXml(head).includes('<en-export')) throw new Error('No en-export element');
  const isUtf8 =
    head.includes('<en-export') && !/^[^>]*encoding=["'](?!utf-?8)/i.test(head.toString('latin1'));
  if (isUtf8) return { note: null, parts: notesOf(content) };

  // Evernote writes UTF-8, so this one was saved again by an editor.
  if (content.size > LIMITS.textBytes) throw tooLarge('An export that is not in UTF-8', LIMITS.textBytes);
  return { note: null, parts: notesOf(inMemory(decodeXml(await content.bytes()))) };
}
