import { flushCompileCache } from 'node:module';
import { constants, setPriority } from 'node:os';
import { basename } from 'node:path';
import type { PreTrainedModel, PreTrainedTokenizer, Tensor } from '@huggingface/transformers';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { normalise } from '../runtime/vector-math.ts';
import type { ModelDescriptor, ModelSource } from './descriptors.ts';
import { whyRuntimeFails } from './runtime-failure.ts';

export interface QueryEmbedding {
  vector: Float32Array;
  /** No word of the text is one that the model knows, so what it finds is likely to be chance. */
  unfamiliar: boolean;
}

/** A real word takes a token or a few; keyboard noise takes one for every letter or two. */
const LETTERS_PER_FAMILIAR_TOKEN = 2.6;

/** A longer pair is cut. The time is in proportion to the tokens. */
const PAIR_TOKENS = { question: 64, inAll: 256 };

async function loadRuntime(): Promise<typeof import('@huggingface/transformers')> {
  try {
    return await import('@huggingface/transformers');
  } catch (error) {
    const why = whyRuntimeFails(toErrorData(error).message);
    throw new DowserError(
      'model-unavailable',
      `ONNX Runtime, which runs the models, cannot be loaded on this computer (${why}).`,
    );
  }
}

/** Runs a model with transformers.js. It blocks its thread, so it lives in a process of its own. */
export class ModelRunner {
  /** It loads while the parent checks the model's files. */
  private readonly runtime = loadRuntime();
  /** Only for a model that embeds. */
  private descriptor!: ModelDescriptor;
  private tokenizer!: PreTrainedTokenizer;
  private model!: PreTrainedModel;
  private toTensor!: (ids: number[]) => Tensor;

  constructor() {
    // `load` reports a failure.
    this.runtime.catch(() => {});
  }

  /** Fails with `model-unavailable` only if no model can run here. */
  async load(source: ModelSource | ModelDescriptor, folder: string, background: boolean): Promise<void> {
    if (background) setPriority(constants.priority.PRIORITY_LOW);
    const { AutoModel, AutoTokenizer, env, Tensor } = await this.runtime;
    env.allowRemoteModels = false;
    env.useFSCache = false;
    if ('pooling' in source) this.descriptor = source;
    this.toTensor = (ids) => new Tensor('int64', BigInt64Array.from(ids, BigInt), [1, ids.length]);
    const weights = source.files.find(({ path }) => path.endsWith('.onnx'))!;
    [this.tokenizer, this.model] = await Promise.all([
      AutoTokenizer.from_pretrained(folder),
      AutoModel.from_pretrained(folder, {
        model_file_name: basename(weights.path, '.onnx'),
        // With this type the file's name gets no suffix. The file itself says what its weights are.
        dtype: 'fp32',
        session_options: {
          // A second thread shortens the wait for one text. A backlog goes faster as several processes.
          intraOpNumThreads: background ? 1 : 2,
          interOpNumThreads: 1,
          // Otherwise that thread keeps its core busy after each text, while the search needs it.
          extra: { session: { force_spinning_stop: '1' } },
        },
      }),
    ]);
    // This process is killed, and so never writes it at its end.
    flushCompileCache();
  }

  async embedQuery(text: string): Promise<QueryEmbedding> {
    const words = text.match(/[a-z]{3,}/gi) ?? [];
    const isNoise = (word: string): boolean =>
      word.length / this.tokenizer.tokenize(word).length < LETTERS_PER_FAMILIAR_TOKEN;
    const readsOtherLetters = !this.descriptor.englishOnly && /(?![a-z])\p{L}/iu.test(text);
    return {
      vector: await this.embed(this.descriptor.queryPrefix + text),
      unfamiliar: words.length > 0 && words.every(isNoise) && !readsOtherLetters,
    };
  }

  embedPassage(text: string): Promise<Float32Array> {
    return this.embed(this.descriptor.passagePrefix + text);
  }

  /** The logit of the text's answering the question. */
  async scorePair(question: string, text: string): Promise<number> {
    const asked = this.tokenizer.encode(question);
    const separator = asked.pop()!;
    const first = [...asked.slice(0, PAIR_TOKENS.question), separator];
    const content = this.tokenizer.encode(text, { add_special_tokens: false });
    const ids = [...first, ...content.slice(0, PAIR_TOKENS.inAll - first.length - 1), separator];
    const { logits } = await this.model({
      input_ids: this.toTensor(ids),
      attention_mask: this.toTensor(ids.map(() => 1)),
      token_type_ids: this.toTensor(ids.map((_, i) => (i < first.length ? 0 : 1))),
    });
    const [logit] = (logits as Tensor).data as Float32Array;
    if (!Number.isFinite(logit)) throw new Error('the model gave a score that is not a number');
    return logit;
  }

  /**
   * One text at a time: nothing is padded, and a quantised model then gives the same vector every time.
   * Text past the token limit is read in equal windows, so none of it is cut off.
   */
  private async embed(text: string): Promise<Float32Array> {
    const ids = this.tokenizer.encode(text);
    const content = ids.slice(1, -1);
    const windows = Math.max(1, Math.ceil(content.length / (this.descriptor.maxTokens - 2)));
    const size = Math.ceil(content.length / windows);
    let sum: Float32Array | undefined;
    for (let i = 0; i < windows; i++) {
      const window = [ids[0], ...content.slice(i * size, (i + 1) * size), ids[ids.length - 1]];
      const output = await this.model({
        input_ids: this.toTensor(window),
        attention_mask: this.toTensor(window.map(() => 1)),
      });
      const { data, dims } = (output.sentence_embedding ?? output.last_hidden_state) as Tensor;
      const width = dims[dims.length - 1];
      const end = this.descriptor.pooling === 'cls' ? width : data.length;
      sum ??= new Float32Array(width);
      addRows(sum, data as Float32Array, end);
    }
    const vector = sum && normalise(sum);
    if (!vector) throw new Error('the model gave a vector that is zero or not a number');
    return vector;
  }
}

function addRows(sum: Float32Array, rows: Float32Array, end: number): void {
  for (let row = 0; row < end; row += sum.length) {
    for (let i = 0; i < sum.length; i++) sum[i] += rows[row + i];
  }
}
