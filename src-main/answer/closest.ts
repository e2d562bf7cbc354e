import { dot } from '../runtime/vector-math.ts';
import type { Evidence } from '../search/present/evidence.ts';
import { type Candidate, candidatesIn } from './candidates.ts';
import { hasAskedKey, hasRival, isAboutElse, newValues } from './doubts.ts';
import { isShort, type Keyword, type Question, shareOf } from './question.ts';
import type { Finding } from './quote.ts';
import { isEnglish, languageOf } from './vocabulary.ts';

/** The embedding model, and the question's vector. */
export interface Meaning {
  embed: (texts: string[]) => Promise<Float32Array[]>;
  question: Float32Array;
  floor: number;
  englishOnly: boolean;
}

/** 0 at the model's floor, and 1 for the question itself. */
async function closenessOf(texts: string[], { embed, question, floor }: Meaning): Promise<number[]> {
  return (await embed(texts)).map((vector) => (dot(vector, question) - floor) / (1 - floor));
}

const MOST_EMBEDDED = 10;
const LONGEST_EMBEDDED = 300;
/** A word that is only near the statement, or only somewhere in its note, counts as this much of a miss. */
const MISS = { nearby: 0.3, elsewhere: 0.7 };
/** The share of the question's words that is enough, and the closeness that is enough with fewer. */
const ENOUGH = { words: 0.7, closeness: 0.4, someWords: 0.55 };
const SOURCE_STEP = 0.02;

function coverage(question: Question, { lacks }: Candidate): number {
  const [itself, nearby] = [shareOf(lacks.itself, question), shareOf(lacks.nearby, question)];
  const anywhere = shareOf(lacks.anywhere, question);
  return 1 - MISS.nearby * (itself - nearby) - MISS.elsewhere * (nearby - anywhere) - anywhere;
}

const isTranslated = (question: Question, { note }: Candidate): boolean =>
  languageOf(question.text) !== languageOf(note.opening);

/** A name or a qualifier that the note never mentions. Between languages only a name stays the same. */
function essentialMiss(question: Question, candidate: Candidate): Keyword | undefined {
  const isBetweenLanguages = isTranslated(question, candidate);
  return candidate.lacks.anywhere.find((word) => {
    if (isBetweenLanguages) return word.isName && question.isEnglish && /\p{sc=Latin}/u.test(candidate.text);
    // In German every noun has a capital.
    if (!question.isEnglish) return word.isName && isShort(question);
    return word.isName || (word.isThing && isShort(question)) || hasRival(word, question, candidate);
  });
}

function isRuledOut(question: Question, candidate: Candidate, all: Candidate[]): boolean {
  const { wants } = question;
  if (candidate.kind === 'property' && !hasAskedKey(question, candidate)) return true;
  if (wants && isEnglish(candidate.text) && newValues(question, candidate, wants).length === 0) return true;
  return isAboutElse(question, candidate, all) || !!essentialMiss(question, candidate);
}

/** With no model to judge an answer: the statement with most of the question's words, or closest in meaning. */
export async function findClosest(
  question: Question,
  notes: Evidence[],
  meaning: Meaning | null,
): Promise<Finding> {
  const candidates = notes.flatMap((note) => candidatesIn(note, question));
  const all = candidates
    .map((candidate) => ({
      candidate,
      words: question.keywords.length > 0 ? coverage(question, candidate) : 0,
    }))
    .sort((a, b) => b.words - a.words - SOURCE_STEP * (b.candidate.note.source - a.candidate.note.source));
  const left = all
    .filter(({ candidate }) => !isRuledOut(question, candidate, candidates))
    .slice(0, MOST_EMBEDDED);
  const readings = left.map(({ candidate }) => candidate.reading.slice(0, LONGEST_EMBEDDED).toWellFormed());
  const close = meaning && (await closenessOf(readings, meaning));
  const answers = left
    .map((each, i) => ({ ...each, close: close?.[i] ?? 0 }))
    .filter(
      ({ candidate, words, close: near }) =>
        words >= ENOUGH.words ||
        (near >= ENOUGH.closeness && (words >= ENOUGH.someWords || isTranslated(question, candidate))),
    )
    .sort((a, b) => b.words + b.close - a.words - a.close)
    .map(({ candidate }) => candidate);
  const closest = all.at(0)?.candidate;
  return { answers, missed: closest && essentialMiss(question, closest), closest };
}
