import { stat } from 'node:fs/promises';
import type { EngineApi } from '../contract/engine-api.ts';
import type { NoteAddress, NoteView } from '../contract/note.ts';
import type { Preview, PreviewFormat } from '../contract/reading.ts';
import { decodeBytes } from '../text/decode.ts';
import { countLineEnds } from '../text/lines.ts';
import { PICTURE_TYPES } from './images.ts';
import { isInCloud, noteBytes } from './local-files.ts';
import { fileInside } from './note-files.ts';

/** A note of up to `whole` characters is laid out at once. Of a longer one, `around` the match are. */
export interface Length {
  whole: number;
  around: number;
  /** Finding a part means reading its file from the start, which in a larger file is not waited for. */
  containerBytes: number;
  extent: Preview['extent'];
}

export const GLANCE: Length = { whole: 100_000, around: 16_000, containerBytes: 16e6, extent: 'glance' };
/** About four thousand printed pages. */
export const FULL: Length = { whole: 8_000_000, around: 2_000_000, containerBytes: Infinity, extent: 'most' };

/** A larger file is shown as its indexed text. */
const MOST_FILE_BYTES = 32 * 1024 * 1024;

/** How each format is read: its `markup` stands in for the indexed text, its `text` or `bytes` go with it. */
const FORMATS: [types: string, format: PreviewFormat, reads?: 'markup' | 'text' | 'bytes'][] = [
  ['md markdown mdown mkd mdx qmd rmd', 'markdown', 'markup'],
  ['org org_archive', 'org', 'markup'],
  ['rst rest', 'rst', 'markup'],
  ['docx docm', 'word', 'bytes'],
  ['xlsx xlsm xls ods', 'sheets', 'bytes'],
  ['csv tsv', 'sheets', 'text'],
  ['pptx pptm ppsx ppt pps odp', 'slides'],
  ['ipynb', 'notebook', 'text'],
  ['eml', 'mail', 'bytes'],
  ['msg emlx', 'mail'],
  ['html htm xhtml enex', 'html', 'text'],
  ['pdf', 'pdf'],
  [PICTURE_TYPES.join(' '), 'picture'],
];

type Stretch = Pick<Preview, 'text' | 'firstLine' | 'lastLine' | 'extent'>;

/** The start of a line near `from` that is not inside a block of code, and if possible follows a blank line. */
function cleanStart(text: string, from: number, limit: number): number {
  if (from <= 0) return 0;
  const paragraph = text.slice(from, limit).search(/(?<=\n\n)\S/);
  const start = paragraph >= 0 ? from + paragraph : Math.min(text.indexOf('\n', from) + 1 || limit, limit);
  const fences = [...text.slice(0, start).matchAll(/\n(?:```|~~~)/g)];
  const open = fences.length % 2 === 1 ? fences.at(-1)!.index + 1 : -Infinity;
  return start - open < limit - from ? open : start;
}

function stretchAround(text: string, line: number, { whole, around, extent }: Length): Stretch {
  if (text.length <= whole) return { text, firstLine: 1, lastLine: Infinity, extent: 'whole' };
  let wanted = 0;
  for (let at = 1, next; at < line && (next = text.indexOf('\n', wanted) + 1) > 0; at++) wanted = next;
  const start = cleanStart(text, wanted - around / 2, wanted);
  const stretch = text.slice(start, Math.max(wanted + around / 2, start + around));
  const firstLine = countLineEnds(text, 0, start) + 1;
  return { text: stretch, firstLine, lastLine: firstLine + countLineEnds(stretch), extent };
}

async function decode(bytes: Uint8Array, format: PreviewFormat): Promise<string> {
  const decoder = format === 'html' ? (await import('../text/decode-html.ts')).decodeHtml : decodeBytes;
  return (await decoder(bytes)).replace(/\r\n?/g, '\n');
}

async function whyUnreachable(engine: EngineApi, { path }: NoteView): Promise<Preview['unreachable']> {
  const file = await fileInside((await engine.settings()).folders, path);
  return file === null ? 'offline' : (await isInCloud(file)) ? 'in-cloud' : null;
}

export async function loadPreview(
  engine: EngineApi,
  { path, part }: NoteAddress,
  line: number,
  length: Length,
): Promise<Preview> {
  const note = await engine.readNote(path, part);
  const unreachable = await whyUnreachable(engine, note);
  const [, format = 'text', reads] = FORMATS.find(([types]) => types.split(' ').includes(note.type)) ?? [];
  function shown(text: string, as: PreviewFormat): Preview {
    const stretch = stretchAround(text, line, length);
    // A long note has thousands, and each is copied three times on its way to the page.
    const headings = note.headings.filter(
      (at) => at.line >= stretch.firstLine && at.line <= stretch.lastLine,
    );
    return { ...note, ...stretch, headings, unreachable, format: as, source: null };
  }
  const indexed = (as: PreviewFormat) => shown(note.text, as);

  if (!reads) return indexed(unreachable && (format === 'pdf' || format === 'picture') ? 'text' : format);
  const fallback = format === 'mail' ? format : 'text';
  // What was left unread on purpose, such as an export of passwords, is not shown either.
  if (unreachable || note.nameOnly || note.skipped) return indexed(fallback);
  if (reads !== 'markup' && note.text.length > Math.min(length.whole, FULL.around)) return indexed(fallback);
  if (part !== null && (await stat(note.path)).size > length.containerBytes) {
    return { ...indexed(fallback), extent: length.extent };
  }
  const bytes = await noteBytes(engine, note, MOST_FILE_BYTES).catch(() => null);
  if (!bytes) return indexed(fallback);
  if (reads === 'markup') return shown(await decode(bytes, format), format);
  return { ...indexed(format), source: reads === 'text' ? await decode(bytes, format) : bytes };
}
