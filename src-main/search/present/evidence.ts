import { sep } from 'node:path';
import type { NoteAddress, Property } from '../../contract/note.ts';
import type { HitRef } from '../../contract/response.ts';
import { loadBlocks, noteById } from '../../store/note-reads.ts';
import { type Block, fileTitle, titleOf } from '../../store/records.ts';
import type { Passage } from '../../text/passages.ts';
import { isConflictCopy } from '../rank/conflict-copies.ts';
import { findSpots, type SpotInput } from './spots.ts';

/** A passage, with the text around it. */
export interface EvidencePassage extends Passage {
  block: Pick<Block, 'line' | 'text' | 'headings'>;
}

/** What Ask and a careful search read of a hit. */
export interface Evidence extends NoteAddress {
  /** The hit's place, from 1. */
  source: number;
  title: string;
  /** What else it goes by: its aliases and tags, its file and the nearest folders. */
  labels: string[];
  /** ISO 8601. */
  date: string;
  type: string;
  properties: Property[];
  conflictCopy: boolean;
  pageStarts: number[];
  /** The start of its text; all of it, for any but a very long note. */
  opening: string;
  /** The best first. */
  passages: EvidencePassage[];
}

export function gatherEvidence(input: SpotInput, sources: readonly HitRef[], most: number): Evidence[] {
  return sources.map(({ id, path, part }, i) => {
    const note = noteById(input.db, id)!;
    const { pageStarts, type, properties, aliases, tags, trail } = note;
    return {
      source: i + 1,
      path,
      part,
      title: titleOf(note),
      labels: [...aliases, ...tags, ...trail, ...path.split(sep).slice(-3, -1), fileTitle(path)],
      date: new Date(note.date).toISOString(),
      type,
      properties,
      conflictCopy: isConflictCopy(path),
      pageStarts,
      opening: loadBlocks(input.db, note, 1)[0]?.text ?? '',
      passages: findSpots(input, id, most)
        .filter(({ block, passage }) => block.passages.includes(passage))
        .map(({ block, passage }) => ({ ...passage, block })),
    };
  });
}
