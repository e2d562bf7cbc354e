import type { Range } from '../../src-main/contract/response.ts';

export interface Piece {
  text: string;
  /** Which of the ranges covers it. */
  match: number | null;
}

/** Cuts `text` at the ends of sorted ranges. The ranges may belong to a longer text, where it starts at `offset`. */
export function splitByRanges(text: string, ranges: Range[], offset = 0): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (const [match, range] of ranges.entries()) {
    const start = Math.max(range[0] - offset, done);
    const end = Math.min(range[1] - offset, text.length);
    if (start >= text.length) break;
    if (end <= start) continue;
    if (start > done) pieces.push({ text: text.slice(done, start), match: null });
    pieces.push({ text: text.slice(start, end), match });
    done = end;
  }
  if (done < text.length) pieces.push({ text: text.slice(done), match: null });
  return pieces;
}
