import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { writeFile } from 'atomically';
import type { ImportOptions } from '../contract/models.ts';
import { DowserError, toErrorData } from '../contract/errors.ts';
import type { SpawnProcess } from '../runtime/channel.ts';
import { dot } from '../runtime/vector-math.ts';
import { withLock } from '../store/lock.ts';
import {
  KNOWN_MODELS,
  type ModelDescriptor,
  type ModelSource,
  PAIR_MODEL,
  WEIGHTS_FILE,
} from './descriptors.ts';
import { placeFile } from './download.ts';
import { DESCRIPTOR_FILE, IMPORTED_FOLDER, type ModelFiles } from './model-files.ts';
import { ModelProcess, startProcess } from './model-process.ts';
import { sha256Of } from './pinned-files.ts';

const SETTINGS_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
const DIMENSIONS = { fewest: 192, most: 2048 };

/** On eight different subjects, so that no two should match. */
const UNRELATED = [
  'The plumber comes on Tuesday to look at the boiler.',
  'Fold the egg whites gently into the batter.',
  'The compiler rejects this because the lifetime is too short.',
  'Quarterly revenue rose by four percent in the northern region.',
  'Her knee still hurts after a long run.',
  'The second movement is in a minor key.',
  'Prune the apple trees before the buds open.',
  'The treaty ended thirty years of war.',
];
const SAME_IN_TWO_SCRIPTS = ['The cat is sleeping on the sofa.', '猫在沙发上睡觉。'];

async function recognise(files: ModelFiles, source: string): Promise<ModelSource | undefined> {
  for (const model of [...KNOWN_MODELS, PAIR_MODEL]) {
    const states = await Promise.all(model.files.map((file) => files.check(source, file)));
    if (states.every((state) => state === 'ready')) return model;
  }
}

/** Large weights lie beside the graph, in model.onnx_data, model.onnx_data_1 and so on. */
async function dataFilesOf(source: string, weights: string): Promise<string[]> {
  const paths = (await readdir(join(source, 'onnx'))).map((name) => `onnx/${name}`);
  return paths
    .filter((path) => path.startsWith(weights) && /^[._]data(_\d+)?$/.test(path.slice(weights.length)))
    .sort();
}

async function describeFolder(source: string, options: ImportOptions): Promise<ModelDescriptor> {
  const dtype = existsSync(join(source, WEIGHTS_FILE.q8)) ? 'q8' : 'fp32';
  const paths = [...SETTINGS_FILES, WEIGHTS_FILE[dtype]];
  const absent = paths.filter((path) => !existsSync(join(source, path)));
  if (absent.length > 0) {
    throw new DowserError(
      'invalid-request',
      `${source} is not an ONNX model folder: it lacks ${absent.join(', ')}.`,
    );
  }
  paths.push(...(await dataFilesOf(source, WEIGHTS_FILE[dtype])));
  const files = await Promise.all(
    paths.map(async (path) => ({
      path,
      bytes: (await stat(join(source, path))).size,
      sha256: await sha256Of(join(source, path)),
    })),
  );
  const poolingFile = join(source, '1_Pooling', 'config.json');
  const usesCls =
    existsSync(poolingFile) && JSON.parse(await readFile(poolingFile, 'utf8')).pooling_mode_cls_token;
  const id = `${IMPORTED_FOLDER}/${basename(source)}`;
  return {
    id,
    description: 'Imported. Not tested with Dowser.',
    folder: id,
    revision: null,
    files,
    dtype,
    maxTokens: 256,
    pooling: options.pooling ?? (usesCls ? 'cls' : 'mean'),
    queryPrefix: options.queryPrefix ?? '',
    passagePrefix: options.passagePrefix ?? '',
    // Found by `calibrate`.
    dimensions: 0,
    floor: 0,
    englishOnly: true,
  };
}

/** Runs the model to learn its size, what it scores unrelated text, and whether it reads beyond English. */
async function calibrate(
  spawn: SpawnProcess,
  model: ModelDescriptor,
  source: string,
): Promise<ModelDescriptor> {
  const process = new ModelProcess(startProcess(spawn), model, source, false);
  try {
    const sentences = [...UNRELATED, ...SAME_IN_TWO_SCRIPTS];
    const passages = await Promise.all(sentences.map((text) => process.embedPassage(text)));
    const queries = await Promise.all(sentences.map(async (text) => (await process.embedQuery(text)).vector));
    const dimensions = passages[0].length;
    if (dimensions % 8 !== 0 || dimensions < DIMENSIONS.fewest || dimensions > DIMENSIONS.most) {
      throw new Error(
        `it has ${dimensions} dimensions, not a multiple of 8 from ${DIMENSIONS.fewest} to ${DIMENSIONS.most}`,
      );
    }
    const chance = UNRELATED.flatMap((_, i) => passages.slice(0, i).map((other) => dot(queries[i], other)));
    const usual = chance.reduce((sum, cosine) => sum + cosine) / chance.length;
    // The default model's floor lies this far along the way from unrelated to identical.
    const floor = usual + (1 - usual) * KNOWN_MODELS[0].floor;
    const acrossScripts = dot(queries[sentences.length - 2], passages[sentences.length - 1]);
    return { ...model, dimensions, floor, englishOnly: acrossScripts < (floor + 1) / 2 };
  } catch (error) {
    throw new DowserError(
      'model-unavailable',
      `The model in ${source} cannot be used: ${toErrorData(error).message}`,
    );
  } finally {
    process.stop();
  }
}

/** Copies a model from a local folder. One that Dowser knows is recognised by its checksums. */
export async function importModel(
  files: ModelFiles,
  spawn: SpawnProcess,
  source: string,
  options: ImportOptions,
): Promise<ModelSource> {
  const hasOptions = Object.values(options).some((option) => option !== undefined);
  const known = hasOptions ? undefined : await recognise(files, source);
  const model = known ?? (await calibrate(spawn, await describeFolder(source, options), source));
  const folder = join(files.root, model.folder);
  await mkdir(files.root, { recursive: true, mode: 0o700 });
  // A download of the same model would write to the same partial files.
  await withLock(files.root, 'download', async () => {
    for (const file of model.files) await placeFile(folder, file, createReadStream(join(source, file.path)));
  });
  if (model.revision === null) await writeFile(join(folder, DESCRIPTOR_FILE), JSON.stringify(model, null, 2));
  return model;
}
