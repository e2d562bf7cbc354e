import { createWriteStream, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { withLock } from '../store/lock.ts';
import { bytesOf, type PinnedFile, type PinnedFiles, sha256Of } from './pinned-files.ts';

const STALL_MS = 30_000;
/** A server that asks for a longer wait than this is given up on. */
const LONGEST_WAIT_MS = 5 * 60_000;
const USUAL_WAIT_MS = 1000;
const TRIES = 5;
const BUSY_STATUSES = new Set([429, 502, 503, 504]);

export interface Download {
  /** Begins the message of a failure, as in "The model". */
  name: string;
  /** Below the root of the pinned files. */
  folder: string;
  files: readonly PinnedFile[];
  /** A file's address is this, a slash and its path. */
  baseUrl: string;
  /** Makes a file's stand-in from the path of its source. */
  makeStandIn?(source: string): Promise<Uint8Array>;
}

interface Transfer {
  baseUrl: string;
  dispatcher: Dispatcher;
  signal: AbortSignal;
  /** How much of the file in hand has arrived. */
  onBytes(bytes: number): void;
}

class Refusal extends Error {
  readonly status: number;
  readonly waitMs: number;

  constructor(status: number, retryAfter: string | null) {
    super(`the server answered ${status}`);
    this.status = status;
    const asked = /^\d+$/.test(retryAfter ?? '')
      ? Number(retryAfter) * 1000
      : Date.parse(retryAfter ?? '') - Date.now();
    this.waitMs = Number.isNaN(asked) ? USUAL_WAIT_MS : Math.max(0, asked);
  }
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Has the file written beside its place, and moves it there only once its hash is right. */
async function place(folder: string, file: PinnedFile, write: (partial: string) => Promise<void>) {
  const path = join(folder, file.path);
  const partial = `${path}.part`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await write(partial);
  const sha256 = await sha256Of(partial);
  if (sha256 === file.sha256 || sha256 === file.standIn?.sha256) return rename(partial, path);
  await rm(partial);
  throw new Error(`${file.path} has the wrong checksum`);
}

export function placeFile(
  folder: string,
  file: PinnedFile,
  source: AsyncIterable<Uint8Array> | Uint8Array[],
): Promise<void> {
  return place(folder, file, (partial) => pipeline(source, createWriteStream(partial)));
}

/** Fetches what the partial file lacks. */
async function fetchRest(file: PinnedFile, partial: string, transfer: Transfer): Promise<void> {
  const { baseUrl, dispatcher, signal, onBytes } = transfer;
  const held = sizeOf(partial);
  if (held === file.bytes) return;
  const headers = held > 0 && held < file.bytes ? { range: `bytes=${held}-` } : undefined;
  const response = await fetch(`${baseUrl}/${file.path}`, { dispatcher, signal, headers });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    throw new Refusal(response.status, response.headers.get('retry-after'));
  }
  // A server may ignore the range and send it all.
  let received = response.status === 206 ? held : 0;
  const sink = createWriteStream(partial, { flags: received > 0 ? 'a' : 'w' });
  async function* counted(body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of body) {
      if ((received += chunk.length) > file.bytes) return;
      onBytes(received);
      yield chunk;
    }
  }
  await pipeline(counted(response.body), sink);
  if (received <= file.bytes) return;
  await rm(partial);
  throw new Error(`${file.path} is larger than it should be`);
}

/** Waits for a busy server, and goes on after a broken connection for as long as that gets further. */
function fetchFile(folder: string, file: PinnedFile, transfer: Transfer): Promise<void> {
  return place(folder, file, async (partial) => {
    for (let tries = 1; ; tries++) {
      const before = sizeOf(partial);
      try {
        return await fetchRest(file, partial, transfer);
      } catch (error) {
        transfer.signal.throwIfAborted();
        const isBusy =
          error instanceof Refusal && BUSY_STATUSES.has(error.status) && error.waitMs <= LONGEST_WAIT_MS;
        if (tries === TRIES || (!isBusy && sizeOf(partial) <= before)) throw error;
        if (isBusy) await sleep(error.waitMs, undefined, { signal: transfer.signal });
      }
    }
  });
}

/** Fetches the files of a set that are missing or damaged. Every download of Dowser's goes through here. */
export async function downloadFiles(
  pinned: PinnedFiles,
  { name, files, baseUrl, makeStandIn, ...set }: Download,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const folder = join(pinned.root, set.folder);
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: STALL_MS, bodyTimeout: STALL_MS });
  let total = bytesOf(files);
  let done = 0;
  const transfer: Transfer = { baseUrl, dispatcher, signal, onBytes: (n) => onProgress(done + n, total) };

  async function obtain(file: PinnedFile): Promise<void> {
    try {
      if ((await pinned.check(folder, file)) !== 'ready') await fetchFile(folder, file, transfer);
      onProgress((done += file.bytes), total);
    } catch (error) {
      const source = error instanceof Refusal && error.status === 404 && file.standIn?.source;
      if (!source || !makeStandIn) throw error;
      total += source.bytes - file.bytes;
      await obtain(source);
      await placeFile(folder, file, [await makeStandIn(join(folder, source.path))]);
      await rm(join(folder, source.path));
    }
  }

  try {
    onProgress(0, total);
    await mkdir(pinned.root, { recursive: true, mode: 0o700 });
    const obtainAll = async (): Promise<void> => {
      for (const file of files) await obtain(file);
    };
    await withLock(pinned.root, 'download', obtainAll, signal);
  } catch (error) {
    signal.throwIfAborted();
    const { message } = toErrorData((error as Error).cause ?? error);
    const { origin } = URL.parse(baseUrl) ?? { origin: baseUrl };
    throw new DowserError('download-failed', `${name} could not be downloaded from ${origin}: ${message}.`);
  } finally {
    await dispatcher.destroy();
  }
}
