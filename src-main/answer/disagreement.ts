import { wordsOf } from '../text/analyser.ts';
import { isStopWord } from '../text/language.ts';
import type { Evidence } from '../search/present/evidence.ts';
import { type Candidate, candidatesIn } from './candidates.ts';
import { isAboutElse, newValues } from './doubts.ts';
import type { Question } from './question.ts';

/** Statements that add more words than this to the question's may differ in all sorts of ways. */
const MOST_PLAIN_WORDS = 3;
const MOST_QUOTED = 3;
const CHANGE_OF_PLAN = /\b(?:cancell?ed|called off|postponed|rescheduled|put off|not going ahead)\b/i;

/** What it gives as the answer, as terms: the values asked for, else its numbers, else its few other words. */
function claimOf(question: Question, candidate: Candidate): Set<string> {
  const values = newValues(question, candidate, question.wants ?? 'code');
  const text = values.map((range) => candidate.text.slice(...range)).join(' ');
  const asked = new Set(question.keywords.map(({ term }) => term));
  const terms = wordsOf((text || candidate.text).replace(/(?<=\d),(?=\d{3})|(?<=\d)(?:st|nd|rd|th)\b/g, ''))
    .filter(({ folded, term }) => !isStopWord(folded) && !question.words.has(folded) && !asked.has(term))
    .map(({ term }) => term);
  return new Set(text || terms.length <= MOST_PLAIN_WORDS ? terms : []);
}

/** A later word that the plan is off. It holds no date, so it never scores as the answer to "when". */
function changeOfPlan(question: Question, best: Candidate, notes: Evidence[]): Candidate | undefined {
  if (question.wants !== 'time' || CHANGE_OF_PLAN.test(best.text)) return undefined;
  const later = notes
    .filter(
      ({ date, passages }) =>
        date >= best.note.date && passages.some(({ block }) => CHANGE_OF_PLAN.test(block.text)),
    )
    .flatMap((note) => candidatesIn(note, question));
  return later.find(
    (each) =>
      CHANGE_OF_PLAN.test(each.text) && each.lacks.nearby.length === 0 && !isAboutElse(question, each, later),
  );
}

/**
 * The best answer alone; or, if other notes answer as squarely and say otherwise, one for each claim, the newest first.
 */
export function settle(question: Question, [best, ...others]: Candidate[], notes: Evidence[]): Candidate[] {
  if (!best) return [];
  const kept = [{ candidate: best, claim: claimOf(question, best) }];
  for (const candidate of question.wantsSteps ? [] : others) {
    const claim = claimOf(question, candidate);
    const isAsSquare =
      best.lacks.nearby.length <= 1 &&
      candidate.lacks.nearby.every((word) => best.lacks.nearby.includes(word));
    // An empty claim is a subset of any.
    const differs = kept.every(
      (each) =>
        each.candidate.note !== candidate.note &&
        !each.claim.isSubsetOf(claim) &&
        !claim.isSubsetOf(each.claim),
    );
    if (isAsSquare && differs && kept.length < MOST_QUOTED) kept.push({ candidate, claim });
  }
  const quotes = kept.map(({ candidate }) => candidate);
  const change = changeOfPlan(question, best, notes);
  if (change && !quotes.some(({ text }) => text.includes(change.text))) quotes.unshift(change);
  return quotes.sort((a, b) => b.note.date.localeCompare(a.note.date));
}
