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
// By their blocks where they can be, since Node and Electron have different versions of Unicode: 17 took ★
// and hundreds more out of Extended_Pictographic, and each version adds emoji and Chinese characters.
const IS_RARE_HAN = /[\u{20000}-\u{3fffd}]/u;
const IS_EMOJI =
  /(?![©®™\p{Regional_Indicator}\p{Emoji_Modifier}])[\p{Emoji}\u2600-\u2757\u{1f000}-\u{1faff}]/u;

function classify(character: string): number {
  // The patterns above take milliseconds to compile, which one short search would notice.
  if (character < '\x80') return /[a-z\d]/i.test(character) ? LETTER : SEPARATOR;
  // Dashes, curly quotes and bullets, which English text has too.
  if (character >= '\u2010' && character <= '\u2027') return SEPARATOR;
  if (IS_MARK.test(character)) return MARK;
  if (IS_LETTER.test(character)) return IS_UNSPACED.test(character) ? UNSPACED : LETTER;
  return IS_EMOJI.test(character) || IS_RARE_HAN.test(character) ? UNSPACED : SEPARATOR;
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
  if (code < 0xd800 || code > 0xdfff) return (kinds[code] = classify(String.fromCharCode(code)));
  const start = isLowSurrogate(code) ? Math.max(0, offset - 1) : offset;
  return classify(text.slice(start, start + 2).match(/^[\u{10000}-\u{10ffff}]/u)?.[0] ?? ' ');
}

const KEPT_CODES = 2 ** 16;

/**
 * Makes a function that gives a text's code units and then a space, valid until it is given another text.
 * A loop reads them several times faster than it calls charCodeAt, which asks how the string is stored.
 */
export function codeReader(): (text: string) => Uint16Array {
  let last: string | undefined;
  let codes = new Uint16Array(0);
  let bytes = Buffer.from(codes.buffer);
  return (text) => {
    if (text === last) return codes;
    if (codes.length <= text.length || codes.length > 4 * Math.max(KEPT_CODES, text.length)) {
      codes = new Uint16Array(Math.max(KEPT_CODES, text.length + 1));
      bytes = Buffer.from(codes.buffer);
    }
    bytes.write((last = text), 'utf16le');
    codes[text.length] = 32;
    return codes;
  };
}

export function isLowSurrogate(code: number): boolean {
  return (code & 0xfc00) === 0xdc00;
}
