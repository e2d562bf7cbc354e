import { dot } from '../runtime/vector-math.ts';
import { wordsOf } from '../text/analyser.ts';
import { isStopWord } from '../text/language.ts';
import type { Candidate } from './candidates.ts';
import { type Question, readQuestion } from './question.ts';
import { CONTRASTS } from './word-lists.ts';

/** Two words with this cosine mean the same, as doctor and physician do. Cat and dog stay well below it. */
const SAME_MEANING = 0.82;
const MOST_WORDS = 24;

/** The question with the statement's own word for each that its note lacks; null if there is no such word. */
export async function reword(
  question: Question,
  { text, lacks }: Candidate,
  embed: (texts: string[]) => Promise<Float32Array[]>,
): Promise<Question | null> {
  const sought = lacks.anywhere.filter(({ isName, term }) => !isName && !CONTRASTS.flat(2).includes(term));
  const said = new Set(wordsOf(text).map(({ folded }) => folded)).difference(question.words);
  const options = [...said]
    .filter((word) => /^[a-z]{3,}$/.test(word) && !isStopWord(word))
    .slice(0, MOST_WORDS);
  if (sought.length === 0 || options.length === 0) return null;
  const vectors = await embed([...options, ...sought.map(({ folded }) => folded)]);
  const reworded = sought.reduce((wording, { typed }, i) => {
    const cosines = options.map((_, option) => dot(vectors[option], vectors[options.length + i]));
    const best = Math.max(...cosines);
    return best >= SAME_MEANING ? wording.replace(typed, options[cosines.indexOf(best)]) : wording;
  }, question.text);
  return reworded === question.text ? null : readQuestion(reworded);
}
