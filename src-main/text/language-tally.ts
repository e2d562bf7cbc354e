import type { Word } from './analyser.ts';
import { isEnglishWord } from './dictionary.ts';
import { isLatin, type Language, languagesOfScript, speakersOf, votesOf } from './language.ts';

/** What a block is marked with. `unsure` is text in Latin letters that does not look English. */
export type LanguageMark = Language | 'unsure';

/** The term that marks a block. No word starts like it. */
export const markTerm = (mark: LanguageMark | ''): string => `¦${mark}`;

/** What one occurrence of a word says of the language. Each function word is a further kind. */
const NOTHING = 0;
const ENGLISH = 1;
const NOT_ENGLISH = 2;
/** Not English, but it may be a name. */
const CAPITALISED = 3;
const FIRST_FUNCTION_WORD = 4;
const MOST_KINDS = 2048;

/** So many different function words settle that a language is there. */
const SURE_VOTES = 3;
/** Related languages share function words. One with this share of the leader's votes is kept too. */
const RUNNER_UP = 0.75;

/**
 * Tells the languages of a block from its words. Doubt is cheap: word forms are looked for in every
 * language that is left, so this only has to keep their rules away from English.
 */
export class LanguageTally {
  private readonly counts = new Int32Array(MOST_KINDS);
  private readonly seen: number[] = [];
  private readonly functionWords: Word[] = [];

  /** The number under which to count the word. */
  kindOf(word: Word, isCapitalised: boolean): number {
    const { folded, spelling } = word;
    if (folded.length < 2) return NOTHING;
    if (speakersOf(spelling).length > 0) {
      const known = this.functionWords.findIndex((each) => each.spelling === spelling);
      return FIRST_FUNCTION_WORD + (known >= 0 ? known : this.functionWords.push(word) - 1);
    }
    if (word.parts || !isLatin(folded)) return NOTHING;
    return isEnglishWord(spelling) ? ENGLISH : isCapitalised ? CAPITALISED : NOT_ENGLISH;
  }

  count(kind: number): void {
    if (this.counts[kind]++ === 0) this.seen.push(kind);
  }

  clear(): void {
    for (const kind of this.seen.splice(0)) this.counts[kind] = 0;
  }

  /** For the words that were counted. English alone gets none. */
  marks(): LanguageMark[] {
    const words = this.seen.flatMap((kind) => this.functionWords[kind - FIRST_FUNCTION_WORD] ?? []);
    const marks: LanguageMark[] = [];
    const byScript = Map.groupBy(words, ({ folded }) => (isLatin(folded) ? null : languagesOfScript(folded)));
    for (const [script, ofScript] of byScript) {
      if (script) marks.push(...leaders(spellingsOf(ofScript), SURE_VOTES - 1));
    }
    marks.push(...this.latinMarks(spellingsOf(byScript.get(null) ?? [])));
    return marks;
  }

  private latinMarks(functionWords: string[]): LanguageMark[] {
    const foreign = functionWords.filter((word) => !speakersOf(word).includes('en') && !isEnglishWord(word));
    const english = this.counts[ENGLISH] + functionWords.length - foreign.length;
    const other = this.counts[NOT_ENGLISH] + this.counts[CAPITALISED] / 2 + foreign.length;
    if (other === 0 || (foreign.length === 0 && english > other)) return [];
    const votes = votesOf(functionWords);
    const englishVotes = votes.get('en') ?? 0;
    votes.delete('en');
    const best = Math.max(0, ...votes.values());
    if (englishVotes > best || (english > other && best < SURE_VOTES)) {
      // A quotation or a line in another language. Two letters are too often an abbreviation.
      const quoted = leaders(
        foreign.filter((word) => word.length > 2),
        englishVotes > SURE_VOTES ? SURE_VOTES - 1 : 1,
      );
      return quoted.length > 0 ? ['en', ...quoted] : [];
    }
    return [...leaders(functionWords, 1), ...(best < SURE_VOTES ? ['unsure' as const] : [])];
  }
}

const spellingsOf = (words: Word[]): string[] => words.map((word) => word.spelling);

/** The languages other than English with the most votes. */
function leaders(functionWords: string[], fewestVotes: number): Language[] {
  const votes = votesOf(functionWords);
  votes.delete('en');
  const needed = Math.max(fewestVotes, RUNNER_UP * Math.max(0, ...votes.values()));
  return [...votes.keys()].filter((language) => votes.get(language)! >= needed);
}
