import { decodeText, encodingWarnings, withoutTerminalCodes } from '../decode.ts';
import { splitFrontMatter } from '../front-matter.ts';
import type { ExtractedNote } from '../note.ts';
import { Properties } from '../properties.ts';

export function read(bytes: Uint8Array): ExtractedNote {
  const source = decodeText(bytes);
  const properties = new Properties();
  const { body } = splitFrontMatter(source, properties);
  const text = withoutTerminalCodes(body).trimEnd();
  return properties.describe({ text, warnings: encodingWarnings(source) });
}
