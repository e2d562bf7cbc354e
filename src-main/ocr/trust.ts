import type { Line, Word } from './tesseract.ts';

const CONFIDENCE = { sure: 78, surePair: 90, alone: 62, line: 45, word: 15, shortWord: 55 };
/** One of these says as much as several letters. */
const WHOLE_SYLLABLE = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** Bars, rings and specks are read as these. */
const MERE_SHAPES = /^[il1jo0e]+$/i;

function lettersOf({ text }: Word): string {
  return text.replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

/** How many letters were read in words that a texture would hardly give. */
export function sureLetters(words: Word[]): number {
  const isSure = (word: Word): boolean => {
    const letters = lettersOf(word);
    if (WHOLE_SYLLABLE.test(letters)) return word.confidence >= CONFIDENCE.sure;
    if (letters.length < 2 || MERE_SHAPES.test(letters)) return false;
    return word.confidence >= (letters.length === 2 ? CONFIDENCE.surePair : CONFIDENCE.sure);
  };
  return words.filter(isSure).map(lettersOf).join('').length;
}

/** Whether a line that lies apart from any page is text, in a picture that is known to have some. */
export function standsAlone(line: Line): boolean {
  const isLong = line.some((word) => lettersOf(word).length >= 4 && !MERE_SHAPES.test(lettersOf(word)));
  return sureLetters(line) >= 3 || (isLong && meanConfidence(line) >= CONFIDENCE.alone);
}

/** Junk is seldom read the same way twice. */
export function confirmed(line: Line, again: Line): Line {
  return line.map((word) =>
    lettersOf(word).length >= 3 && again.some(({ text }) => text === word.text)
      ? { ...word, confidence: Math.max(word.confidence, CONFIDENCE.alone + 5) }
      : word,
  );
}

/** Letters, each counted by how sure it is. */
export function worth(words: Word[]): number {
  return words.reduce((sum, word) => sum + (word.confidence / 100) * lettersOf(word).length, 0);
}

export function meanConfidence(words: Word[]): number {
  return (100 * worth(words)) / Math.max(1, words.map(lettersOf).join('').length);
}

/** A line without its junk: empty if it is all junk. */
export function trusted(line: Line): Line {
  if (meanConfidence(line) < CONFIDENCE.line && sureLetters(line) < 4) return [];
  // Tesseract doubts a name or a number that it has read rightly, so among sure words a long one stays.
  const isAmongSure = sureLetters(line) >= 8;
  return line.filter((word) =>
    lettersOf(word).length <= 2
      ? word.confidence >= CONFIDENCE.shortWord
      : isAmongSure || word.confidence >= CONFIDENCE.word,
  );
}
