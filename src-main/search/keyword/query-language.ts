import type { TermSequence } from '../../store/keywords.ts';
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
  private readonly hasEnglishStopWord: boolean;
  private readonly lexicon: Lexicon;
  private readonly blocksOf: (sequence: TermSequence) => Int32Array;

  /** If the words will be scored, their postings are fetched now, and not their blocks as well. */
  constructor(words: readonly Word[], lexicon: Lexicon, willScore: boolean) {
    this.lexicon = lexicon;
    this.blocksOf = (sequence) => (willScore ? lexicon.postings(sequence) : lexicon.holders(sequence)).blocks;
    const byFunctionWords = evidentLanguages(words);
    const isNeeded = byFunctionWords.length > 0 || lexicon.languages.marks.some((mark) => mark !== 'unsure');
    const telling = words
      .filter(
        ({ folded, spelling }) => languagesOfScript(folded).length > 0 && speakersOf(spelling).length === 0,
      )
      .slice(0, isNeeded ? MOST_WORDS_PROFILED : 0);
    const found = telling
      .map(({ term }) => this.blocksOf({ terms: [term] }))
      .filter(({ length }) => length > 0);
    const profiles = found.map((blocks) => lexicon.languages.profile(blocks));
    // As in "Los Angeles" and "von Neumann".
    const isName =
      found.length === telling.length &&
      telling.every(({ folded }) => isLatin(folded)) &&
      mean(profiles.map(({ plain }) => plain)) > 0.9;
    const byNotes = [...new Set(profiles.flatMap(({ shares }) => [...shares.keys()]))].filter(
      (language) => mean(profiles.map(({ shares }) => shares.get(language) ?? 0)) > 0.5,
    );
    this.isEvident = byFunctionWords.length > 0 && !isName;
    const agreed = byFunctionWords.filter((language) => byNotes.includes(language));
    this.languages = agreed.length > 0 ? agreed : [...(this.isEvident ? byFunctionWords : []), ...byNotes];
    this.hasEnglishStopWord =
      this.languages.length === 0 &&
      words.some(({ spelling }) => spelling.length > 2 && isStopWord(spelling));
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
    if (this.isEvident || profile.foreign > profile.plain) return read(known, 'unsure');
    if (profile.plain > 0) return this.hasEnglishStopWord || profile.foreign === 0 ? [] : read(known);
    if (isEnglishWord(spelling)) return this.hasEnglishStopWord ? [] : read(ofLibrary);
    return read(library.marks.includes('unsure') ? possible : ofLibrary, 'unsure');
  }

  /** Whether the typed word can be a slip for this word of the notes, as far as their languages go. */
  mayMean(typed: Word, word: string): boolean {
    if (!isLatin(word)) return true;
    // Nobody types an accent by mistake.
    if (typed.spelling !== typed.folded && isEnglishWord(word)) return false;
    if (!this.isEvident && !this.hasEnglishStopWord) return true;
    const { plain, foreign } = this.profileOf(word, termOf(word));
    return this.isEvident ? plain < 0.99 : foreign < 0.99;
  }

  /** A word that is still being typed is judged by its likeliest completion. */
  private profileOf(folded: string, term: string): Profile {
    const { lexicon } = this;
    let blocks = this.blocksOf({ terms: [term] });
    const completion = blocks.length === 0 && lexicon.completions(folded)[0];
    if (completion) blocks = this.blocksOf({ terms: [completion.term] });
    return lexicon.languages.profile(blocks);
  }
}
