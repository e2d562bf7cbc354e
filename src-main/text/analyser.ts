import { stem } from 'porter2';
import { withAsciiForm } from './ascii-patterns.ts';
import { codeReader, isLowSurrogate, kindAt, kindOf, LETTER, MARK, UNSPACED } from './characters.ts';
import { simplified } from './chinese.ts';
import { fold, lowerCase, NON_ASCII } from './fold.ts';

/** Raise it with any change to the terms of a text: every note is then analysed again. */
export const ANALYSER_VERSION = 2;

/** One word, as the index, a query and the highlighter all see it. */
export interface Word {
  /** In small letters, with its accents. */
  spelling: string;
  folded: string;
  /** What the index holds: the stem by English rules, a simplified Chinese character, or the folded word. */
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
/**
 * The two hashes stand for the spelling, so that it can be looked up without being cut out of the text.
 * `isJoined` is for a word of a compound other than its first.
 */
type OnSpelling = (
  hash: number,
  check: number,
  start: number,
  end: number,
  unspaced: boolean,
  isJoined: boolean,
) => void;
/** A run of words joined by punctuation, such as OPS-0041, lib/boot.ts or .NET, after its last word. */
export type OnCompound = (term: string, start: number, end: number) => void;

const LONGEST_TERM = 64;
const LONGEST_COMPOUND = 40;
const LONGEST_JOINT = 3;
const MOST_PARTS = 8;
const CACHE_BITS = 13;

export const JOINERS = '-_./:@\\';
const PART = withAsciiForm(
  String.raw`[\p{Lu}]{2,}s?(?![\p{Ll}])|[\p{Lu}]?[\p{Ll}\p{M}]+|[\p{Lu}]|[\p{N}]+`,
  'g',
);
const PART_BOUNDARY = withAsciiForm(
  String.raw`[\p{Ll}][\p{Lu}]|[\p{Lu}]{2}[\p{Ll}]{2}|[\p{L}][\p{N}]|[\p{N}][\p{L}]`,
);
// Folding can bring out ASCII punctuation, as in ⑴, which the index would split on.
const STRAY_ASCII = /[^a-z0-9+#\u0080-\uffff]/g;
const LANGUAGE_SUFFIX = /[+＋]{2}(?![+\p{L}])|[#＃](?![#\p{L}\p{N}])/uy;

const isJoiner = new Uint8Array(128);
for (const joiner of JOINERS) isJoiner[joiner.charCodeAt(0)] = 1;

export function termOf(folded: string): string {
  return /^[a-z]{3,}$/.test(folded) ? stem(folded) : folded;
}

function describeWord(written: string, unspaced: boolean, parts: Part[] | null): Word {
  const folded = fold(written).replace(STRAY_ASCII, '').slice(0, LONGEST_TERM).toWellFormed();
  const spelling = NON_ASCII.test(written)
    ? lowerCase(written).slice(0, LONGEST_TERM).toWellFormed()
    : folded;
  return { spelling, folded, term: unspaced ? simplified(folded) : termOf(folded), unspaced, parts };
}

function partsOf(spelling: string): Part[] | null {
  if (
    spelling.length > LONGEST_TERM ||
    /^[A-Z]?[a-z]*$/.test(spelling) ||
    !PART_BOUNDARY(spelling).test(spelling)
  )
    return null;
  const pieces = [...spelling.matchAll(PART(spelling))];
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

export function wordAt(text: string, start: number, end: number, unspaced: boolean): Word {
  // A slice keeps the whole note alive, so a word holds a copy.
  const spelling = ` ${text.slice(start, Math.min(end, start + 4 * LONGEST_TERM))}`.slice(1);
  return describeWord(spelling, unspaced, unspaced ? null : partsOf(spelling));
}

/** C++ and C# are not C. */
function afterLanguageSuffix(text: string, end: number): number {
  if (!'+#＋＃'.includes(text[end])) return end;
  LANGUAGE_SUFFIX.lastIndex = end;
  return LANGUAGE_SUFFIX.test(text) ? LANGUAGE_SUFFIX.lastIndex : end;
}

function onlyJoiners(codes: Uint16Array, from: number, to: number): boolean {
  if (to === from || to - from > LONGEST_JOINT) return false;
  for (let i = from; i < to; i++) if (codes[i] > 127 || !isJoiner[codes[i]]) return false;
  return true;
}

function startsWithDot(text: string, codes: Uint16Array, start: number): boolean {
  return codes[start - 1] === 46 && (start === 1 || /[\s("'`]/.test(text[start - 2]));
}

export const codesOf = codeReader();

/** Finds the words that start between the offsets, in order. A callback may analyse no other text. */
export function scanWords(
  text: string,
  onSpelling: OnSpelling,
  onCompound?: OnCompound,
  from = 0,
  to = text.length,
): void {
  const codes = codesOf(text);
  let runStart = 0;
  let runEnd = -1 - LONGEST_JOINT;
  let isCompound = false;
  for (let start = from; start < to;) {
    const kind = kindOf(codes[start], text, start);
    if (kind !== LETTER && kind !== UNSPACED) {
      start++;
      continue;
    }
    let hash = 0x2545f491;
    let check = 1;
    let end = start;
    for (let code = codes[end]; ;) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1);
      check = Math.imul(((check << 5) | (check >>> 27)) + code, 0x85ebca6b);
      code = codes[++end];
      const next = kindOf(code, text, end);
      if (next === LETTER ? kind === LETTER : next === MARK) continue;
      if (kind === LETTER || end > start + 1 || !isLowSurrogate(code)) break;
    }
    if (kind === LETTER && end === start + 1 && codes[end] !== 32) {
      end = afterLanguageSuffix(text, end);
      if (end > start + 1) hash ^= (end - start) << 16;
    }
    if (onCompound && kind === LETTER) {
      const followsPunctuation = start > 0 && codes[start - 1] > 32;
      if (followsPunctuation && onlyJoiners(codes, runEnd, start)) isCompound = true;
      else {
        if (isCompound) reportCompound(text, runStart, runEnd, onCompound);
        isCompound = followsPunctuation && startsWithDot(text, codes, start);
        runStart = isCompound ? start - 1 : start;
      }
      runEnd = end;
    }
    onSpelling(hash, check, start, end, kind === UNSPACED, isCompound && kind === LETTER);
    start = end;
  }
  if (isCompound && onCompound) reportCompound(text, runStart, runEnd, onCompound);
}

function reportCompound(text: string, start: number, end: number, onCompound: OnCompound): void {
  if (end - start <= LONGEST_COMPOUND) onCompound(fold(text.slice(start, end)), start, end);
}

// The words seen lately.
const cachedHashes = new Int32Array(2 * 2 ** CACHE_BITS);
const cachedWords = Array<Word>(2 ** CACHE_BITS);

/** As `scanWords`, but gives the words themselves. */
export function analyse(
  text: string,
  onWord: OnWord,
  onCompound?: OnCompound,
  from = 0,
  to = text.length,
): void {
  const onSpelling: OnSpelling = (hash, check, start, end, unspaced) => {
    const place = hash >>> (32 - CACHE_BITS);
    if (cachedHashes[2 * place] !== hash || cachedHashes[2 * place + 1] !== check) {
      cachedHashes[2 * place] = hash;
      cachedHashes[2 * place + 1] = check;
      cachedWords[place] = wordAt(text, start, end, unspaced);
    }
    const word = cachedWords[place];
    if (word.term !== '') onWord(word, start, end);
  };
  scanWords(text, onSpelling, onCompound, from, to);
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
