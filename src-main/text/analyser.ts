import { stem } from 'porter2';
import { isLowSurrogate, kindAt, LETTER, MARK, UNSPACED } from './characters.ts';
import { fold } from './fold.ts';

/** One word, as the index, a query and the highlighter all see it. */
export interface Word {
  folded: string;
  /** What the index holds: the stem of an English word, else the folded word. */
  term: string;
  /** A single character of a script without spaces, or an emoji. */
  unspaced: boolean;
  /** The pieces of a name such as parseInvoiceTotal or sha256, with their offsets in it. */
  parts: Part[] | null;
}

export interface Part {
  word: Word;
  start: number;
  end: number;
}

export type OnWord = (word: Word, start: number, end: number) => void;
/** A run of words joined by punctuation, such as OPS-0041, lib/boot.ts or .NET, after its last word. */
export type OnCompound = (term: string, start: number, end: number) => void;

const LONGEST_TERM = 64;
const LONGEST_COMPOUND = 40;
const MOST_PARTS = 8;
const CACHED_WORDS = 60_000;

export const JOINERS = '-_./:@\\';
const PART = /\p{Lu}{2,}s?(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}|\p{N}+/gu;
const PART_BOUNDARY = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\p{L}\p{N}|\p{N}\p{L}/u;
// Folding can bring out ASCII punctuation, as in ⑴, which the index would split on.
const STRAY_ASCII = /[^a-z0-9+#\u0080-\uffff]/g;
const LANGUAGE_SUFFIX = /[+＋]{2}(?![+\p{L}])|[#＃](?![#\p{L}\p{N}])/uy;

const isJoiner = new Uint8Array(128);
for (const joiner of JOINERS) isJoiner[joiner.charCodeAt(0)] = 1;

export function termOf(folded: string): string {
  return /^[a-z]{3,}$/.test(folded) ? stem(folded) : folded;
}

function describeWord(spelling: string, unspaced: boolean, parts: Part[] | null): Word {
  const folded = fold(spelling).replace(STRAY_ASCII, '').slice(0, LONGEST_TERM).toWellFormed();
  return { folded, term: termOf(folded), unspaced, parts };
}

function partsOf(spelling: string): Part[] | null {
  if (spelling.length > LONGEST_TERM || !PART_BOUNDARY.test(spelling)) return null;
  const pieces = [...spelling.matchAll(PART)];
  // A hash or an encoded blob breaks into many pieces that mean nothing.
  if (pieces.length < 2 || pieces.length > MOST_PARTS) return null;
  const parts = pieces
    .filter(([piece]) => piece.length > 1)
    .map(({ 0: piece, index }) => ({
      word: describeWord(piece, false, null),
      start: index,
      end: index + piece.length,
    }));
  return parts.length > 0 ? parts : null;
}

const known = new Map<string, Word>();

function learnWord(slice: string, unspaced: boolean): Word {
  // A slice keeps the whole note alive, so the cache holds a copy.
  const spelling = ` ${slice}`.slice(1);
  const word = describeWord(spelling, unspaced, unspaced ? null : partsOf(spelling));
  if (known.size >= CACHED_WORDS) known.clear();
  if (spelling.length <= LONGEST_TERM) known.set(spelling, word);
  return word;
}

function wordEnd(text: string, start: number, kind: number): number {
  let end = start + 1;
  if (kind === UNSPACED) {
    if (end < text.length && isLowSurrogate(text.charCodeAt(end))) end++;
    while (end < text.length && kindAt(text, end) === MARK) end++;
    return end;
  }
  for (; end < text.length; end++) {
    const next = kindAt(text, end);
    if (next !== LETTER && next !== MARK) break;
  }
  if (end - start > 1) return end;
  // C++ and C# are not C.
  LANGUAGE_SUFFIX.lastIndex = end;
  return LANGUAGE_SUFFIX.test(text) ? LANGUAGE_SUFFIX.lastIndex : end;
}

function onlyJoiners(text: string, from: number, to: number): boolean {
  if (to === from || to - from > 3) return false;
  for (let i = from; i < to; i++) {
    const code = text.charCodeAt(i);
    if (code > 127 || !isJoiner[code]) return false;
  }
  return true;
}

function startsWithDot(text: string, start: number): boolean {
  return start > 0 && text[start - 1] === '.' && (start === 1 || /[\s("'`]/.test(text[start - 2]));
}

/** Calls back for each word that starts between the offsets, in order. */
export function analyse(
  text: string,
  onWord: OnWord,
  onCompound?: OnCompound,
  from = 0,
  to = text.length,
): void {
  let runStart = 0;
  let runEnd = -Infinity;
  let isCompound = false;
  const endRun = (): void => {
    if (isCompound && runEnd - runStart <= LONGEST_COMPOUND) {
      onCompound?.(fold(text.slice(runStart, runEnd)), runStart, runEnd);
    }
  };
  for (let start = from; start < to;) {
    const kind = kindAt(text, start);
    if (kind !== LETTER && kind !== UNSPACED) {
      start++;
      continue;
    }
    const end = wordEnd(text, start, kind);
    if (onCompound && kind === LETTER) {
      if (onlyJoiners(text, runEnd, start)) isCompound = true;
      else {
        endRun();
        isCompound = startsWithDot(text, start);
        runStart = isCompound ? start - 1 : start;
      }
      runEnd = end;
    }
    const spelling = text.slice(start, end);
    const word = known.get(spelling) ?? learnWord(spelling, kind === UNSPACED);
    if (word.term) onWord(word, start, end);
    start = end;
  }
  endRun();
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  analyse(text, (word) => words.push(word));
  return words;
}

/** The start of the word that the offset is in. */
export function wordStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && (kindAt(text, start) === MARK || isLowSurrogate(text.charCodeAt(start)))) start--;
  if (kindAt(text, start) !== LETTER) return start;
  for (let i = start - 1; i >= 0; i--) {
    const kind = kindAt(text, i);
    if (kind === LETTER) start = i;
    else if (kind !== MARK) break;
  }
  return start;
}
