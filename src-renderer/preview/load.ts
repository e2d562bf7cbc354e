import type { Preview } from '../../src-main/contract/reading.ts';
import type { Place } from '../search/selection.ts';
import { api } from '../shared/api.ts';
import { sameNote } from '../shared/notes.ts';
import type { NoteLayout } from './layout/lay-out.ts';
import { LayoutWorker } from './layout/worker-client.ts';

export interface Note {
  preview: Preview;
  /** Also for a PDF, whose text gives its outline, and is shown if its pages cannot be drawn. */
  document: NoteLayout;
  /** Changes when the file does, as far as the index can tell. */
  edition: object;
}

const worker = new LayoutWorker();
let last: { note: Note; revision: number } | undefined;

function holds({ preview }: Note, place: Place): boolean {
  if (!sameNote(preview, place) || (place.anchor && preview.extent === 'glance')) return false;
  return place.line >= preview.firstLine && place.line <= preview.lastLine;
}

const contentOf = ({ path, part, format, title, text, properties, source }: Preview) => [
  path,
  part,
  format,
  title,
  text,
  JSON.stringify(properties),
  source?.length,
];

/** Reads a note and lays it out. What has not changed keeps its identity, and so its place on the screen. */
export async function loadNote(place: Place, revision: number): Promise<Note> {
  if (last?.revision === revision && holds(last.note, place)) return last.note;
  const before = last && sameNote(last.note.preview, place) ? last.note : undefined;
  // A heading may be anywhere in the note, and so may someone who is reading it already.
  const inFull = place.anchor || (before && before.preview.extent !== 'glance');
  const preview = await (inFull
    ? api.fullPreview(place, place.line)
    : api.preview(place.path, place.line, place.part));
  const known = before ? contentOf(before.preview) : [];
  const same = contentOf(preview).every((value, at) => value === known[at]) && !before!.document.embeds;
  const note = same
    ? { ...before!, preview }
    : { preview, document: await worker.layOut(preview), edition: {} };
  last = { note, revision };
  return note;
}

/** Lays out the rest of a long note on a thread of its own, so that the next `loadNote` gives all of it. */
export async function completeNote(glance: Note, place: Place, signal: AbortSignal): Promise<void> {
  const preview = await api.fullPreview(place, place.line);
  signal.throwIfAborted();
  const own = new LayoutWorker();
  signal.addEventListener('abort', () => own.stop());
  const document = await own.layOut(preview).finally(() => own.stop());
  if (last?.note.document === glance.document) last.note = { preview, document, edition: glance.edition };
}
