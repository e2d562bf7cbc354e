import type { PassageMatch, Range, Snippet } from '../../contract/response.ts';
import type { Block } from '../../store/records.ts';
import { isLowSurrogate } from '../../text/characters.ts';
import { countLineEnds } from '../../text/lines.ts';
import { type Match, type Matcher, rangesOf } from '../../text/matcher.ts';
import type { Passage } from '../../text/passages.ts';

export const SNIPPET_CHARACTERS = 240;
const LEAD_CHARACTERS = 70;
/** Matches this close together are shown, and counted, together. */
const WINDOW_CHARACTERS = SNIPPET_CHARACTERS - LEAD_CHARACTERS - 20;
/** Room for "of the" between two words that are still in a row. */
const GAP_IN_ROW = ' of the '.length;
const SENTENCE_END = /[.!?]["'”’)]*\s+(?![a-z])|[。！？]\s*|\n\s*\n\s*|\n(?![a-z])\s*/g;
/** "Ask Dr." or a list's number goes with what follows it. */
const SHORTEST_SENTENCE = 12;

/** How to find the query's words in a text, and how telling each is. */
export interface Sought {
  matcher: Matcher;
  clauseWeights: readonly number[];
}

/** The stretch of a text that holds the most of the query; its start if it holds none. */
export interface Stretch {
  /** The whole text. The offsets below are into it. */
  text: string;
  matches: Match[];
  /** Where its first match starts, and where the most telling one does. */
  start: number;
  focus: number;
  /** The weight of the distinct query words in it. */
  weight: number;
  /** How many of them stand apart from the one before them in the query. */
  breaks: number;
  /** From its first word to its last. */
  length: number;
}

/** A stretch of a passage. */
export interface Spot extends Stretch {
  block: Block;
  passage: Passage;
}

const SAME_WEIGHT = 1e-9;

/** The better first: more of the query, then words in a row, then words close together. */
export function byMerit(a: Stretch, b: Stretch): number {
  if (Math.abs(a.weight - b.weight) > SAME_WEIGHT) return b.weight - a.weight;
  return a.breaks - b.breaks || a.length - b.length;
}

/** Matches before the offset `after` are marked, and count for nothing. */
export function bestStretch(text: string, { matcher, clauseWeights }: Sought, after = 0): Stretch {
  const matches = matcher.find(text);
  let best: Stretch = { text, matches, start: 0, focus: 0, weight: 0, breaks: 0, length: 0 };
  for (let first = 0; first < matches.length; first++) {
    const { start } = matches[first];
    if (start < after) continue;
    const stretch: Stretch = { text, matches, start, focus: start, weight: 0, breaks: 0, length: 0 };
    const clauses: number[] = [];
    let heaviest = 0;
    for (let i = first; i < matches.length && matches[i].start < start + WINDOW_CHARACTERS; i++) {
      const { clause, start: from, end } = matches[i];
      if (clauses.includes(clause)) continue;
      const before = i > first ? matches[i - 1] : null;
      const isApart =
        before &&
        from >= before.end &&
        (from - before.end > GAP_IN_ROW ||
          clause < before.clause ||
          /[.!?\n]/.test(text.slice(before.end, from)));
      clauses.push(clause);
      stretch.weight += clauseWeights[clause];
      stretch.breaks += Number(isApart);
      stretch.length = end - start;
      if (clauseWeights[clause] > heaviest) [heaviest, stretch.focus] = [clauseWeights[clause], from];
    }
    if (byMerit(stretch, best) < 0) best = stretch;
  }
  return best;
}

/** A hit shows its title anyway, so a line that repeats it says nothing of why the note matched. */
export function bestSpot(block: Block, passage: Passage, sought: Sought, title?: string): Spot {
  const text = block.text.slice(passage.start, passage.end);
  const after = title && (text === title || text.startsWith(`${title}\n`)) ? title.length : 0;
  return { ...bestStretch(text, sought, after), block, passage };
}

export function sentencesOf(text: string): Range[] {
  const sentences: Range[] = [];
  let start = 0;
  for (const { 0: gap, index } of text.matchAll(SENTENCE_END)) {
    const end = index + gap.length;
    if (end - start < SHORTEST_SENTENCE && !/[。！？]/.test(gap)) continue;
    sentences.push([start, end]);
    start = end;
  }
  return start < text.length ? [...sentences, [start, text.length]] : sentences;
}

/** The start of the paragraph or sentence, if that is near; else of a word a little before. */
function snippetStart({ text, start }: Stretch): number {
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

export function snippetOf(stretch: Stretch, from = snippetStart(stretch)): Snippet {
  const text = stretch.text.slice(from, snippetEnd(stretch.text, from)).trimEnd();
  return { text, ranges: rangesOf(stretch.matches, from, from + text.length) };
}

export function pageOfLine(pageStarts: readonly number[], line: number): number | null {
  return pageStarts.length > 0 ? Math.max(1, pageStarts.findLastIndex((start) => start <= line) + 1) : null;
}

/** With `from`, the snippet starts at that offset into the passage. */
export function describeSpot(spot: Spot, pageStarts: readonly number[], from?: number): PassageMatch {
  const { block, passage } = spot;
  const line = block.line + countLineEnds(block.text, 0, passage.start + (from ?? spot.focus));
  return {
    line,
    page: pageOfLine(pageStarts, line),
    heading: passage.heading || null,
    snippet: snippetOf(spot, from),
    property: null,
  };
}
