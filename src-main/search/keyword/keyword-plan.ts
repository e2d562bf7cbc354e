import type { Correction } from '../../contract/response.ts';
import { termOf, type Word, wordsOf } from '../../text/analyser.ts';
import { isStopWord, speakersOf } from '../../text/language.ts';
import type { Pattern } from '../../text/matcher.ts';
import type { TextItem } from '../query/query.ts';
import { formsCompounds, partsOfCompound } from './compounds.ts';
import type { Lexicon } from './lexicon.ts';
import { QueryLanguage } from './query-language.ts';
import { type Unit, unitsOf } from './units.ts';
import { folderWays, otherWaysOf, type Way, wayOf, waysOf } from './ways.ts';

/** A unit of the query with the ways to match it. A block gets the best of them, not their sum. */
export interface Clause {
  role: Unit['role'];
  weight: number;
  options: Way[];
  /** Matched only through a word that was not typed. */
  isCorrected?: boolean;
}

export interface KeywordPlan {
  /** As they were typed. */
  words: Word[];
  clauses: Clause[];
  corrections: Correction[];
  /** By its function words, or by the notes that its other words are in, the query is not English. */
  isForeign: boolean;
}

const WEIGHT = {
  completionOfWholeWord: 0.3,
  completionOfFragment: 0.9,
  correction: 0.5,
  partOfName: 0.6,
  partOfCompound: 0.4,
};
/** Completions stop once they occur this often in all, so that one letter costs no more than a word. */
const COMPLETION_OCCURRENCES = { wholeWord: 2000, fragment: 10_000 };
const MOST_CORRECTIONS = 8;
/** A pasted page is matched by its words as they are, past the first of them. */
const MOST_WORDS_WITH_FORMS = 24;

function completionsOf({ sequence, weight, typed }: Unit, lexicon: Lexicon, isOnlyWord: boolean): Way[] {
  const prefix = typed?.word.folded ?? '';
  if (!typed?.isLast || (prefix.length === 1 && !isOnlyWord)) return [];
  const completions = lexicon.completions(prefix);
  const isWord = weight > 0 && completions.some(({ word }) => word === prefix);
  let room = isWord ? COMPLETION_OCCURRENCES.wholeWord : COMPLETION_OCCURRENCES.fragment;
  const terms = new Map<string, number>();
  for (const { word, term, count } of completions) {
    if (term === sequence.terms[0] || isStopWord(word) || (room <= 0 && !terms.has(term))) continue;
    terms.set(term, (terms.get(term) ?? 0) + count);
    room -= count;
  }
  const share = isWord || weight === 0 ? WEIGHT.completionOfWholeWord : WEIGHT.completionOfFragment;
  return [...terms].flatMap(([term, occurrences]) => [
    { ...wayOf('longer', share, { terms: [term] }), occurrences },
    ...folderWays(term, share, lexicon),
  ]);
}

/** A compound also matches by its parts, which notes often write apart. */
function compoundClauses(word: Word, language: QueryLanguage, lexicon: Lexicon): Clause[] {
  const readings = language.readingsOf(word).filter((reading) => formsCompounds(reading.language));
  if (readings.length === 0) return [];
  const marks = readings.flatMap((reading) => reading.marks ?? []);
  return wordsOf(partsOfCompound(word, lexicon.vocabulary).join(' '))
    .filter((part) => !language.isStopWord(part))
    .map((part) => ({
      role: 'bonus',
      weight: WEIGHT.partOfCompound,
      options: [wayOf('typed', 1, { terms: [part.term], marks }), ...otherWaysOf(part, language, lexicon)],
    }));
}

/** Turns the query's text into terms that are in the index: in other forms, completed, corrected or taken apart. */
export function planKeywords(items: readonly TextItem[], lexicon: Lexicon, correct: boolean): KeywordPlan {
  const words = items.flatMap((item) => wordsOf(item.text));
  const language = new QueryLanguage(words, lexicon);
  const plan: KeywordPlan = { words, clauses: [], corrections: [], isForeign: language.languages.length > 0 };
  const units = unitsOf(items, (word) => language.isStopWord(word));
  const isOnlyWord = units.filter((unit) => unit.role === 'word').length === 1;
  let correctionsLeft = correct ? MOST_CORRECTIONS : 0;
  let formsLeft = MOST_WORDS_WITH_FORMS;
  for (const unit of units) {
    const { role, sequence, typed, weight } = unit;
    const completions = completionsOf(unit, lexicon, isOnlyWord);
    if (weight === 0) {
      if (completions.length > 0) plan.clauses.push({ role: 'bonus', weight: 1, options: completions });
      continue;
    }
    const hasForms = typed !== undefined && formsLeft-- > 0;
    const ways = waysOf(hasForms ? unit : { ...unit, typed: undefined }, language, lexicon);
    const clause: Clause = { role, weight, options: [...ways, ...completions] };
    const parts = hasForms ? compoundClauses(typed.word, language, lexicon) : [];
    plan.clauses.push(clause, ...parts);
    if (!typed || clause.options.length > 1 || lexicon.has(sequence)) continue;
    if (typed.word.parts) {
      for (const { word } of typed.word.parts.filter((part) => !isStopWord(part.word.folded))) {
        const options = [wayOf('typed', 1, { terms: [word.term] })];
        plan.clauses.push({ role: 'word', weight: WEIGHT.partOfName, options });
      }
    } else if (speakersOf(typed.word.spelling).length === 0 && correctionsLeft-- > 0) {
      const to = lexicon.corrections(typed.word.folded).find((word) => language.mayMean(typed.word, word));
      if (to === undefined) continue;
      const term = termOf(to);
      clause.options = [
        wayOf('typed', WEIGHT.correction, { terms: [term] }),
        ...folderWays(term, WEIGHT.correction, lexicon),
      ];
      clause.isCorrected = true;
      // The parts of a misspelt compound are no better a guess than the whole.
      plan.clauses.length -= parts.length;
      plan.corrections.push({ from: typed.spelling, to });
    }
  }
  return plan;
}

export function patternsOf({ clauses }: KeywordPlan): Pattern[] {
  return clauses.flatMap(({ options }, clause) =>
    options
      .filter(({ kind }) => kind !== 'folder')
      .map(({ sequence: { terms, prefix } }) => ({ terms, prefix, clause })),
  );
}
