import { decodeText, encodingWarnings } from '../decode.ts';
import { splitFrontMatter } from '../front-matter.ts';
import type { ExtractedNote } from '../note.ts';
import { Properties } from '../properties.ts';

// oxlint-disable-next-line no-control-regex
const TERMINAL_COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;

export function read(bytes: Uint8Array): ExtractedNote {
  const source = decodeText(bytes);
  const properties = new Properties();
  const { body } = splitFrontMatter(source, properties);
  // The codes in a coloured log would be glued to its words.
  const text = body.includes('\x1b') ? body.replace(TERMINAL_COLOUR, '') : body;
  return properties.describe({ text: text.trimEnd(), warnings: encodingWarnings(source) });
}
