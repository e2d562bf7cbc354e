import { isLowSurrogate, kindAt, MARK } from './characters.ts';

/** A stretch of a note that gets one vector. */
export interface Passage {
  start: number;
  end: number;
  /** The nearest heading at or above its start. */
  heading: string;
}

/**
 * Passages are cut before any model is at hand, so tokens are estimated, on the high side. With its
 * title and heading a passage stays under 256, the smallest limit of any model.
 */
const PASSAGE_TOKENS = 200;
const CONTEXT_TOKENS = 24;
/** A section shorter than this says too little alone, and runs on into the next. */
const SHORTEST_SECTION = 80;
const LONGEST_PASSAGE = 4000;

const NEWLINE = 10;
const SENTENCE_ENDS = new Set([...'.!?。！？؟।'].map((mark) => mark.charCodeAt(0)));

/** Tokens that the character adds, given how many letters of its word came before it. */
function tokenCost(code: number, lettersBefore: number): number {
  if (code <= 32) return 0;
  if (isAsciiLetter(code)) return lettersBefore === 0 ? 1 : lettersBefore < 5 ? 0 : 0.3;
  if (code >= 48 && code <= 57) return 0.8;
  return code >= 0xac00 && code <= 0xd7a3 ? 3 : 1;
}

function isAsciiLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

/** The offset at which the text from `start` has used up the tokens, or `end`. */
function reach(text: string, start: number, end: number, tokens: number): number {
  let letters = 0;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    tokens -= tokenCost(code, letters);
    if (tokens < 0) return i;
    letters = isAsciiLetter(code) ? letters + 1 : 0;
  }
  return end;
}

/** How good a place the offset is for a cut: paragraph, sentence, line, word, or 0 for none. */
function cutRank(text: string, offset: number): number {
  const code = text.charCodeAt(offset);
  const before = text.charCodeAt(offset - 1);
  if (code > 32) return before > 0x3000 && SENTENCE_ENDS.has(before) ? 3 : 0;
  if (before <= 32) return 0;
  if (code === NEWLINE && text.charCodeAt(offset + 1) === NEWLINE) return 5;
  if (SENTENCE_ENDS.has(before)) return code === NEWLINE ? 4 : 3;
  return code === NEWLINE ? 2 : 1;
}

function localHash(text: string, offset: number): number {
  let hash = 0;
  for (let i = Math.max(0, offset - 16); i < offset; i++)
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x9e3779b1);
  return hash >>> 8;
}

/**
 * The best cut in the later part of a stretch. Among equals the nearby text decides, not the position,
 * so after an edit the cuts soon fall where they fell before and later passages keep their vectors.
 */
function bestCut(text: string, start: number, limit: number): number {
  let best = limit;
  let bestRank = 0;
  for (let i = limit; i > start + (limit - start) * 0.45; i--) {
    const rank = cutRank(text, i);
    if (rank > bestRank || (rank === bestRank && rank > 1 && localHash(text, i) > localHash(text, best))) {
      best = i;
      bestRank = rank;
    }
  }
  if (bestRank > 0) return best;
  while (best > start + 1 && (isLowSurrogate(text.charCodeAt(best)) || kindAt(text, best) === MARK)) best--;
  return best;
}

function shorten(text: string): string {
  return text.slice(0, reach(text, 0, Math.min(text.length, 200), CONTEXT_TOKENS)).toWellFormed();
}

/** Cuts a note at its headings, given by their offsets in order, and then at paragraphs and sentences. */
export function cutPassages(text: string, headingStarts: readonly number[]): Passage[] {
  const passages: Passage[] = [];
  let heading = '';
  let upcoming = 0;
  for (let start = 0; ;) {
    while (start < text.length && text.charCodeAt(start) <= 32) start++;
    if (start >= text.length) return passages;
    for (; upcoming < headingStarts.length && headingStarts[upcoming] <= start; upcoming++) {
      heading = shorten(lineAt(text, headingStarts[upcoming]));
    }
    let next = upcoming;
    while (next < headingStarts.length && headingStarts[next] < start + SHORTEST_SECTION) next++;
    const sectionEnd = headingStarts[next] ?? text.length;
    const limit = reach(text, start, Math.min(sectionEnd, start + LONGEST_PASSAGE), PASSAGE_TOKENS);
    const cut = limit === sectionEnd ? limit : bestCut(text, start, limit);
    let end = cut;
    while (text.charCodeAt(end - 1) <= 32) end--;
    passages.push({ start, end, heading });
    start = cut;
  }
}

export function lineAt(text: string, start: number): string {
  const end = text.indexOf('\n', start);
  return text.slice(start, end < 0 ? undefined : end).trim();
}

/**
 * What the model reads: the passage under its note's title and its heading, neither said twice.
 * The file's name is no part of it, so a renamed or copied note keeps its vectors.
 */
export function modelInput(title: string | null, text: string, { start, end, heading }: Passage): string {
  const body = text.slice(start, end);
  const context = new Set([shorten(title ?? ''), heading]);
  return [...[...context].filter((line) => !body.startsWith(line)), body].join('\n');
}

export function countNewlines(text: string, from: number, to: number): number {
  let count = 0;
  for (let i = text.indexOf('\n', from); i >= 0 && i < to; i = text.indexOf('\n', i + 1)) count++;
  return count;
}
