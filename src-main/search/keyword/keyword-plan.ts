import type { Correction } from '../../contract/response.ts';
import type { TermSequence } from '../../store/keywords.ts';
import { termOf } from '../../text/analyser.ts';
import { isStopWord } from '../../text/language.ts';
import type { Pattern } from '../../text/matcher.ts';
import type { Lexicon } from './lexicon.ts';
import type { TextItem } from '../query/query.ts';
import { type Unit, unitsOf } from './units.ts';

/** A unit of the query with the ways to match it. A block gets the best of them, not their sum. */
export interface Clause {
  role: Unit['role'];
  weight: number;
  options: { sequence: TermSequence; weight: number }[];
  /** Matched only through a word that was not typed. */
  isCorrected?: boolean;
}

export interface KeywordPlan {
  clauses: Clause[];
  corrections: Correction[];
}

const WEIGHT = {
  completionOfWholeWord: 0.3,
  completionOfFragment: 0.9,
  correction: 0.5,
  partOfName: 0.6,
};
/** Completions stop once they occur this often in all, so that one letter costs no more than a word. */
const COMPLETION_OCCURRENCES = { wholeWord: 2000, fragment: 10_000 };
const MOST_CORRECTIONS = 8;

function completionsOf(
  { sequence, weight, typed }: Unit,
  lexicon: Lexicon,
  isOnlyWord: boolean,
): Clause['options'] {
  const prefix = typed?.word.folded ?? '';
  if (!typed?.isLast || (prefix.length === 1 && !isOnlyWord)) return [];
  const completions = lexicon.completions(prefix);
  const isWord = weight > 0 && completions.some(({ word }) => word === prefix);
  let room = isWord ? COMPLETION_OCCURRENCES.wholeWord : COMPLETION_OCCURRENCES.fragment;
  const terms = new Set<string>();
  for (const { word, term, count } of completions) {
    if (term === sequence.terms[0] || isStopWord(word) || (room <= 0 && !terms.has(term))) continue;
    terms.add(term);
    room -= count;
  }
  const share = isWord || weight === 0 ? WEIGHT.completionOfWholeWord : WEIGHT.completionOfFragment;
  return [...terms].map((term) => ({ sequence: { terms: [term] }, weight: share }));
}

/** A stem can be shorter than the prefix of its word, as "run" is for runn*. */
function stemsBeyond({ sequence }: Unit, lexicon: Lexicon): Clause['options'] {
  if (!sequence.prefix) return [];
  const [prefix] = sequence.terms;
  const terms = new Set(lexicon.completions(prefix).map(({ term }) => term));
  return [...terms]
    .filter((term) => !term.startsWith(prefix))
    .map((term) => ({ sequence: { terms: [term] }, weight: 1 }));
}

/** Turns the query's text into terms that are in the index: completed, corrected or taken apart. */
export function planKeywords(items: readonly TextItem[], lexicon: Lexicon, correct: boolean): KeywordPlan {
  const plan: KeywordPlan = { clauses: [], corrections: [] };
  const units = unitsOf(items);
  const isOnlyWord = units.filter((unit) => unit.role === 'word').length === 1;
  let correctionsLeft = correct ? MOST_CORRECTIONS : 0;
  for (const unit of units) {
    const { role, sequence, typed, weight } = unit;
    const others = [...completionsOf(unit, lexicon, isOnlyWord), ...stemsBeyond(unit, lexicon)];
    if (weight === 0) {
      if (others.length > 0) plan.clauses.push({ role: 'bonus', weight: 1, options: others });
      continue;
    }
    const clause: Clause = { role, weight, options: [{ sequence, weight: 1 }, ...others] };
    plan.clauses.push(clause);
    if (!typed || others.length > 0 || lexicon.has(sequence)) continue;
    if (typed.word.parts) {
      for (const { word } of typed.word.parts.filter((part) => !isStopWord(part.word.folded))) {
        const options = [{ sequence: { terms: [word.term] }, weight: 1 }];
        plan.clauses.push({ role: 'word', weight: WEIGHT.partOfName, options });
      }
    } else if (correctionsLeft-- > 0) {
      const to = lexicon.correction(typed.word.folded);
      if (to === null) continue;
      clause.options = [{ sequence: { terms: [termOf(to)] }, weight: WEIGHT.correction }];
      clause.isCorrected = true;
      plan.corrections.push({ from: typed.spelling, to });
    }
  }
  return plan;
}

export function patternsOf({ clauses }: KeywordPlan): Pattern[] {
  return clauses.flatMap(({ options }, clause) => options.map(({ sequence }) => ({ ...sequence, clause })));
}
