import * as v from 'valibot';
import type { MeaningJudge } from '../answer/quote.ts';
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
    const prepared = await this.retrieval.prepare(request, DEFAULTS.askLimit);
    const result = await this.retrieval.run({ ...prepared.job, forAnswer: true });
    const { bestSentences, NO_ANSWER } = await import('../answer/quote.ts');
    const judge = result.alpha < 1 ? await this.judgeFor(prepared.job.vector) : null;
    // If the model dies just now, the words still choose the sentences.
    const citations = await bestSentences(result, judge).catch(() => bestSentences(result, null));
    const { hits, ...common } = respond(prepared, result, started);
    const quoted: AskResponse<HitRef> = {
      answer: citations.map(({ text, source }) => `${text} [${source}]`).join('\n') || NO_ANSWER,
      kind: citations.length > 0 ? 'quoted' : 'none',
      citations,
      sources: hits,
      passages: result.evidence.map(({ source, path, part, line, page, text }) => ({
        source,
        path,
        part,
        line,
        page,
        text,
      })),
      notice: null,
      ...common,
    };
    const question = plainText(prepared.job.query);
    let response = quoted;
    if (server && question && quoted.passages.length > 0) {
      const { writeAnswer } = await import('../answer/written.ts');
      response = await writeAnswer(question, quoted, server, options);
    }
    return request.refs ? { ...response, passages: [] } : response;
  }

  private async judgeFor(question: Float32Array | null): Promise<MeaningJudge | null> {
    const availability = await this.models.availability();
    if (!question || availability.state !== 'ready') return null;
    const embed = async (text: string): Promise<Float32Array> =>
      (await this.models.embedder.embedPassages(availability, [text]))[0];
    return { question, floor: availability.model.floor, embed };
  }
}

export function askingCalls(retrieval: Retrieval, models: Models, settings: SettingsFile): AskingApi {
  const asking = new Asking(retrieval, models, settings);
  return { ask: ((request, options) => asking.ask(request, options)) as AskingApi['ask'] };
}
