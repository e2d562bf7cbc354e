export const SEPARATOR = 1;
export const LETTER = 2;
/** Belongs to the character before it: an accent, a tone mark, a soft hyphen. */
export const MARK = 3;
/** A word by itself: an emoji, or a character of a script that puts no spaces between words. */
export const UNSPACED = 4;

// Decomposed Hangul vowels and finals, and half-width voicing marks, are letters that act as marks.
const IS_MARK = /\p{M}|[\u00ad\u2060\u1160-\u11ff\uff9e\uff9f]|\u200c|\u200d/u;
const IS_LETTER = /[\p{L}\p{N}]/u;
const IS_UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰ]/u;
const IS_EMOJI = /(?![©®™])\p{Extended_Pictographic}/u;

function classify(character: string): number {
  if (IS_MARK.test(character)) return MARK;
  if (IS_LETTER.test(character)) return IS_UNSPACED.test(character) ? UNSPACED : LETTER;
  return IS_EMOJI.test(character) ? UNSPACED : SEPARATOR;
}

const kinds = new Uint8Array(0x10000);

/** The kind of the character at the offset. Both halves of a surrogate pair have the pair's kind. */
export function kindAt(text: string, offset: number): number {
  return kindOf(text.charCodeAt(offset), text, offset);
}

/** The same, for a caller that has already read the code unit. */
export function kindOf(code: number, text: string, offset: number): number {
  return kinds[code] || learnKind(text, offset, code);
}

function learnKind(text: string, offset: number, code: number): number {
  if (code < 0xd800 || code > 0xdfff) return (kinds[code] = classify(text[offset]));
  const start = isLowSurrogate(code) ? Math.max(0, offset - 1) : offset;
  return classify(text.slice(start, start + 2).match(/^[\u{10000}-\u{10ffff}]/u)?.[0] ?? ' ');
}

let codeBytes = Buffer.alloc(0);
let codes = new Uint16Array(0);

/**
 * The text's code units and then a space, valid until the next call. A loop reads them several times
 * faster than it calls charCodeAt, which must first find out how the string is stored.
 */
export function codesOf(text: string): Uint16Array {
  if (codes.length <= text.length) {
    codes = new Uint16Array(Math.max(2 ** 13, text.length + 1));
    codeBytes = Buffer.from(codes.buffer);
  }
  codeBytes.write(text, 'utf16le');
  codes[text.length] = 32;
  return codes;
}

export function isLowSurrogate(code: number): boolean {
  return (code & 0xfc00) === 0xdc00;
}
