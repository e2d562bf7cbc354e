import { decodeSource, withoutTerminalCodes } from '../decode.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { markdownBody } from '../markdown/blocks.ts';
import type { ExtractedNote } from '../note.ts';
import { Properties } from '../properties.ts';

const DENDRON_KEYS = ['id', 'desc', 'updated'];

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const { source, warnings } = await decodeSource(bytes);
  const properties = new Properties();
  const { body, keys } = splitFrontMatter(source, properties);
  const labelFirst = DENDRON_KEYS.every((key) => keys.includes(key));
  return properties.describe({
    ...markdownBody(withoutTerminalCodes(body), properties, { labelFirst }),
    warnings,
  });
}
