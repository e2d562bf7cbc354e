import { readFile, stat } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Preview } from '../contract/desktop.ts';
import type { EngineApi } from '../contract/engine-api.ts';
import { fileInside } from './note-files.ts';

/** About a thousand printed pages. Of a longer note, the stretch around the match is shown. */
const MOST_CHARACTERS = 2_000_000;

const MARKDOWN = /\.(md|markdown|mdown|mkd|mdx|qmd|rmd)$/i;

function stretchAround(text: string, line: number): Pick<Preview, 'text' | 'firstLine' | 'partial'> {
  if (text.length <= MOST_CHARACTERS) return { text, firstLine: 1, partial: false };
  let start = 0;
  let firstLine = 1;
  for (let next; firstLine < line && (next = text.indexOf('\n', start) + 1) > 0; firstLine++) start = next;
  const earliest = start - MOST_CHARACTERS / 2;
  while (firstLine > 1) {
    const previous = start < 2 ? 0 : text.lastIndexOf('\n', start - 2) + 1;
    if (previous < earliest) break;
    start = previous;
    firstLine--;
  }
  return { text: text.slice(start, start + MOST_CHARACTERS), firstLine, partial: true };
}

/** Null when the source is too long to lay out, or cannot be read just now. */
async function readSource(file: string): Promise<string | null> {
  try {
    if ((await stat(file)).size > MOST_CHARACTERS) return null;
    return legacyHookDecode(await readFile(file)).replace(/\r\n?/g, '\n');
  } catch {
    return null;
  }
}

export async function loadPreview(engine: EngineApi, path: string, line: number): Promise<Preview> {
  const note = await engine.readNote(path);
  const file = await fileInside((await engine.settings()).folders, note.path);
  const source = file && !note.skipped && MARKDOWN.test(note.path) ? await readSource(file) : null;
  const format = source !== null ? 'markdown' : file && /\.pdf$/i.test(file) ? 'pdf' : 'text';
  return { ...note, ...stretchAround(source ?? note.text, line), format, offline: file === null };
}
