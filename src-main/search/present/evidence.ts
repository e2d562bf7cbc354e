import type { Excerpt } from '../../contract/answer.ts';
import type { Property } from '../../contract/note.ts';
import type { HitRef } from '../../contract/response.ts';
import { noteById } from '../../store/note-reads.ts';
import { titleOf } from '../../store/records.ts';
import { countLineEnds } from '../../text/lines.ts';
import { isConflictCopy } from '../rank/conflict-copies.ts';
import { NO_VECTOR } from '../rank/meaning-scores.ts';
import { findSpots, type HydrationInput } from './hydrate.ts';
import { pageOfLine } from './snippets.ts';

/** A passage of a source, with what Ask needs to place its sentences. */
export interface Evidence extends Excerpt {
  /** The note's title and the passage's heading. */
  context: string;
  /** Those that may be in the passage. */
  headings: string[];
  /** Of the source's best passage; null without a vector. */
  noteCosine: number | null;
  pageStarts: number[];
  title: string;
  /** ISO 8601. */
  date: string;
  type: string;
  properties: Property[];
  conflictCopy: boolean;
}

/** The best passages of each source, whole. */
export function gatherEvidence(input: HydrationInput, sources: readonly HitRef[], most: number): Evidence[] {
  return sources.flatMap(({ id, path, part }, i) => {
    const note = noteById(input.db, id)!;
    const { pageStarts, type, properties } = note;
    const title = titleOf(note);
    const cosine = input.meaning?.cosineOf(id) ?? NO_VECTOR;
    return findSpots(input, id, most).map(({ block, passage, text }) => {
      const line = block.line + countLineEnds(block.text, 0, passage.start);
      return {
        source: i + 1,
        path,
        part,
        line,
        page: pageOfLine(pageStarts, line),
        text,
        context: `${title}\n${passage.heading}`,
        headings: block.headings,
        noteCosine: cosine === NO_VECTOR ? null : cosine,
        pageStarts,
        title,
        date: new Date(note.date).toISOString(),
        type,
        properties,
        conflictCopy: isConflictCopy(path),
      };
    });
  });
}
