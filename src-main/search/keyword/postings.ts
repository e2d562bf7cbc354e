// Arithmetic on the lists of blocks that hold a term.

import type { Workspace } from '../../runtime/arrays.ts';
import type { Postings } from '../../store/keywords.ts';

export interface Weighted {
  postings: Postings;
  weight: number;
}

/** FTS5's own inverse document frequency, which is all but 0 for a term in half of the rows. */
export function fts5Idf(rows: number, matching: number): number {
  return Math.max(1e-6, Math.log((rows - matching + 0.5) / (matching + 0.5)));
}

/** FTS5's, but with a floor, so that words still count in a handful of notes. */
export function idf(rows: number, matching: number): number {
  const found = Math.min(rows, matching);
  return Math.max(fts5Idf(rows, found), 0.25 * Math.log(1 + (rows - found + 0.5) / (found + 0.5)));
}

export function add(scores: Float64Array, postings: Postings, weight: number): void {
  const { blocks, scores: values } = postings;
  for (let i = 0; i < blocks.length; i++) scores[blocks[i]] += weight * values[i];
}

export function addBestOf(scores: Float64Array, options: readonly Weighted[], workspace: Workspace): void {
  if (options.length === 1) return add(scores, options[0].postings, options[0].weight);
  // All zero between calls, as the second loop below leaves it.
  const best = workspace.take('clause best', Float64Array, scores.length);
  for (const { postings, weight } of options) {
    const { blocks, scores: values } = postings;
    for (let i = 0; i < blocks.length; i++) best[blocks[i]] = Math.max(best[blocks[i]], weight * values[i]);
  }
  for (const { postings } of options) {
    for (const block of postings.blocks) {
      scores[block] += best[block];
      best[block] = 0;
    }
  }
}

/** How many blocks are in any of the lists. */
export function countBlocks(lists: Postings[], workspace: Workspace, limit: number): number {
  if (lists.length <= 1) return lists[0]?.blocks.length ?? 0;
  // All zero between calls.
  const seen = workspace.take('clause blocks', Uint8Array, limit);
  let count = 0;
  for (const { blocks } of lists) {
    for (const block of blocks) {
      count += Number(seen[block] === 0);
      seen[block] = 1;
    }
  }
  for (const { blocks } of lists) for (const block of blocks) seen[block] = 0;
  return count;
}

/** Where in the list the blocks are that are marked. */
export function placesAmong(blocks: Int32Array, marks: Uint8Array): number[] {
  const places: number[] = [];
  for (let i = 0; i < blocks.length; i++) if (marks[blocks[i]] === 1) places.push(i);
  return places;
}

export function pick({ blocks, scores, matching }: Postings, places: readonly number[]): Postings {
  const picked = { blocks: new Int32Array(places.length), scores: new Float32Array(places.length), matching };
  for (let i = 0; i < places.length; i++) {
    picked.blocks[i] = blocks[places[i]];
    picked.scores[i] = scores[places[i]];
  }
  return picked;
}

export function onlyWhere(postings: Postings, passes: (block: number) => boolean): Postings {
  const { blocks } = postings;
  const places: number[] = [];
  for (let i = 0; i < blocks.length; i++) if (passes(blocks[i])) places.push(i);
  return pick(postings, places);
}

export function holds({ blocks }: Postings, block: number): boolean {
  let low = 0;
  for (let high = blocks.length; low < high;) {
    const middle = (low + high) >> 1;
    if (blocks[middle] < block) low = middle + 1;
    else high = middle;
  }
  return blocks[low] === block;
}
