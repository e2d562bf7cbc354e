import type { ScorePairs } from '../models/pair-scorer.ts';
import type { Evidence } from '../search/present/evidence.ts';
import { type Candidate, candidatesIn } from './candidates.ts';
import { hasAskedKey, hasRival, isAboutElse, newValues, startsWithName } from './doubts.ts';
import { inContext, passageText } from './passages.ts';
import { isShort, type Keyword, type Question, shareOf } from './question.ts';
import type { Finding } from './quote.ts';
import { widen } from './widen.ts';

/** A candidate, with the pair model's logits for it and for its passage. */
export interface Scored extends Candidate {
  logit: number;
  passageLogit: number;
  /** The question asks for a kind of value, such as a date, and it has none. */
  lacksValue: boolean;
  isAboutElse: boolean;
}

/** The model's time is in proportion to the text. */
const MOST = { scored: 14, checked: 4 };
/** A statement further than this below the answer cannot be said to disagree with it. */
const RIVAL_LOGITS = 5;
/** When the best match tells of someone else, the question's premise is in doubt, and a weaker one will not do. */
const BELOW_REFUSED = 0.5;

// The weights were tuned on sets of `npm run eval`.
/** What orders the candidates, beside the logit of each. */
const ORDER = {
  passage: 1.2,
  notInItself: -2,
  notNearby: -8,
  noValue: -6,
  steps: 8,
  whole: -1,
  firstHit: 3,
};
/** What adds up to the log odds of a candidate's being the answer. */
const ODDS = {
  base: -0.3,
  logit: 0.42,
  passage: 0.17,
  firstHit: 1.2,
  missed: -2,
  name: -1.2,
  short: -1.8,
  noValue: -0.5,
  allWords: 0.7,
  long: 1.3,
  elsewhere: -2,
};
/** The logit of one word against a text: above the first the text speaks of it, and at the second not at all. */
const WORD_FIT = { spoken: -4.5, unrelated: -9, property: -6 };

async function scoreCandidates(question: Question, notes: Evidence[], scorePairs: ScorePairs) {
  const passages = notes.flatMap((note) => note.passages.map((passage) => ({ note, passage })));
  const readings = passages.map(({ note, passage }) =>
    inContext(note, passageText(note, passage), passage.heading),
  );
  const reading = scorePairs(question.text, readings);
  const all = notes.flatMap((note) => candidatesIn(note, question));
  const logits = await reading;
  const passageLogit = ({ passage }: Candidate): number | undefined =>
    logits[passages.findIndex((each) => each.passage === passage)];
  const promise = (candidate: Candidate): number =>
    (passageLogit(candidate) ?? Math.max(0, ...logits)) -
    4 * shareOf(candidate.lacks.itself, question) -
    (candidate.passage ? 4 : 10) * shareOf(candidate.lacks.nearby, question);
  const chosen = all.sort((a, b) => promise(b) - promise(a)).slice(0, MOST.scored);
  const own = await scorePairs(
    question.text,
    chosen.map((candidate) => candidate.reading),
  );
  return chosen.map((candidate, i): Scored => ({
    ...candidate,
    logit: own[i],
    passageLogit: passageLogit(candidate) ?? own[i],
    lacksValue: question.wants !== null && newValues(question, candidate, question.wants).length === 0,
    isAboutElse: isAboutElse(question, candidate, all),
  }));
}

function standing(question: Question, { kind, lacks, note, ...scored }: Scored): number {
  const isSteps = question.wantsSteps && (kind === 'command' || kind === 'list');
  return (
    scored.logit +
    ORDER.passage * scored.passageLogit +
    ORDER.notInItself * shareOf(lacks.itself, question) +
    ORDER.notNearby * shareOf(lacks.nearby, question) +
    (scored.lacksValue ? ORDER.noValue : 0) +
    (isSteps ? ORDER.steps : kind === 'list' || kind === 'property' ? ORDER.whole : 0) +
    (note.source === 1 ? ORDER.firstHit : 0)
  );
}

/** Whether the answer cannot do without this word, which the note never mentions. */
function isEssential(word: Keyword, question: Question, candidate: Candidate): boolean {
  if (word.owns && word.isName) return true;
  if (word.isThing && isShort(question)) return true;
  // "Luther" will do for "Martin Luther", and "Ann Smith" not for "Joe Smith".
  const isForename = word.narrows?.isName && !candidate.lacks.anywhere.includes(word.narrows);
  const isName = word.isName && !isForename;
  // A longer question may name its subject in other ways than the note, as with "University" or "UMC".
  const isPersonal = isName && word.isUnknown && /^\p{Lu}\p{Ll}/u.test(word.typed);
  if (isPersonal && startsWithName(candidate)) return true;
  if (question.keywords.length > 5) return false;
  return (
    isPersonal ||
    (isName && (isShort(question) || /\d/.test(word.folded))) ||
    hasRival(word, question, candidate)
  );
}

/** The model is so taken with a note's title that any of its properties scores well. */
function isAskedProperty(question: Question, candidate: Candidate, fits: number[]): boolean {
  if (hasAskedKey(question, candidate)) return true;
  if (fits.length > 0) return fits.every((fit) => fit > WORD_FIT.property);
  const key = candidate.text.slice(0, candidate.bodyStart);
  if (/^where\b/i.test(question.text)) return /^(?:loc|place|address|city|country)/i.test(key);
  if (/^how much\b/i.test(question.text)) return /price|cost/i.test(key);
  return question.wants === 'time' && /year|date/i.test(key);
}

interface Verdict {
  /** Null if it is ruled out, however well it scores. */
  odds: number | null;
  missed: Keyword | undefined;
}

async function check(question: Question, candidate: Scored, scorePairs: ScorePairs): Promise<Verdict> {
  const unmentioned = candidate.lacks.anywhere;
  const fits = await Promise.all(
    unmentioned.map(async ({ typed }) => (await scorePairs(typed, [candidate.reading]))[0]),
  );
  const missed = unmentioned.filter((word, i) => word.owns || fits[i] < WORD_FIT.spoken);
  const essential = missed.find((word) => isEssential(word, question, candidate));
  const telling = essential ?? missed.find(({ isName }) => isName) ?? missed[0];
  const mustHaveValue =
    candidate.kind === 'property' ||
    (question.wants !== 'time' && question.wants !== 'person' && isShort(question));
  if (
    essential ||
    candidate.isAboutElse ||
    (candidate.lacksValue && mustHaveValue) ||
    (candidate.kind === 'property' && !isAskedProperty(question, candidate, fits))
  ) {
    return { odds: null, missed: telling };
  }
  const { spoken, unrelated } = WORD_FIT;
  const strangeness = Math.min(1, (spoken - Math.min(spoken, ...fits)) / (spoken - unrelated));
  const elsewhere = candidate.lacks.nearby.filter((word) => !unmentioned.includes(word));
  const isSum = question.wants === 'price' || question.wants === 'amount';
  const odds =
    ODDS.base +
    ODDS.logit * candidate.logit +
    ODDS.passage * candidate.passageLogit +
    (candidate.note.source === 1 ? ODDS.firstHit : 0) +
    ODDS.missed * shareOf(missed, question) +
    (telling?.isName ? ODDS.name : 0) +
    (isShort(question)
      ? ODDS.short * strangeness + ODDS.elsewhere * shareOf(elsewhere, question)
      : ODDS.long) +
    (candidate.lacksValue ? ODDS.noValue : 0) +
    (candidate.lacks.itself.length === 0 && (question.keywords.length > 1 || (isSum && !candidate.lacksValue))
      ? ODDS.allWords
      : 0);
  return { odds, missed: telling };
}

/** Has the pair model read the question with each promising statement, and keeps those that survive every doubt. */
export async function findJudged(
  question: Question,
  notes: Evidence[],
  scorePairs: ScorePairs,
): Promise<Finding> {
  const scored = await scoreCandidates(question, notes, scorePairs);
  scored.sort((a, b) => standing(question, b) - standing(question, a));
  const answers: Candidate[] = [];
  let missed: Keyword | undefined;
  let checks = 0;
  let floor = -Infinity;
  let bestLogit = -Infinity;
  for (const candidate of scored) {
    // Once there is an answer, only another note's word can add to it.
    if (answers.some(({ note }) => note === candidate.note)) continue;
    if (answers.length > 0 && candidate.logit < bestLogit - RIVAL_LOGITS) continue;
    if (++checks > MOST.checked) break;
    const verdict = await check(question, candidate, scorePairs);
    if (checks === 1) missed = verdict.missed;
    if (verdict.odds === null) {
      if (candidate.isAboutElse && answers.length === 0)
        floor = Math.max(floor, candidate.logit - BELOW_REFUSED);
      continue;
    }
    const isSquare = !candidate.speaker && candidate.lacks.nearby.length === 0;
    if (candidate.logit < floor - (isSquare ? RIVAL_LOGITS : 0)) break;
    if (verdict.odds <= 0) break;
    bestLogit = Math.max(bestLogit, candidate.logit);
    answers.push(widen(question, candidate, scored));
  }
  return { answers, missed, closest: scored[0] };
}
