import { distance } from 'fastest-levenshtein';
import type { Facet } from '../contract/finding-api.ts';
import { foldText } from '../text/fold.ts';

const MOST_FACETS = 50;
/** A value is near if this share of its letters, at most, has to change. */
const MOST_CHANGE = 0.4;

const byUse = (a: Facet, b: Facet): number => b.notes - a.notes || (a.value < b.value ? -1 : 1);

/** The values that contain the text, the most used first. One that is the text is never cut off. */
export function facetsWith(values: readonly Facet[], text: string): Facet[] {
  const wanted = foldText(text);
  const found = values
    .filter(({ value, notes }) => notes > 0 && foldText(value).includes(wanted))
    .sort(byUse);
  return found.filter(({ value }, place) => place < MOST_FACETS || foldText(value) === wanted);
}

/** The value that was most likely meant: one that starts so, else is spelt much the same, else contains it. */
export function nearestValue(values: readonly Facet[], typed: string): string | null {
  const wanted = foldText(typed);
  const distanceTo = (value: string): number => {
    if (value.startsWith(wanted)) return 0.5;
    const most = Math.max(value.length, wanted.length) * MOST_CHANGE;
    if (Math.abs(value.length - wanted.length) <= most) {
      const isShuffled = [...value].sort().join('') === [...wanted].sort().join('');
      const edits = distance(value, wanted) - Number(isShuffled);
      if (edits <= most) return edits;
    }
    return value.includes(wanted) ? wanted.length : Infinity;
  };
  const [nearest] = values
    .filter(({ notes }) => notes > 0)
    // A nested tag or a folder is also known by its last names.
    .flatMap((facet) =>
      facet.value
        .split('/')
        .map((_, depth, names) => ({ ...facet, tail: names.slice(depth).join('/'), depth })),
    )
    .map((facet) => ({ ...facet, distance: distanceTo(foldText(facet.tail)) }))
    .filter((facet) => facet.distance < Infinity)
    .sort(
      (a, b) => a.distance - b.distance || b.notes - a.notes || a.tail.length - b.tail.length || byUse(a, b),
    );
  return nearest?.value ?? null;
}
