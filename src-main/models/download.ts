import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { withLock } from '../store/lock.ts';
import type { ModelDescriptor, ModelFile } from './descriptors.ts';
import { type ModelFiles, sha256Of } from './model-files.ts';

const STALL_MS = 30_000;

/** Writes beside the file's place, and moves it there only once its hash is right. */
export async function placeFile(
  folder: string,
  file: ModelFile,
  source: AsyncIterable<Uint8Array>,
): Promise<void> {
  const path = join(folder, file.path);
  const partial = `${path}.part`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    await pipeline(source, createWriteStream(partial));
    if ((await sha256Of(partial)) !== file.sha256) throw new Error(`${file.path} has the wrong checksum`);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

async function* fetchFile(
  url: string,
  file: ModelFile,
  signal: AbortSignal,
  onBytes: (bytes: number) => void,
): AsyncIterable<Uint8Array> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('the server stopped answering')), STALL_MS);
  try {
    const response = await fetch(url, { signal: AbortSignal.any([signal, stalled.signal]) });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    let received = 0;
    for await (const chunk of response.body) {
      timer.refresh();
      received += chunk.length;
      if (received > file.bytes) throw new Error(`${file.path} is larger than it should be`);
      onBytes(chunk.length);
      yield chunk;
    }
  } finally {
    clearTimeout(timer);
  }
}

/** Fetches the files of the model that are missing or damaged. This is Dowser's only download. */
export async function downloadModel(
  files: ModelFiles,
  model: ModelDescriptor,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const folder = join(files.modelDir, model.folder);
  const total = model.files.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  const advance = (bytes: number): void => onProgress((done += bytes), total);
  const fetchAll = async (): Promise<void> => {
    for (const file of model.files) {
      const url = `${hub}/${model.folder}/resolve/${model.revision}/${file.path}`;
      if ((await files.check(folder, file)) === 'ready') advance(file.bytes);
      else await placeFile(folder, file, fetchFile(url, file, signal, advance));
    }
  };
  try {
    advance(0);
    await mkdir(files.modelDir, { recursive: true, mode: 0o700 });
    await withLock(files.modelDir, 'download', fetchAll, signal);
  } catch (error) {
    signal.throwIfAborted();
    const { message } = toErrorData((error as Error).cause ?? error);
    throw new DowserError('download-failed', `The model could not be downloaded from ${hub}: ${message}.`);
  }
}
