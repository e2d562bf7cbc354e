import { wordsOf } from '../text/analyser.ts';
import { isStopWord } from '../text/language.ts';
import type { Candidate } from './candidates.ts';
import { newValues } from './doubts.ts';
import type { Question } from './question.ts';

/** Statements that add more words than this to the question's may differ in all sorts of ways. */
const MOST_PLAIN_WORDS = 3;
const MOST_QUOTED = 3;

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

/**
 * The best answer alone; or, if other notes answer as squarely and say otherwise, one for each claim, the newest first.
 */
export function settle(question: Question, [best, ...others]: Candidate[]): Candidate[] {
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
  return kept.map(({ candidate }) => candidate).sort((a, b) => b.note.date.localeCompare(a.note.date));
}
