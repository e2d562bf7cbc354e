/** Letters that people type without their stroke or ligature, but that Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ħ: 'h',
  ı: 'i',
  ς: 'σ',
  ٱ: 'ا',
  ى: 'ي',
  ی: 'ي',
  ک: 'ك',
  ة: 'ه',
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

// Accents, and Hebrew and Arabic vowel marks. The marks of Thai, Hindi or kana make a different word,
// as does the breve of Cyrillic й, so they stay.
const OPTIONAL_MARK =
  /(?!(?<=и)\u0306)(?=\p{M})[\p{sc=Inherited}\p{sc=Hebrew}\p{sc=Arabic}](?<![\u3099\u309a])/gu;
const INVISIBLE = /[\p{Cf}\s\u0640]/gu;
const EASTERN_DIGIT = /[٠-٩۰-۹]/g;
export const NON_ASCII = /[\u0080-\uffff]/;

/** The spelling by which words are compared: no case, accents, width or ligatures. */
export function fold(word: string): string {
  if (!NON_ASCII.test(word)) return word.toLowerCase();
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARK, '')
    .replace(INVISIBLE, '')
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter])
    .replace(EASTERN_DIGIT, (digit) => String(digit.charCodeAt(0) & 15))
    .normalize('NFC');
}

/** Keeps the accents. */
export function lowerCase(word: string): string {
  return word.normalize('NFC').replaceAll('İ', 'i').toLowerCase().replace(INVISIBLE, '');
}

/** Folds a tag, a path or a title, keeping one space between its words. */
export function foldText(text: string): string {
  return NON_ASCII.test(text) ? text.split(/\s/).map(fold).join(' ') : text.toLowerCase();
}
