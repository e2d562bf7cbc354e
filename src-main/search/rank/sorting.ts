import { DowserError } from '../../contract/errors.ts';
import type { Sort } from '../../contract/request.ts';
import type { IndexView } from '../view.ts';

/** By note id: a number to order the notes by, the lowest first. Of a list, the value that comes first counts. */
export function sortKeys({ catalog, properties }: IndexView, { by, descending }: Sort): Float64Array {
  if (by.toLowerCase() === 'date') return catalog.facts.dates.map((date) => (descending ? -date : date));
  const groups = properties.groupsInOrder(by);
  if (groups.length === 0) {
    throw new DowserError(
      'invalid-request',
      `sort.by must be date or the key of a property, and no note has "${by}"`,
    );
  }
  const keys = new Float64Array(catalog.size).fill(Infinity);
  (descending ? groups.toReversed() : groups).forEach((notes, place) => {
    for (const note of notes) keys[note] = Math.min(keys[note], place);
  });
  return keys;
}
