import { LIMITS } from '../contract/limits.ts';
import type { ExtractedNote } from './note.ts';

export interface Reader {
  read(bytes: Uint8Array): ExtractedNote | Promise<ExtractedNote>;
}

export interface Format {
  /** As in "This is not a readable <name> file". */
  name: string;
  /** A note is cheap to read. A document needs a heavy parser, and may take seconds. */
  kind: 'note' | 'document';
  maxBytes: number;
  load(): Promise<Reader>;
}

function note(name: string, load: Format['load']): Format {
  return { name, kind: 'note', maxBytes: LIMITS.textBytes, load };
}

const FORMATS: [extensions: string, format: Format][] = [
  ['md markdown mdown mkd mdx qmd rmd', note('Markdown', () => import('./formats/markdown.ts'))],
  ['txt text log', note('text', () => import('./formats/plain-text.ts'))],
];

const BY_EXTENSION = new Map(
  FORMATS.flatMap(([extensions, format]) => extensions.split(' ').map((extension) => [extension, format])),
);

/** Every extension that is read, in lower case and without the dot. */
export const EXTENSIONS: readonly string[] = [...BY_EXTENSION.keys()];

export function formatOf(path: string): Format | undefined {
  const dot = path.lastIndexOf('.');
  return dot < 0 ? undefined : BY_EXTENSION.get(path.slice(dot + 1).toLowerCase());
}
