import type { Word } from './analyser.ts';
import { isEnglishWord } from './dictionary.ts';
import { isLatin, isStopWord, type Language, languagesOfScript, speakersOf, votesOf } from './language.ts';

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

interface FunctionWord {
  spelling: string;
  /** The languages of its script, unless that is Latin. */
  script: Language[] | null;
  /** English has the word too. */
  isEnglish: boolean;
}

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
  private readonly functionWords: FunctionWord[] = [];
  private readonly kinds = new Map<string, number>();

  /** The number under which to count the word. */
  kindOf({ folded, spelling, parts }: Word, isCapitalised: boolean): number {
    if (folded.length < 2 || parts) return NOTHING;
    if (speakersOf(spelling).length === 0) {
      if (!isLatin(folded)) return NOTHING;
      return isEnglishWord(spelling) ? ENGLISH : isCapitalised ? CAPITALISED : NOT_ENGLISH;
    }
    if (!this.kinds.has(spelling)) {
      this.kinds.set(spelling, FIRST_FUNCTION_WORD + this.functionWords.length);
      const script = isLatin(folded) ? null : languagesOfScript(folded);
      this.functionWords.push({
        spelling,
        script,
        isEnglish: isStopWord(spelling) || isEnglishWord(spelling),
      });
    }
    return this.kinds.get(spelling)!;
  }

  count(kind: number): void {
    if (this.counts[kind]++ === 0) this.seen.push(kind);
  }

  clear(): void {
    for (const kind of this.seen) this.counts[kind] = 0;
    this.seen.length = 0;
  }

  /** For the words that were counted. English alone gets none. */
  marks(): LanguageMark[] {
    const words: FunctionWord[] = [];
    for (const kind of this.seen) {
      if (kind >= FIRST_FUNCTION_WORD) words.push(this.functionWords[kind - FIRST_FUNCTION_WORD]);
    }
    if (words.every(({ script }) => !script)) return this.latinMarks(words);
    const byScript = Map.groupBy(words, ({ script }) => script);
    return [
      ...[...byScript].flatMap(([script, some]) => (script ? leaders(some, SURE_VOTES - 1) : [])),
      ...this.latinMarks(byScript.get(null) ?? []),
    ];
  }

  private latinMarks(functionWords: FunctionWord[]): LanguageMark[] {
    const foreign = functionWords.filter(({ isEnglish }) => !isEnglish);
    const english = this.counts[ENGLISH] + functionWords.length - foreign.length;
    const other = this.counts[NOT_ENGLISH] + this.counts[CAPITALISED] / 2 + foreign.length;
    if (other === 0 || (foreign.length === 0 && english > other)) return [];
    const votes = votesOf(spellingsOf(functionWords));
    const englishVotes = votes.get('en') ?? 0;
    votes.delete('en');
    const best = Math.max(0, ...votes.values());
    if (englishVotes > best || (english > other && best < SURE_VOTES)) {
      // A quotation or a line in another language. Two letters are too often an abbreviation.
      const telling = foreign.filter(({ spelling }) => spelling.length > 2);
      const quoted = leaders(telling, englishVotes > SURE_VOTES ? SURE_VOTES - 1 : 1);
      return quoted.length > 0 ? ['en', ...quoted] : [];
    }
    return [...leaders(functionWords, 1), ...(best < SURE_VOTES ? ['unsure' as const] : [])];
  }
}

const spellingsOf = (words: FunctionWord[]): string[] => words.map((word) => word.spelling);

/** The languages other than English with the most votes. */
function leaders(functionWords: FunctionWord[], fewestVotes: number): Language[] {
  const votes = votesOf(spellingsOf(functionWords));
  votes.delete('en');
  const needed = Math.max(fewestVotes, RUNNER_UP * Math.max(0, ...votes.values()));
  return [...votes.keys()].filter((language) => votes.get(language)! >= needed);
}
