import type { Candidate } from './candidates.ts';
import type { Scored } from './judged.ts';
import { type Question, shareOf } from './question.ts';

const MOST_SENTENCES = 3;
const REFERS_BACK = /^(?:\w+,? )?(?:he|she|it|they|his|her|its|their|this|these|that|those|such)\b/i;
/** A sentence like this says too little without the one before it. */
const POINTS_BACK = /^(?:\S+ ){0,6}(?:this|these|those|such)\b/i;

/** What adds up to the log odds of a neighbour's holding the answer that the best sentence lacks. */
const NEED = {
  base: -1.3,
  logit: 0.19,
  bestLogit: -0.36,
  passage: 0.15,
  secondAway: -0.5,
  refersBack: 1,
  pointsBack: 1.5,
  addsWords: 0.9,
  bestLacksValue: 1.3,
  lacksValue: -1.1,
  /** One chance in ten is worth a sentence. */
  enough: -2.3,
};

function need(question: Question, best: Scored, neighbour: Scored, distance: number): number {
  const added = best.lacks.itself.filter((word) => !neighbour.lacks.itself.includes(word));
  return (
    NEED.base +
    NEED.logit * neighbour.logit +
    NEED.bestLogit * best.logit +
    NEED.passage * best.passageLogit +
    (Math.abs(distance) > 1 ? NEED.secondAway : 0) +
    (distance === 1 && REFERS_BACK.test(neighbour.text) ? NEED.refersBack : 0) +
    (distance === -1 && POINTS_BACK.test(best.text) ? NEED.pointsBack : 0) +
    NEED.addsWords * shareOf(added, question) +
    (best.lacksValue ? NEED.bestLacksValue : 0) +
    (neighbour.lacksValue ? NEED.lacksValue : 0)
  );
}

/** The best sentence, with those beside it in its paragraph if the answer may run over into them. */
export function widen(question: Question, best: Scored, scored: Scored[]): Candidate {
  if (best.kind !== 'sentence') return best;
  const sentences = scored.filter(({ note, kind }) => note === best.note && kind === 'sentence');
  const byDistance = new Map([[0, best]]);
  for (const distance of [1, -1, 2, -2]) {
    const inner = byDistance.get(distance - Math.sign(distance));
    const next = sentences.find((each) =>
      distance > 0 ? each.previous === inner?.text : inner?.previous === each.text,
    );
    if (next) byDistance.set(distance, next);
  }
  const needed = [...byDistance]
    .map(([distance, sentence]) => ({ distance, odds: need(question, best, sentence, distance) }))
    .filter(({ odds }) => odds > NEED.enough)
    .sort((a, b) => b.odds - a.odds);
  let [from, to] = [0, 0];
  for (const { distance } of needed) {
    const [wideFrom, wideTo] = [Math.min(from, distance), Math.max(to, distance)];
    if (wideTo - wideFrom < MOST_SENTENCES) [from, to] = [wideFrom, wideTo];
  }
  const stretch = Array.from({ length: to - from + 1 }, (_, i) => byDistance.get(from + i)!);
  return { ...best, line: stretch[0].line, text: stretch.map(({ text }) => text).join(' ') };
}
