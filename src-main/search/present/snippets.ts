import type { PassageMatch } from '../../contract/response.ts';
import type { Block } from '../../store/records.ts';
import { isLowSurrogate } from '../../text/characters.ts';
import { countLineEnds } from '../../text/lines.ts';
import { type Match, type Matcher, rangesOf } from '../../text/matcher.ts';
import type { Passage } from '../../text/passages.ts';

const SNIPPET_CHARACTERS = 240;
const LEAD_CHARACTERS = 70;
/** Matches this close together are shown, and counted, together. */
const WINDOW_CHARACTERS = SNIPPET_CHARACTERS - LEAD_CHARACTERS - 20;

/** A place in a block that is worth showing. */
export interface Spot {
  block: Block;
  passage: Passage;
  /** The passage's text. The offsets below are into it. */
  text: string;
  matches: Match[];
  /** Where its first match starts, and where the most telling one does. */
  start: number;
  focus: number;
  /** The weight of the distinct query words at the spot. */
  weight: number;
}

/** The stretch of the passage that holds the most of the query; its start if it holds none. */
export function bestSpot(
  block: Block,
  passage: Passage,
  matcher: Matcher,
  clauseWeights: readonly number[],
): Spot {
  const text = block.text.slice(passage.start, passage.end);
  const matches = matcher.find(text);
  const spot: Spot = { block, passage, text, matches, start: 0, focus: 0, weight: 0 };
  for (let first = 0; first < matches.length; first++) {
    const { start } = matches[first];
    const end = start + WINDOW_CHARACTERS;
    const clauses: number[] = [];
    let weight = 0;
    let focus = matches[first];
    for (let i = first; i < matches.length && matches[i].start < end; i++) {
      const { clause } = matches[i];
      if (clauses.includes(clause)) continue;
      clauses.push(clause);
      weight += clauseWeights[clause];
      if (clauseWeights[clause] > clauseWeights[focus.clause]) focus = matches[i];
    }
    // Of two spots with the same words, the one where they stand closer wins.
    weight -= (focus.start - start) * 1e-6;
    if (weight <= spot.weight) continue;
    spot.start = start;
    spot.focus = focus.start;
    spot.weight = weight;
  }
  return spot;
}

/** The start of the paragraph or sentence, if that is near; else of a word a little before. */
function snippetStart({ text, start }: Spot): number {
  if (text.length <= SNIPPET_CHARACTERS || start <= LEAD_CHARACTERS) return 0;
  const earliest = start - LEAD_CHARACTERS;
  const lead = text.slice(earliest, start);
  const opening = /^.*(\n\n|[.!?。]\s|。)\s*/s.exec(lead);
  if (opening) return earliest + opening[0].length;
  const from = earliest + (/^\S*\s+/.exec(lead)?.[0].length ?? 0);
  return isLowSurrogate(text.charCodeAt(from)) ? from + 1 : from;
}

function snippetEnd(text: string, from: number): number {
  const limit = from + SNIPPET_CHARACTERS;
  if (limit >= text.length) return text.length;
  for (let end = limit; end > limit - 20; end--) if (text.charCodeAt(end) <= 32) return end;
  return isLowSurrogate(text.charCodeAt(limit)) ? limit - 1 : limit;
}

export function pageOfLine(pageStarts: readonly number[], line: number): number | null {
  return pageStarts.length > 0 ? Math.max(1, pageStarts.findLastIndex((start) => start <= line) + 1) : null;
}

export function describeSpot(spot: Spot, pageStarts: readonly number[]): PassageMatch {
  const { text, block, passage } = spot;
  const from = snippetStart(spot);
  const shown = text.slice(from, snippetEnd(text, from)).trimEnd();
  const line = block.line + countLineEnds(block.text, 0, passage.start + spot.focus);
  return {
    line,
    page: pageOfLine(pageStarts, line),
    heading: passage.heading || null,
    snippet: { text: shown, ranges: rangesOf(spot.matches, from, from + shown.length) },
    property: null,
  };
}
