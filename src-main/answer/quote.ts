import { type AskResponse, type Citation, type Excerpt, NOTES_DISAGREE } from '../contract/answer.ts';
import { toErrorData } from '../contract/errors.ts';
import type { Range } from '../contract/response.ts';
import type { ScorePairs } from '../models/pair-scorer.ts';
import type { Evidence } from '../search/present/evidence.ts';
import type { Candidate } from './candidates.ts';
import { findClosest, type Meaning } from './closest.ts';
import { settle } from './disagreement.ts';
import { newValues } from './doubts.ts';
import { findJudged } from './judged.ts';
import { excerptOf, lineOf, passageText } from './passages.ts';
import { isShort, type Keyword, type Question, readQuestion } from './question.ts';
import { reword } from './reword.ts';
import { isEnglish } from './vocabulary.ts';

/** The statements that answer, the best first; and a word of the question that the closest note lacks. */
export interface Finding {
  answers: Candidate[];
  missed: Keyword | undefined;
  closest?: Candidate;
}

export interface Judges {
  /** The pair model, or why there is none. */
  scorePairs: ScorePairs | { message: string };
  meaning: Meaning | null;
}

export type QuotedAnswer = Pick<
  AskResponse,
  'answer' | 'kind' | 'citations' | 'passages' | 'missedWord' | 'disagree' | 'closestOnly' | 'notice'
>;

/** How many passages of each source are read, in the search's order. */
const PASSAGES_READ = [3, 2, 1, 1, 1];
export const EVIDENCE = { sources: PASSAGES_READ.length, passagesEach: PASSAGES_READ[0] };

const NO_ANSWER = 'Your notes do not seem to hold an answer to that.';
/** With more values than this in a quote, there is no telling which one answers. */
const MOST_MARKED = 2;

function answeringWords(question: Question, candidate: Candidate): Range[] {
  const { kind, text, bodyStart } = candidate;
  if (bodyStart > 0 && (kind === 'property' || !text.includes('\n', bodyStart)))
    return [[bodyStart, text.length]];
  const values = question.wants ? newValues(question, candidate, question.wants) : [];
  return values.length <= MOST_MARKED ? values : [];
}

/** A short question that finds no answer is tried once more, in the words of the closest statement. */
async function inEitherWords(
  question: Question,
  notes: Evidence[],
  meaning: Meaning | null,
  find: (question: Question, notes: Evidence[]) => Promise<Finding>,
): Promise<Finding> {
  const finding = await find(question, notes);
  const { answers, closest } = finding;
  if (answers.length > 0 || !closest || !meaning?.englishOnly || !isShort(question)) return finding;
  const reworded = await reword(question, closest, meaning.embed).catch(() => null);
  const second = reworded && (await find(reworded, [closest.note]));
  return second?.answers.length ? second : finding;
}

/** `whyUnjudged` is null if the pair model had the say. */
async function findAnswers(question: Question, notes: Evidence[], { scorePairs, meaning }: Judges) {
  const closest = async (among: Evidence[], whyUnjudged: string) => {
    const reader = meaning && (question.isEnglish || !meaning.englishOnly) ? meaning : null;
    const finding = await inEitherWords(question, among, reader, (worded, some) =>
      // If the model dies just now, the words still choose.
      findClosest(worded, some, reader).catch(() => findClosest(worded, some, null)),
    );
    return { ...finding, whyUnjudged };
  };
  const otherLanguage = 'It reads only English.';
  if (!question.isEnglish) return closest(notes, otherLanguage);
  if ('message' in scorePairs) return closest(notes, scorePairs.message);
  const { english = [], other = [] } = Object.groupBy(notes, (note) =>
    isEnglish(note.passages[0] ? passageText(note, note.passages[0]) : '') ? 'english' : 'other',
  );
  try {
    const finding = await inEitherWords(question, english, meaning, (worded, some) =>
      findJudged(worded, some, scorePairs),
    );
    const judged = { ...finding, whyUnjudged: null };
    if (judged.answers.length > 0 || other.length === 0) return judged;
    const unjudged = await closest(other, otherLanguage);
    return unjudged.answers.length > 0 ? unjudged : judged;
  } catch (error) {
    const { code, message } = toErrorData(error);
    if (code !== 'model-unavailable') throw error;
    return closest(notes, message);
  }
}

/** Answers with the notes' own words, or says that they hold no answer. */
export async function quoteAnswer(text: string, evidence: Evidence[], judges: Judges): Promise<QuotedAnswer> {
  const question = readQuestion(text);
  const notes = evidence
    .map((note, i) => ({ ...note, passages: note.passages.slice(0, PASSAGES_READ[i]) }))
    .filter(({ conflictCopy }) => !conflictCopy);
  const { answers, missed, closest, whyUnjudged } = await findAnswers(question, text ? notes : [], judges);
  const citations = settle(question, answers, notes).map((answer): Citation => ({
    ...excerptOf(answer.note, answer.line, answer.text),
    ranges: answeringWords(question, answer),
  }));
  const passages = notes.flatMap((note): Excerpt[] =>
    note.passages.map((passage) => excerptOf(note, lineOf(passage), passageText(note, passage))),
  );
  const common = { citations, passages: passages.filter((passage) => passage.text.trim() !== '') };
  if (citations.length === 0) {
    // The reader takes the closest note to be the first that is listed.
    const missedWord = closest?.note.source === 1 ? (missed?.typed ?? null) : null;
    const answer = missedWord ? `${NO_ANSWER} The closest note does not mention "${missedWord}".` : NO_ANSWER;
    return { ...common, kind: 'none', answer, missedWord, disagree: false, closestOnly: false, notice: null };
  }
  const disagree = citations.length > 1;
  const quotes = citations.map((citation) => `${citation.text} [${citation.source}]`);
  return {
    ...common,
    kind: 'quoted',
    answer: [...(disagree ? [NOTES_DISAGREE] : []), ...quotes].join('\n'),
    missedWord: null,
    disagree,
    closestOnly: whyUnjudged !== null,
    notice:
      whyUnjudged &&
      `This is only the closest passage, since the model for answers could not judge it. ${whyUnjudged}`,
  };
}
