import type { Mode, Sort, Weights } from '../contract/request.ts';
import type { Degraded, HitRef, SearchResponse } from '../contract/response.ts';
import { matchBlocks } from '../store/keywords.ts';
import { readability } from '../text/language.ts';
import { Matcher } from '../text/matcher.ts';
import { kindOf } from './filter/kinds.ts';
import { weighPlan } from './keyword/clause-weights.ts';
import { type KeywordPlan, patternsOf, planKeywords } from './keyword/keyword-plan.ts';
import { KeywordScores } from './keyword/keyword-scores.ts';
import { type Evidence, gatherEvidence } from './present/evidence.ts';
import { hydrate, type HydrationInput, type SentenceChoice } from './present/hydrate.ts';
import { noticesFor } from './present/notices.ts';
import { type Constraint, plainText, type Query } from './query/query.ts';
import { lendPictureScores } from './rank/embedded-pictures.ts';
import { findStandings } from './rank/find-standings.ts';
import { MeaningScores } from './rank/meaning-scores.ts';
import { Ranker } from './rank/ranker.ts';
import { chooseAlpha, cosineScale, meaningOf } from './rank/scoring.ts';
import { Signals } from './rank/signals.ts';
import { sortKeys } from './rank/sorting.ts';
import type { IndexView } from './view.ts';

/** What a search needs to know of the model in use. */
export interface ModelTraits {
  fingerprint: string;
  floor: number;
  englishOnly: boolean;
}

export interface SearchJob {
  query: Query;
  /** Of unit length. Null in `fts` mode, and for a query that has no text. */
  vector: Float32Array | null;
  /** The model knows no word of the query. */
  unfamiliar?: boolean;
  model: ModelTraits;
  mode: Mode;
  weights: Weights;
  limit: number;
  offset?: number;
  sort?: Sort;
  refs: boolean;
  explain: boolean;
  passages: number;
  correct: boolean;
  /** Also load the best passages of the first hits, whole. */
  evidence?: { sources: number; passagesEach: number };
  /** Score every block and passage, as the reference for the two-stage search. */
  exhaustive?: boolean;
}

export interface SearchResult extends Omit<SearchResponse<HitRef>, 'modeRequested' | 'tookMs'> {
  evidence: Evidence[];
  sentenceChoices: SentenceChoice[];
}

/** How far from the floor to cosine 1 a match must be when the query is noise, or describes a whole note. */
const RAISED_FLOOR = { unfamiliar: 0.55, related: 0.15 };
/** How far from the floor to cosine 1 a match by meaning alone is weak. */
const WEAK_UP_TO = 0.15;
/** A related note must score this share of what the note itself does on its own words. */
const RELATED_KEYWORD_FLOOR = 0.12;

/** Why meaning cannot be searched in this index, or null. */
export function whyNoMeaning(view: IndexView, model: string): Degraded | null {
  const problem = view.db.whyNoVectors();
  if (problem) return { reason: 'vectors-unavailable', message: problem };
  if (view.mirrorFor(model)) return null;
  return { reason: 'not-embedded', message: 'No note has been indexed by meaning yet.' };
}

function alphaFor(
  { query, model, unfamiliar, weights }: SearchJob,
  plan: KeywordPlan,
  keywords: KeywordScores,
): number {
  if (weights.alpha !== undefined) return weights.alpha;
  const text = plainText(query);
  const isFoundAsTyped = keywords.top > 0 && plan.corrections.length === 0;
  const isOneTerm = !/\s/.test(text);
  return chooseAlpha({
    readability: model.englishOnly ? readability(text, plan.words, plan.isForeign) : 'english',
    isExactTerm: isOneTerm && isFoundAsTyped && (unfamiliar === true || /\P{L}|\p{Ll}\p{Lu}/u.test(text)),
    keywordCoverage: keywords.top / keywords.ideal || 0,
  });
}

/** "Gestern" is no misspelling of "western", though no note has it. */
function planFor({ lexicon }: IndexView, { text, items, date }: Query, correct: boolean): KeywordPlan {
  const plan = planKeywords(items, lexicon, correct);
  const correctsDate =
    date && plan.corrections.some(({ from }) => text.slice(date.start, date.end).includes(from));
  return correctsDate ? planKeywords(items, lexicon, false) : plan;
}

/** Reads what the words need of the index, which the search then finds in memory. */
export function readAhead(view: IndexView, { query, correct }: SearchJob): void {
  weighPlan(view, planFor(view, query, correct), true);
}

function notesWithAllWords({ db, catalog }: IndexView, { clauses }: KeywordPlan): number[] {
  const words = clauses.filter(({ role }) => role === 'word').map(({ options }) => options[0].sequence);
  if (words.length === 0) return [];
  return [...new Set(matchBlocks(db, ...words).map((block) => catalog.noteOfBlock[block]))].filter(Boolean);
}

function marked({ catalog }: IndexView, notes: readonly number[]): Uint8Array {
  const marks = new Uint8Array(catalog.size);
  for (const note of notes) marks[note] = 1;
  return marks;
}

/** Files that are known by name only stay out of a listing, unless one of its filters can mean them. */
function constraintsFor({ constraints, items, filters }: Query): Constraint[] {
  const isPlainListing =
    items.length === 0 &&
    constraints.length > 0 &&
    !filters.some(({ filter }) => kindOf(filter).listsFiles?.(filter));
  return isPlainListing ? [...constraints, { kind: 'readable' }] : constraints;
}

/** Collect, fuse, rank, and only then load text. Call it inside a snapshot, on an updated view. */
export function retrieve(view: IndexView, job: SearchJob): SearchResult {
  const { db, catalog, lexicon } = view;
  const { query, model } = job;
  const degraded = job.vector ? whyNoMeaning(view, model.fingerprint) : null;
  const mode = degraded ? 'fts' : job.mode;
  const isRelated = query.items[0]?.kind === 'terms';

  const { vector, exhaustive = false } = job;
  const mirror = vector && mode !== 'fts' ? view.mirrorFor(model.fingerprint) : null;
  const plan = planFor(view, query, job.correct && mode !== 'vector');
  const meaning = mirror && vector ? new MeaningScores(view, mirror, vector, exhaustive) : null;
  const scale = cosineScale(model.floor, meaning?.top ?? 1);
  const promiseOf = (note: number): number => (meaning ? meaningOf(meaning.cosineOf(note), scale) : 0);
  const keywords =
    mode !== 'vector' && query.items.length > 0
      ? new KeywordScores(view, plan, { isUnordered: isRelated, exhaustive, promiseOf })
      : null;
  const pictures = keywords && !isRelated ? lendPictureScores(view, keywords) : new Map();

  let alpha = mode === 'vector' ? 0 : 1;
  if (mode === 'hybrid' && keywords && meaning) alpha = alphaFor(job, plan, keywords);
  else if (mode === 'hybrid') alpha = job.weights.alpha ?? 1;
  const isNoise =
    job.unfamiliar === true &&
    !plan.clauses.some(({ options }) => options.some(({ sequence }) => lexicon.has(sequence)));
  const raise = isNoise ? RAISED_FLOOR.unfamiliar : isRelated ? RAISED_FLOOR.related : 0;
  const floor = model.floor + raise * (1 - model.floor);
  const closeCosine = model.floor + WEAK_UP_TO * (1 - model.floor);

  const filter = view.filters.forAll(constraintsFor(query));
  const withAllWords = (): number[] => notesWithAllWords(view, plan);
  const signals = new Signals({
    catalog,
    keywords,
    meaning: meaning && { scores: meaning, scale },
    // When meaning has no say in the score, it finds no notes either.
    floors: { keyword: isRelated ? RELATED_KEYWORD_FLOOR : 0, cosine: alpha === 1 ? Infinity : floor },
    // A word said once in a long passage barely moves its vector, yet the note does match.
    withAllWords: keywords || !meaning ? null : marked(view, withAllWords()),
    standings: findStandings(view, {
      query,
      correct: job.correct,
      keywords,
      alpha,
      withAllWords,
      closeCosine,
      topCosine: meaning?.top ?? 1,
    }),
    alpha,
    weights: job.weights,
    importanceOf: (note) => view.importanceOf(note),
    now: Date.now(),
  });
  const ranker = new Ranker({
    signals,
    filter,
    workspace: view.workspace,
    sortKeys: job.sort ? sortKeys(view, job.sort) : null,
  });
  const asksForNothing = !keywords && !meaning && !filter;
  const { ranked, hasDatedHit, ...count } = asksForNothing
    ? { ranked: [], hasDatedHit: false, total: 0, totalIsLowerBound: false }
    : ranker.page(job.offset ?? 0, job.limit);
  const refs = ranked.map(({ id, score, relevance }): HitRef => {
    const ref = { id, ...catalog.addressOf(id), score, relevance };
    return job.explain ? { ...ref, explain: signals.explain(id, relevance) } : ref;
  });

  const clauseWeights = keywords?.clauseWeights ?? plan.clauses.map((clause) => clause.weight);
  const wordWeights = clauseWeights.map((weight, clause) =>
    plan.clauses[clause].role === 'word' ? weight : 0,
  );
  const { evidence } = job;
  const text: HydrationInput = {
    view,
    db,
    catalog,
    keywords,
    meaning,
    pictures,
    floor,
    closeCosine,
    clauseWeights,
    matcher: new Matcher(patternsOf(plan)),
    wholeWeight: wordWeights.reduce((sum, weight) => sum + weight, 0),
    filters: query.filters.map((each) => each.filter),
    sortedBy: job.sort?.by,
  };
  return {
    modeUsed: mode,
    alpha,
    degraded,
    coverage: mirror && mirror.embedded / mirror.passages,
    corrections: plan.corrections,
    notices: noticesFor(view, query, { total: count.total, hasDatedHit }),
    ...count,
    ...(job.refs ? { hits: refs, sentenceChoices: [] } : hydrate(text, refs, job.passages)),
    evidence: evidence ? gatherEvidence(text, refs.slice(0, evidence.sources), evidence.passagesEach) : [],
  };
}
