import type { Preview } from '../../src-main/contract/desktop.ts';
import type { Place } from '../search/selection.ts';
import { api } from '../shared/api.ts';
import type { LaidOut } from './document/sections.ts';
import { layOut } from './document/worker-client.ts';

export interface Note {
  preview: Preview;
  /** Also for a PDF, whose text is shown if its pages cannot be drawn. */
  document: LaidOut;
}

let last: { note: Note; revision: number } | undefined;

function holds({ preview, document }: Note, { path, line }: Place): boolean {
  if (preview.path !== path) return false;
  return !preview.partial || (line >= preview.firstLine && line <= document.lastLine);
}

/** Reads a note and lays it out. What has not changed keeps its identity, and so its place on the screen. */
export async function loadNote(place: Place, revision: number): Promise<Note> {
  if (last?.revision === revision && holds(last.note, place)) return last.note;
  const preview = await api.preview(place.path, place.line);
  const before = last?.note;
  const same = (['path', 'text', 'format', 'title'] as const).every(
    (key) => before?.preview[key] === preview[key],
  );
  const note = { preview, document: same ? before!.document : await layOut(preview) };
  last = { note, revision };
  return note;
}
