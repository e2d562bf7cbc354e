import { toErrorData } from '../contract/errors.ts';
import type { HitRef, Standing } from '../contract/response.ts';
import type { ScorePairs } from '../models/pair-scorer.ts';
import type { Evidence } from '../search/present/evidence.ts';
import { plainText } from '../search/query/query.ts';
import type { SearchJob, SearchResult } from '../search/retrieve.ts';
import { inContext, passageText, propertyLine } from './passages.ts';
import { isEnglish } from './vocabulary.ts';

/** How many of the leading notes the pair model reads, and how many passages of each. */
const LEADING = { sources: 15, passagesEach: 2 };
/** The model's share of relevance. */
const SAY = 0.45;
/** Its logits lie within this of 0. */
const LOGIT_SPAN = 12;

type Search = (job: SearchJob) => Promise<SearchResult>;

function readingsOf(note: Evidence): string[] {
  const passages = note.passages.map((passage) =>
    inContext(note, passageText(note, passage), passage.heading),
  );
  return passages.length > 0 ? passages : [inContext(note, note.properties.map(propertyLine).join('. '))];
}

const isLifted = (standing: Standing | undefined): boolean =>
  standing === 'dated' || standing === 'described';

/** From 0 to 1. A note that comes before or after the rest by its standing keeps that place. */
function fitOf(logit: number, standing: Standing | undefined, hasLifted: boolean): number {
  const fit = Math.min(1, Math.max(0, (logit + LOGIT_SPAN) / (2 * LOGIT_SPAN)));
  if (standing === 'named') return 1;
  if (isLifted(standing)) return (1 + fit) / 2;
  if (standing) return 0;
  return hasLifted ? fit / 2 : fit;
}

/**
 * Only the leading notes earn any of the model's share, so they stay ahead of the rest,
 * and the order is the same on every page and for every limit.
 */
async function reranked(job: SearchJob, search: Search, scorePairs: ScorePairs): Promise<SearchResult> {
  const { weights, limit, offset = 0 } = job;
  const result = await search({
    ...job,
    weights: { ...weights, relevance: weights.relevance * (1 - SAY) },
    offset: 0,
    limit: Math.max(LEADING.sources, offset + limit),
    explain: true,
    evidence: { ...LEADING, passagesEach: Math.max(LEADING.passagesEach, job.evidence?.passagesEach ?? 0) },
  });
  const logits = await Promise.all(
    result.evidence.map(async (note) => {
      const readings = readingsOf(note).slice(0, LEADING.passagesEach);
      return Math.max(...(await scorePairs(plainText(job.query), readings)));
    }),
  );
  const hasLifted = result.hits.slice(0, LEADING.sources).some(({ explain }) => isLifted(explain!.standing));
  const withSay = ({ explain, ...hit }: HitRef, logit: number | undefined): HitRef => {
    const fit = logit === undefined ? 0 : fitOf(logit, explain!.standing, hasLifted);
    const pair = weights.relevance * SAY * fit;
    return {
      ...hit,
      score: hit.score + pair,
      relevance: (1 - SAY) * hit.relevance + SAY * fit,
      ...(job.explain && { explain: { ...explain!, pair: logit, parts: { ...explain!.parts, pair } } }),
    };
  };
  const ranked = result.hits
    .map((hit, i) => ({ hit: withSay(hit, logits[i]), note: result.evidence.at(i) }))
    .sort((a, b) => b.hit.score - a.hit.score)
    .slice(offset, offset + limit);
  return {
    ...result,
    hits: ranked.map(({ hit }) => hit),
    evidence: ranked
      .slice(0, job.evidence?.sources ?? 0)
      .flatMap(({ note }, i) => (note ? { ...note, source: i + 1 } : [])),
  };
}

/** A search in which the pair model has a share of relevance; or, if it cannot, a plain one that says why. */
export async function searchCarefully(
  job: SearchJob,
  search: Search,
  openScorer: () => Promise<ScorePairs | { message: string }>,
): Promise<SearchResult> {
  const text = plainText(job.query);
  const plainly = async (why: string): Promise<SearchResult> => {
    const result = await search(job);
    const notice = { kind: 'not-reranked', message: `Not reranked. ${why}`, text } as const;
    return { ...result, notices: [...result.notices, notice] };
  };
  if (text === '') return plainly('The query has no words for the model to read.');
  if (!isEnglish(text)) return plainly('The model reads only English.');
  const scorePairs = await openScorer();
  if ('message' in scorePairs) return plainly(scorePairs.message);
  return reranked(job, search, scorePairs).catch((error) => {
    const { code, message } = toErrorData(error);
    if (code !== 'model-unavailable') throw error;
    return plainly(message);
  });
}
