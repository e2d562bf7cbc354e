import type { NoteAddress } from '../../src-main/contract/note.ts';

/** One string for each note, for React's keys and for lists. No path holds a NUL. */
export function noteKey({ path, part }: NoteAddress): string {
  return part === null ? path : `${path}\0${part}`;
}

export function sameNote(a: NoteAddress | null | undefined, b: NoteAddress | null | undefined): boolean {
  return !!a && !!b && a.path === b.path && a.part === b.part;
}
