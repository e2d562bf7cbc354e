import { sep } from 'node:path';
import type { NoteAddress } from '../contract/note.ts';
import { IMPORTANCE, importanceValue, type Settings } from '../contract/settings.ts';

/** What a mark is kept under. A file is a folder to its parts, so they share its mark and move with it. */
export function markKey({ path, part }: NoteAddress): string {
  return part === null ? path : path + sep + part.replaceAll('/', sep);
}

export type ImportanceOf = (key: string, fromContent: number | null) => number;

/** A note's own mark comes first, then its front matter, then the mark of the nearest folder above it. */
export function importanceRule(marks: Settings['marks']): ImportanceOf {
  const byPath = new Map(Object.entries(marks).map(([path, mark]) => [path, importanceValue(mark)]));
  const ofFolder = (path: string): number | undefined => {
    if (byPath.size === 0) return undefined;
    for (let end = path.lastIndexOf(sep); end > 0; end = path.lastIndexOf(sep, end - 1)) {
      const mark = byPath.get(path.slice(0, end));
      if (mark !== undefined) return mark;
    }
    return undefined;
  };
  return (path, fromContent) => byPath.get(path) ?? fromContent ?? ofFolder(path) ?? IMPORTANCE.standard;
}
