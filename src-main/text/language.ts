import type { Word } from './analyser.ts';
import { isEnglishWord } from './dictionary.ts';
import { FUNCTION_WORDS } from './function-words.ts';

export type Language = keyof typeof FUNCTION_WORDS;

const listed = (language: Language): string[] => FUNCTION_WORDS[language].split(/\s+/);

/** Indexed like any other word, but not scored when the query has better ones. */
const STOP_WORDS = new Set(listed('en'));

/** In English. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

const OTHER_SCRIPTS: [letter: RegExp, languages: Language[]][] = [
  [/^[\u0370-\u03ff\u1f00-\u1fff]/, ['el']],
  [/^[\u0400-\u052f]/, ['ru', 'uk', 'bg', 'sr-cyrl']],
  [/^[\u0530-\u058f]/, ['hy']],
  [/^[\u0590-\u05ff]/, ['he']],
  [/^[\u0600-\u06ff]/, ['ar', 'fa']],
  [/^[\u0900-\u097f]/, ['hi', 'ne']],
  [/^[\u0b80-\u0bff]/, ['ta']],
];
const LANGUAGES = Object.keys(FUNCTION_WORDS) as Language[];
/** But for English. */
const LATIN_LANGUAGES = LANGUAGES.filter(
  (language) => language !== 'en' && !OTHER_SCRIPTS.some(([, languages]) => languages.includes(language)),
);

export const isLatin = (folded: string): boolean => /^[a-z]+$/.test(folded);

/** The languages, other than English, that are written in the word's letters. */
export function languagesOfScript(folded: string): Language[] {
  if (isLatin(folded)) return LATIN_LANGUAGES;
  return OTHER_SCRIPTS.find(([letter]) => letter.test(folded))?.[1] ?? [];
}

let speakers: Map<string, Language[]> | undefined;

/** The languages in which this is a function word. It takes small letters with their accents. */
export function speakersOf(spelling: string): readonly Language[] {
  if (!speakers) {
    speakers = new Map();
    for (const language of LANGUAGES) {
      for (const word of listed(language)) speakers.set(word, [...(speakers.get(word) ?? []), language]);
    }
  }
  return speakers.get(spelling) ?? [];
}

/** How many of the words are function words of each language. One letter says too little. */
export function votesOf(spellings: Iterable<string>): Map<Language, number> {
  const votes = new Map<Language, number>();
  for (const spelling of spellings) {
    if (spelling.length < 2) continue;
    for (const language of speakersOf(spelling)) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  return votes;
}

/**
 * The languages other than English that a query's function words point to. A single short one, or one that
 * English has too, is no evidence: "OS update", "La Paz" and "die cast" are English.
 */
export function evidentLanguages(words: readonly Word[]): Language[] {
  const spellings = [...new Set(words.map((word) => word.spelling))];
  const votes = votesOf(spellings);
  const best = Math.max(0, ...votes.values());
  if ((votes.get('en') ?? 0) >= best) return [];
  const isTelling = (spelling: string): boolean =>
    speakersOf(spelling).length > 0 && spelling.length > 2 && !isEnglishWord(spelling);
  if (best < 3 && !spellings.some(isTelling)) return [];
  return [...votes.keys()].filter((language) => votes.get(language) === best);
}

export type Readability = 'english' | 'other-language' | 'other-script';

/** How well a model that knows only English can read the text. The notes may have shown it to be foreign. */
export function readability(
  text: string,
  queryWords: readonly Word[],
  isForeign = evidentLanguages(queryWords).length > 0,
): Readability {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  const latin = text.match(/\p{sc=Latin}/gu)?.length ?? 0;
  // One character of Chinese says about as much as three letters.
  if ((letters - latin) * 3 > latin) return 'other-script';
  // An emoji is one more character that it does not know.
  if (letters === 0 && queryWords.some((word) => word.unspaced)) return 'other-script';
  return isForeign ? 'other-language' : 'english';
}
