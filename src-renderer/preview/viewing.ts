import type { Place } from '../search/selection.ts';
import type { Note } from './load.ts';

/** What a view of a note is to show. */
export interface Viewing extends Note {
  place: Place;
  query: string;
  /** Changes when the view is to go to `place`, even if it has been there before. */
  goal: string;
}
