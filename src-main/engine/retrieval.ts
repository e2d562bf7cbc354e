import type * as v from 'valibot';
import { DowserError, toErrorData } from '../contract/errors.ts';
import {
  DEFAULTS,
  type Mode,
  MODES,
  QueryText,
  RelatedRequestSchema,
  SearchRequestSchema,
} from '../contract/request.ts';
import type { Degraded, HitRef, SearchResponse } from '../contract/response.ts';
import { validate } from '../contract/validate.ts';
import { fingerprint, type ModelDescriptor } from '../models/descriptors.ts';
import type { QueryEmbedding } from '../models/runner.ts';
import { realPath } from '../runtime/paths.ts';
import type { Remote } from '../runtime/rpc.ts';
import { normalise } from '../runtime/vector-math.ts';
import { type Query, subjectOf } from '../search/query/query.ts';
import type { ModelTraits, SearchJob, SearchResult } from '../search/retrieve.ts';
import type { Searcher } from '../search/searcher.ts';
import { ClosestSentences } from './closest-sentences.ts';
import type { Models } from './models.ts';

/** Runs some calls to the searcher, and once more if the index had to be repaired. */
export type Read = <T>(work: (searcher: Remote<Searcher>) => Promise<T>) => Promise<T>;

type Request = v.InferOutput<typeof SearchRequestSchema>;

/** A job that is ready to run, and why its mode is not the one asked for. */
export interface Prepared {
  job: SearchJob;
  rerank?: boolean;
  modeRequested: string;
  degraded: Degraded | null;
}

const invalid = (message: string): DowserError => new DowserError('invalid-request', message);

function traitsOf(model: ModelDescriptor): ModelTraits {
  return { fingerprint: fingerprint(model), floor: model.floor, englishOnly: model.englishOnly };
}

function readVector(parts: number[], model: ModelDescriptor): Float32Array {
  if (parts.length !== model.dimensions) {
    throw invalid(`vector must have ${model.dimensions} numbers, as ${model.id} gives, not ${parts.length}`);
  }
  const vector = normalise(parts);
  if (!vector) throw invalid('vector must hold finite numbers that are not all zero');
  return vector;
}

function readMode({ mode, query }: Request): {
  mode: Mode;
  modeRequested: string;
  degraded: Degraded | null;
} {
  const modeRequested = mode ?? (query === undefined ? 'vector' : DEFAULTS.mode);
  const known = MODES.find((each) => each === modeRequested.trim().toLowerCase());
  if (known) return { mode: known, modeRequested: known, degraded: null };
  const message = `${JSON.stringify(modeRequested)} is not a mode: use fts, vector or hybrid.`;
  return { mode: 'fts', modeRequested, degraded: { reason: 'unknown-mode', message } };
}

/** Turns requests into jobs for the searcher: checks them, embeds their text, and falls back when it must. */
export class Retrieval {
  private readonly models: Models;
  private readonly read: Read;
  private readonly closestSentences: ClosestSentences;
  readonly queryModel: () => Promise<ModelDescriptor>;

  constructor(models: Models, read: Read, queryModel: () => Promise<ModelDescriptor>) {
    this.queryModel = queryModel;
    this.models = models;
    this.read = read;
    this.closestSentences = new ClosestSentences(models);
  }

  async search(input: unknown): Promise<SearchResponse<HitRef>> {
    const started = performance.now();
    const prepared = await this.prepare(validate(SearchRequestSchema, input), DEFAULTS.limit);
    const { job } = prepared;
    const result = await this.run(prepared);
    if (job.vector) await this.closestSentences.show(result, job.vector, await this.queryModel());
    return respond(prepared, result, started);
  }

  async related(input: unknown): Promise<SearchResponse<HitRef>> {
    const started = performance.now();
    const { path, part, limit = DEFAULTS.limit, ...options } = validate(RelatedRequestSchema, input);
    const model = traitsOf(await this.queryModel());
    const { query, vector, ownText } = await this.read((searcher) =>
      searcher.likeness({ path: realPath(path), part }, model),
    );
    const job: SearchJob = { ...options, query, vector, model, mode: 'hybrid', limit, correct: false };
    const prepared: Prepared = { job, modeRequested: 'hybrid', degraded: null };
    if (ownText !== null) await this.addVector(prepared, ownText);
    return respond(prepared, await this.run(prepared), started);
  }

  async embed(input: unknown): Promise<number[]> {
    const text = subjectOf(await this.readQuery(validate(QueryText, input, 'the text'), true));
    if (text === '') throw invalid('the text has no words to embed');
    const embedding = await this.embedText(text);
    if ('reason' in embedding) throw new DowserError('model-unavailable', embedding.message);
    return [...embedding.vector];
  }

  async run({ job, rerank }: Prepared): Promise<SearchResult> {
    const search = (each: SearchJob): Promise<SearchResult> => this.read((searcher) => searcher.search(each));
    if (!rerank) return search(job);
    const { searchCarefully } = await import('../answer/rerank.ts');
    return searchCarefully(job, search, () => this.models.pairScorer());
  }

  async prepare(request: Request, defaultLimit: number): Promise<Prepared> {
    const { query: text, vector: parts, limit = defaultLimit, dates, rerank, ...options } = request;
    if (text === undefined && parts === undefined)
      throw invalid('the request needs a query, a vector or both');
    if (request.sort && rerank) throw invalid('rerank cannot be used with sort, which sets the order');
    const { mode, modeRequested, degraded } = readMode(request);
    if (mode !== 'fts' && !parts && /\p{L}/u.test(text ?? '')) this.models.anticipate();
    const model = await this.queryModel();
    const vector = parts ? readVector(parts, model) : null;
    const query = await this.readQuery(text ?? '', dates);
    const job: SearchJob = {
      ...options,
      query,
      vector: mode === 'fts' ? null : vector,
      model: traitsOf(model),
      mode,
      limit,
    };
    const prepared: Prepared = { job, rerank, modeRequested, degraded };
    const hasText = query.items.length > 0;
    if (vector && !hasText && modeRequested === 'fts')
      throw invalid('mode fts needs a query, not only a vector');
    if (vector && !hasText && mode === 'hybrid') {
      job.mode = 'vector';
      const message = 'A vector alone has no words to search for.';
      prepared.degraded = { reason: 'no-query-text', message };
    }
    if (!vector && hasText && mode !== 'fts') await this.addVector(prepared, subjectOf(query));
    return prepared;
  }

  private readQuery(text: string, findsDates: boolean): Promise<Query> {
    return this.read((searcher) => searcher.readQuery(text, findsDates));
  }

  /** Gives the job the text's vector, or makes it a keyword search and says why. */
  private async addVector(prepared: Prepared, text: string): Promise<void> {
    const { job } = prepared;
    const embedding = await this.embedText(text, job);
    if (!('reason' in embedding)) Object.assign(job, embedding);
    else {
      job.mode = 'fts';
      prepared.degraded = embedding;
    }
  }

  /** With a job, only if the index has vectors for it. Its words are read while the model is at work. */
  private async embedText(text: string, job?: SearchJob): Promise<QueryEmbedding | Degraded> {
    const availability = await this.models.availability(await this.queryModel());
    if (availability.state !== 'ready')
      return { reason: `model-${availability.state}`, message: availability.message };
    // The model's process starts while this one loads the index.
    this.models.embedder.keepLoaded(availability);
    const obstacle = job && (await this.read((searcher) => searcher.whyNoMeaning(job.model.fingerprint)));
    if (obstacle) return obstacle;
    const [embedding] = await Promise.all([
      this.models.embedder
        .embedQuery(availability, text)
        .catch((error): Degraded => ({ reason: 'model-crashed', message: toErrorData(error).message })),
      job && job.mode !== 'vector' && this.read((searcher) => searcher.readAhead(job)),
    ]);
    return embedding;
  }
}

export function respond(prepared: Prepared, result: SearchResult, started: number): SearchResponse<HitRef> {
  const { modeUsed, alpha, coverage, corrections, notices, total, totalIsLowerBound, hits } = result;
  const tookMs = Math.round((performance.now() - started) * 100) / 100;
  const why = result.degraded ?? prepared.degraded;
  const instead = modeUsed === 'fts' ? 'keyword' : 'meaning';
  const degraded = why && { reason: why.reason, message: `${why.message} Searching by ${instead} instead.` };
  return {
    modeRequested: prepared.modeRequested,
    modeUsed,
    alpha,
    tookMs,
    degraded,
    coverage,
    corrections,
    notices,
    total,
    totalIsLowerBound,
    hits,
  };
}
