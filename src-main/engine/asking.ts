import * as v from 'valibot';
import type { Judges } from '../answer/quote.ts';
import { AnswerServerSchema } from '../contract/answer-server.ts';
import type { AskingApi, AskOptions, AskResponse } from '../contract/answer.ts';
import { DEFAULTS, SearchRequestSchema } from '../contract/request.ts';
import type { HitRef } from '../contract/response.ts';
import { validate } from '../contract/validate.ts';
import { plainText } from '../search/query/query.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Models } from './models.ts';
import { respond, type Retrieval } from './retrieval.ts';

class Asking {
  private readonly retrieval: Retrieval;
  private readonly models: Models;
  private readonly settings: SettingsFile;

  constructor(retrieval: Retrieval, models: Models, settings: SettingsFile) {
    this.retrieval = retrieval;
    this.models = models;
    this.settings = settings;
  }

  async ask(input: unknown, options: AskOptions = {}): Promise<AskResponse<HitRef>> {
    const started = performance.now();
    const { server: chosen = this.settings.read().answerServer } = options;
    const server = validate(v.nullable(AnswerServerSchema), chosen, 'the server');
    const request = validate(SearchRequestSchema, input);
    // The pair model loads while the search runs.
    const [scorePairs, prepared, { EVIDENCE, quoteAnswer }] = await Promise.all([
      this.models.pairScorer(),
      this.retrieval.prepare(request, DEFAULTS.askLimit),
      import('../answer/quote.ts'),
    ]);
    const { job } = prepared;
    const result = await this.retrieval.run({ ...prepared, job: { ...job, evidence: EVIDENCE } });
    const question = plainText(job.query);
    const meaning = result.modeUsed === 'fts' ? null : await this.meaningJudge(job.vector);
    const quoted = await quoteAnswer(question, result.evidence, { scorePairs, meaning });
    const { hits, ...common } = respond(prepared, result, started);
    let response: AskResponse<HitRef> = { ...quoted, sources: hits, ...common };
    if (server && quoted.kind !== 'none') {
      const { writeAnswer } = await import('../answer/written.ts');
      response = await writeAnswer(question, response, server, options);
    }
    return request.refs ? { ...response, passages: [] } : response;
  }

  private async meaningJudge(question: Float32Array | null): Promise<Judges['meaning']> {
    const ready = await this.models.availability(await this.retrieval.queryModel());
    if (!question || ready.state !== 'ready') return null;
    const { floor, englishOnly } = ready.model;
    return {
      embed: (texts) => this.models.embedder.embedPassages(ready, texts),
      question,
      floor,
      englishOnly,
    };
  }
}

export function askingCalls(retrieval: Retrieval, models: Models, settings: SettingsFile): AskingApi {
  const asking = new Asking(retrieval, models, settings);
  return { ask: ((request, options) => asking.ask(request, options)) as AskingApi['ask'] };
}
