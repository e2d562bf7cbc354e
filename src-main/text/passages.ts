import { codeReader, isLowSurrogate, kindAt, MARK } from './characters.ts';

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

const codesOfNote = codeReader();
const codesOfTitle = codeReader();

/** In tenths of a token: what an ASCII character adds, by how many letters of its word came before it. */
const LONG_WORD = 5;
const ASCII_COSTS = Uint8Array.from({ length: 128 * 8 }, (_, i) => {
  const [code, lettersBefore] = [i >> 3, i & 7];
  if (code <= 32) return 0;
  if (isAsciiLetter(code)) return lettersBefore === 0 ? 10 : lettersBefore < LONG_WORD ? 0 : 3;
  return code >= 48 && code <= 57 ? 8 : 10;
});
const LETTERS_AFTER = ASCII_COSTS.map((_, i) =>
  isAsciiLetter(i >> 3) ? Math.min(LONG_WORD, (i & 7) + 1) : 0,
);

function isAsciiLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

/** The offset at which the text from `start` has used up the tokens, or `end`. */
function reach(codes: Uint16Array, start: number, end: number, tokens: number): number {
  let left = 10 * tokens;
  let letters = 0;
  for (let i = start; i < end; i++) {
    const code = codes[i];
    if (code < 128) {
      left -= ASCII_COSTS[8 * code + letters];
      letters = LETTERS_AFTER[8 * code + letters];
    } else {
      left -= code >= 0xac00 && code <= 0xd7a3 ? 30 : 10;
      letters = 0;
    }
    if (left < 0) return i;
  }
  return end;
}

/** How good a place the offset is for a cut: paragraph, sentence, line, word, or 0 for none. */
function cutRank(codes: Uint16Array, offset: number): number {
  const code = codes[offset];
  const before = codes[offset - 1];
  if (code > 32) return before > 0x3000 && SENTENCE_ENDS.has(before) ? 3 : 0;
  if (before <= 32) return 0;
  if (code === NEWLINE && codes[offset + 1] === NEWLINE) return 5;
  if ((before < 64 || before > 127) && SENTENCE_ENDS.has(before)) return code === NEWLINE ? 4 : 3;
  return code === NEWLINE ? 2 : 1;
}

function localHash(codes: Uint16Array, offset: number): number {
  let hash = 0;
  for (let i = Math.max(0, offset - 16); i < offset; i++) hash = Math.imul(hash ^ codes[i], 0x9e3779b1);
  return hash >>> 8;
}

/**
 * The best cut in the later part of a stretch. Among equals the nearby text decides, not the position,
 * so after an edit the cuts soon fall where they fell before and later passages keep their vectors.
 */
function bestCut(text: string, codes: Uint16Array, start: number, limit: number): number {
  let best = limit;
  let bestRank = 0;
  for (let i = limit; i > start + (limit - start) * 0.45; i--) {
    // Only a line end can do as well as a line end after a sentence.
    if (bestRank >= 4 && codes[i] !== NEWLINE) continue;
    const rank = cutRank(codes, i);
    if (rank > bestRank || (rank === bestRank && rank > 1 && localHash(codes, i) > localHash(codes, best))) {
      best = i;
      bestRank = rank;
    }
  }
  if (bestRank > 0) return best;
  while (best > start + 1 && (isLowSurrogate(codes[best]) || kindAt(text, best) === MARK)) best--;
  return best;
}

function shorten(text: string): string {
  const opening = text.slice(0, 200);
  return opening.slice(0, reach(codesOfTitle(opening), 0, opening.length, CONTEXT_TOKENS)).toWellFormed();
}

/** Cuts a note at its headings, given by their offsets in order, and then at paragraphs and sentences. */
export function cutPassages(text: string, headingStarts: readonly number[]): Passage[] {
  const codes = codesOfNote(text);
  const passages: Passage[] = [];
  let heading = '';
  let upcoming = 0;
  for (let start = 0; ;) {
    while (start < text.length && codes[start] <= 32) start++;
    if (start >= text.length) return passages;
    for (; upcoming < headingStarts.length && headingStarts[upcoming] <= start; upcoming++) {
      heading = shorten(lineAt(text, headingStarts[upcoming]));
    }
    let next = upcoming;
    while (next < headingStarts.length && headingStarts[next] < start + SHORTEST_SECTION) next++;
    const sectionEnd = headingStarts[next] ?? text.length;
    const limit = reach(codes, start, Math.min(sectionEnd, start + LONGEST_PASSAGE), PASSAGE_TOKENS);
    const cut = limit === sectionEnd ? limit : bestCut(text, codes, start, limit);
    let end = cut;
    while (codes[end - 1] <= 32) end--;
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
