import { sep } from 'node:path';
import { IMPORTANCE, importanceValue, type Settings } from '../contract/settings.ts';
import { isWithin } from '../runtime/paths.ts';

export type ImportanceOf = (path: string, fromContent: number | null) => number;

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

export function hasMarkOnOrAbove(marks: Settings['marks'], path: string): boolean {
  return Object.keys(marks).some((marked) => isWithin(marked, path));
}
