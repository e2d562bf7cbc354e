import { termOf, type Word } from '../../text/analyser.ts';
import { isEnglishWord } from '../../text/dictionary.ts';
import {
  evidentLanguages,
  isLatin,
  isStopWord,
  type Language,
  languagesOfScript,
  speakersOf,
} from '../../text/language.ts';
import type { LanguageMark } from '../../text/language-tally.ts';
import type { Lexicon } from './lexicon.ts';
import type { Profile } from './library-languages.ts';

/** A language that a word may be in, and the marks of the blocks in which its rules apply, if not all. */
export interface Reading {
  language: Language;
  marks?: LanguageMark[];
}

/** A word is read in the language of most of its blocks, and in any with this share of that. */
const RUNNER_UP = 0.2;
const MOSTLY = 0.9;
/** A few short notes may point to the wrong language, so then every language is tried. */
const ENOUGH_BLOCKS = 8;
const MOST_WORDS_PROFILED = 24;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function leading({ shares }: Profile, among: Language[]): Language[] {
  const best = Math.max(...among.map((language) => shares.get(language) ?? 0));
  return best > 0 ? among.filter((language) => (shares.get(language) ?? 0) >= RUNNER_UP * best) : [];
}

/** What language a query is in, by its function words and by the notes that its other words are in. */
export class QueryLanguage {
  /** Other than English. */
  readonly languages: Language[];
  /** Its function words show that it is not English. */
  private readonly isEvident: boolean;
  /** Its stop words show that it is English, or the notes that its other words are in. */
  private readonly isEnglish: boolean;
  /** How many blocks its words are in. */
  private readonly blocksSeen: number;
  private readonly lexicon: Lexicon;

  constructor(words: readonly Word[], lexicon: Lexicon) {
    this.lexicon = lexicon;
    const byFunctionWords = evidentLanguages(words);
    const isNeeded = byFunctionWords.length > 0 || lexicon.languages.marks.length > 0;
    const telling = words
      .filter(
        ({ folded, spelling }) => languagesOfScript(folded).length > 0 && speakersOf(spelling).length === 0,
      )
      .slice(0, isNeeded ? MOST_WORDS_PROFILED : 0);
    const found = telling
      .map(({ term }) => lexicon.holders({ terms: [term] }).blocks)
      .filter(({ length }) => length > 0);
    const profiles = found.map((blocks) => lexicon.languages.profile(blocks));
    const isInEnglishNotes =
      telling.every(({ folded }) => isLatin(folded)) && mean(profiles.map(({ plain }) => plain)) > MOSTLY;
    // As in "Los Angeles" and "von Neumann".
    const isName = isInEnglishNotes && found.length === telling.length;
    const byNotes = [...new Set(profiles.flatMap(({ shares }) => [...shares.keys()]))].filter(
      (language) => mean(profiles.map(({ shares }) => shares.get(language) ?? 0)) > 0.5,
    );
    this.blocksSeen = found.reduce((sum, { length }) => sum + length, 0);
    this.isEvident = byFunctionWords.length > 0 && !isName;
    const agreed = byFunctionWords.filter((language) => byNotes.includes(language));
    this.languages = agreed.length > 0 ? agreed : [...(this.isEvident ? byFunctionWords : []), ...byNotes];
    const hasStopWord = words.some(({ spelling }) => spelling.length > 2 && isStopWord(spelling));
    this.isEnglish = this.languages.length === 0 && (hasStopWord || (isInEnglishNotes && found.length > 1));
  }

  isStopWord({ spelling }: Word): boolean {
    if (this.languages.some((language) => speakersOf(spelling).includes(language))) return true;
    return !this.isEvident && isStopWord(spelling);
  }

  /** The languages whose rules may give other forms of the word. An English word in English notes has none. */
  readingsOf({ folded, term, spelling }: Word): Reading[] {
    const library = this.lexicon.languages;
    const possible = languagesOfScript(folded);
    if (possible.length === 0 || (isLatin(folded) && library.marks.length === 0)) return [];
    const profile = this.profileOf(folded, term);
    const ofQuery = possible.filter((language) => this.languages.includes(language));
    const ofLibrary = possible.filter((language) => library.marks.includes(language));
    const known = ofQuery.length > 0 ? ofQuery : leading(profile, possible);
    if (!isLatin(folded)) {
      return (known.length > 0 ? known : possible).map((language) => ({ language }));
    }
    const read = (languages: Language[], ...also: LanguageMark[]): Reading[] =>
      languages.map((language) => ({ language, marks: [language, ...also] }));
    if (this.isEvident) return read(known, 'unsure');
    // An English word, though another language may have it too, as French has "journal".
    if (profile.plain > RUNNER_UP * Math.max(0, ...profile.shares.values()) && ofQuery.length === 0) {
      const isShared = (language: Language): boolean => profile.shares.get(language)! > 1 - MOSTLY;
      return this.isEnglish || profile.foreign < 1 - MOSTLY ? [] : read(known.filter(isShared));
    }
    if (profile.foreign > profile.plain) return read(known, 'unsure');
    // In an English query, a word that no note has is far likelier to be a slip than another language's.
    if (this.isEnglish && spelling === folded && profile.shares.size === 0) return [];
    if (ofQuery.length > 0 && this.blocksSeen >= ENOUGH_BLOCKS) return read(ofQuery, 'unsure');
    if (isEnglishWord(spelling)) return this.isEnglish ? [] : read(ofLibrary);
    return read(library.marks.includes('unsure') ? possible : ofLibrary, 'unsure');
  }

  /** Whether the typed word can be a slip for this word of the notes, as far as their languages go. */
  mayMean(typed: Word, word: string): boolean {
    if (!isLatin(word)) return true;
    // Nobody types an accent by mistake.
    if (typed.spelling !== typed.folded && isEnglishWord(word)) return false;
    if (!this.isEvident && !this.isEnglish) return true;
    const { plain, foreign } = this.profileOf(word, termOf(word));
    return this.isEvident ? plain < 0.99 : foreign < 0.99;
  }

  /** A word that is still being typed is judged by its likeliest completion. */
  private profileOf(folded: string, term: string): Profile {
    const { lexicon } = this;
    let blocks = lexicon.holders({ terms: [term] }).blocks;
    const completion = blocks.length === 0 && lexicon.completions(folded)[0];
    if (completion) blocks = lexicon.holders({ terms: [completion.term] }).blocks;
    return lexicon.languages.profile(blocks);
  }
}
