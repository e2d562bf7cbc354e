import { type ModelDescriptor, KNOWN_MODELS } from '../src-main/models/descriptors.ts';
import { Embedder } from '../src-main/models/embedder.ts';
import { ModelFiles } from '../src-main/models/model-files.ts';
import { defaultModelDir } from '../src-main/engine.ts';
import { BATCH_PASSAGES } from '../src-main/ingest/backlog.ts';
import { forkProcess } from '../src-main/runtime/children.ts';
import { LIBRARY, passagesOf, withEngine } from './library.ts';
import type { Options } from './options.ts';
import { inOwnProcess, timed } from './processes.ts';
import { shuffled } from './random.ts';
import { count, type Outcome, printSection, times, versus } from './report.ts';
import { printTable, say } from './support.ts';

const STOCK_BATCH = 32;
const [DEFAULT_MODEL] = KNOWN_MODELS;

interface Sample {
  warmUp: string[];
  texts: string[];
}

/** Distinct passages from all over the index, so that neither side gains from repeats or from their order. */
export function samplePassages(dataDir: string, size: number): Sample {
  const all = shuffled(new Set(passagesOf(dataDir).map(({ text }) => text)));
  return { warmUp: all.slice(0, STOCK_BATCH), texts: all.slice(STOCK_BATCH, STOCK_BATCH + size) };
}

async function folderOf(model: ModelDescriptor): Promise<string> {
  return (await new ModelFiles(defaultModelDir()).locate(model)).folder;
}

async function perSecond(
  { warmUp, texts }: Sample,
  batch: number,
  embed: (some: string[]) => Promise<unknown>,
): Promise<number> {
  await embed(warmUp);
  const ms = await timed(async () => {
    for (let i = 0; i < texts.length; i += batch) await embed(texts.slice(i, i + batch));
  });
  return (1000 * texts.length) / ms;
}

export async function dowserRate(sample: Sample): Promise<number> {
  const embedder = new Embedder(forkProcess);
  const ready = { model: DEFAULT_MODEL, folder: await folderOf(DEFAULT_MODEL) };
  try {
    return await perSecond(sample, BATCH_PASSAGES, (some) => embedder.embedPassages(ready, some, Infinity));
  } finally {
    embedder.close();
  }
}

export async function stockRate({
  model,
  ...sample
}: Sample & { model: ModelDescriptor }): Promise<{ rate: number; version: string }> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { env, pipeline } = await import('@huggingface/transformers');
  env.allowRemoteModels = false;
  const extract = await pipeline('feature-extraction', await folderOf(model), { dtype: model.dtype });
  const rate = await perSecond(sample, STOCK_BATCH, (some) =>
    extract(some, { pooling: 'mean', normalize: true }),
  );
  return { rate, version: env.version };
}

export async function benchEmbedding({ wants, passages }: Options): Promise<Outcome[]> {
  const sample = samplePassages(LIBRARY.data, passages);
  printSection(
    'Embedding',
    `${DEFAULT_MODEL.id} on the same ${count(sample.texts.length)} distinct passages, drawn from the whole library, ` +
      `once the model is loaded and warm. Dowser runs the ${DEFAULT_MODEL.dtype} weights. The stock pipeline takes ` +
      `batches of ${STOCK_BATCH}, and loads fp32 unless told otherwise. The target is judged against the faster stock row.`,
  );
  say('Embedding with Dowser');
  const dowser = await dowserRate(sample);
  const stock: [name: string, rate: number][] = [];
  for (const model of KNOWN_MODELS.filter(
    ({ folder }) => wants('stock') && folder === DEFAULT_MODEL.folder,
  )) {
    say(`Embedding with the stock pipeline, ${model.dtype}`);
    await withEngine(LIBRARY.data, (engine) => engine.installModel(model.id));
    const { result } = await inOwnProcess(import.meta.url, stockRate, { ...sample, model });
    stock.push([`transformers.js ${result.version}, ${model.dtype}`, result.rate]);
  }
  printTable([
    ['Runner', 'Passages a second', "Dowser's ratio"],
    ['Dowser', dowser.toFixed(1), ''],
    ...stock.map(([name, rate]) => [name, rate.toFixed(1), times(dowser / rate)]),
  ]);
  return versus(
    'Embedding a passage',
    1000 / dowser,
    stock.map(([name, rate]) => [name, 1000 / rate]),
    2.5,
  );
}
