import { dirname, extname, resolve, sep } from 'node:path';
import { foldText } from '../../text/fold.ts';
import type { IndexView } from '../view.ts';

const key = (path: string): string => foldText(path.replaceAll(sep, '/'));

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Tries the target as a relative path, as the end of a path, and as a title or alias. The nearest note wins. */
export function resolveLink(view: IndexView, from: string, target: string): string | null {
  const name = target.replace(/[#|].*$/s, '').trim();
  const { ids } = view.catalog;
  const { paths } = view.catalog.facts;
  if (name === '') return ids.some((id) => paths[id] === from) ? from : null;
  const relative = key(resolve(dirname(from), name));
  const ending = `/${key(name).replace(/^\/+/, '')}`;
  const spellings = (id: number): string[] => {
    const path = key(paths[id]);
    return [path, path.slice(0, path.length - extname(path).length)];
  };
  const tests: ((id: number) => boolean)[] = [
    (id) => spellings(id).includes(relative),
    (id) => spellings(id).some((path) => path.endsWith(ending)),
    // Logseq writes the page a/b to the file a___b.
    (id) =>
      view.labels
        .names()
        .get(id)!
        .some((other) => `/${key(other).replaceAll('___', '/')}` === ending),
  ];
  for (const test of tests) {
    const [nearest] = ids
      .filter(test)
      .map((id) => paths[id])
      .sort(
        (a, b) => sharedLength(b, from) - sharedLength(a, from) || a.length - b.length || (a < b ? -1 : 1),
      );
    if (nearest) return nearest;
  }
  return null;
}
