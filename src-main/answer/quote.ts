import type { Excerpt } from '../contract/answer.ts';
import { dot } from '../runtime/vector-math.ts';
import { Matcher } from '../text/matcher.ts';
import type { SearchResult } from '../search/retrieve.ts';
import { statementsOf } from './statements.ts';
import { pageOfLine } from '../search/present/snippets.ts';

export const NO_ANSWER = 'Your notes do not seem to hold an answer to that.';

/** The question's vector, and the way to get those of sentences. */
export interface MeaningJudge {
  question: Float32Array;
  floor: number;
  embed(text: string): Promise<Float32Array>;
}

interface Sentence extends Excerpt {
  /** The share of the question's words that it holds. Words only nearby count for part. */
  coverage: number;
  noteCosine: number | null;
  score: number;
}

const NEARBY_CREDIT = 0.5;
/** Half of a question's words are worth less than half: "the capital of" answers nothing. */
const COVERAGE_POWER = 1.5;
/** The model's time is in proportion to the text. Of a long statement it reads the start. */
const EMBEDDED_CHARACTERS = { each: 240, untilAnswered: 1500, inAll: 500 };
/** How much closer to the question than its note's best passage a sentence is hoped to be. */
const ABOVE_ITS_NOTE = 0.15;
const SHORTEST_CHARGED = 60;
const MOST_QUOTED = 3;
/** A further sentence is quoted if it scores this share of the best one. */
const WORTH_QUOTING = 0.85;
const SOURCE_STEP = 0.02;
const ANSWERS = { withMeaning: 0.36, byWords: 0.5 };

function candidates({ evidence, wanted }: SearchResult): Sentence[] {
  const matcher = new Matcher(wanted.patterns);
  const total = wanted.weights.reduce((sum, weight) => sum + weight, 0);
  const clausesIn = (text: string): Set<number> => new Set(matcher.find(text).map((match) => match.clause));
  const seen = new Set<string>();
  return evidence.flatMap((passage) => {
    const nearby = clausesIn(`${passage.context}\n${passage.text}`);
    const { source, path, part, pageStarts } = passage;
    return statementsOf(passage.text, passage.headings).flatMap((statement) => {
      const line = passage.line + statement.line;
      const sentence = { source, path, part, line, page: pageOfLine(pageStarts, line), text: statement.text };
      if (seen.has(sentence.text)) return [];
      seen.add(sentence.text);
      const own = clausesIn(sentence.text);
      const credit = (clause: number): number =>
        own.has(clause) ? 1 : nearby.has(clause) ? NEARBY_CREDIT : 0;
      const coverage =
        wanted.weights.reduce((sum, weight, clause) => sum + weight * credit(clause), 0) / total || 0;
      return { ...sentence, coverage, noteCosine: passage.noteCosine, score: coverage };
    });
  });
}

const standing = ({ score, source }: Sentence): number => score - SOURCE_STEP * source;
const byStanding = (a: Sentence, b: Sentence): number => standing(b) - standing(a);

/** Embedding is most of Ask's time, so the sentences go in order of promise, for as long as one might win. */
async function judged(sentences: Sentence[], judge: MeaningJudge, hasWords: boolean): Promise<Sentence[]> {
  // Puts another model's cosines on the default model's scale, where unrelated text is near 0.
  const unrelated = Math.max(0, (judge.floor - 0.22) / 0.78);
  const scored = (sentence: Sentence, cosine: number, lift = 0): Sentence => {
    const closeness = (cosine - unrelated) / (1 - unrelated) + lift;
    // A paraphrase shares no word, so closeness alone can carry a sentence.
    const score = Math.max(0.5 * closeness + 0.5 * sentence.coverage ** COVERAGE_POWER, 0.8 * closeness);
    return { ...sentence, score: hasWords ? score : closeness };
  };
  const hopefuls = sentences
    .map((sentence) => scored(sentence, sentence.noteCosine ?? 1, ABOVE_ITS_NOTE))
    .sort(byStanding);
  const done: Sentence[] = [];
  let spent = 0;
  let bar = ANSWERS.withMeaning;
  for (const hopeful of hopefuls) {
    if (spent >= EMBEDDED_CHARACTERS[bar > ANSWERS.withMeaning ? 'inAll' : 'untilAnswered']) break;
    if (hopeful.score < bar) continue;
    const text = hopeful.text.slice(0, EMBEDDED_CHARACTERS.each).toWellFormed();
    spent += Math.max(text.length, SHORTEST_CHARGED);
    const vector = await judge.embed(text);
    done.push(scored(hopeful, dot(judge.question, vector)));
    bar = Math.max(bar, done.at(-1)!.score);
  }
  return done;
}

/** The sentences of the ranked passages that best answer the question; none if no sentence is good enough. */
export async function bestSentences(result: SearchResult, judge: MeaningJudge | null): Promise<Excerpt[]> {
  const all = candidates(result);
  const sentences = (judge ? await judged(all, judge, result.wanted.patterns.length > 0) : all).sort(
    byStanding,
  );
  const least = Math.max(
    judge ? ANSWERS.withMeaning : ANSWERS.byWords,
    WORTH_QUOTING * (sentences[0]?.score ?? 0),
  );
  return sentences
    .filter((sentence) => sentence.score >= least)
    .slice(0, MOST_QUOTED)
    .map(({ source, path, part, line, page, text }) => ({ source, path, part, line, page, text }));
}
