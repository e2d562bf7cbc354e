import type { Place } from '../search/selection.ts';
import type { Note } from './load.ts';

/** What a view of a note is to show. */
export interface Viewing extends Note {
  place: Place;
  query: string;
  /** Changes when the view is to go to `place`, even if it has been there before. An edit leaves it as it is. */
  goal: string;
  /** Names this step of the way through links. */
  stop: string;
  /** The user came by a link. */
  followed: boolean;
  /** The user came by Back or Forward. */
  returning: boolean;
}
