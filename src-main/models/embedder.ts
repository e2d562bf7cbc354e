import { availableParallelism } from 'node:os';
import { DowserError, toErrorData } from '../contract/errors.ts';
import type { SpawnProcess } from '../runtime/channel.ts';
import { fingerprint, type ModelDescriptor } from './descriptors.ts';
import { ModelProcess } from './model-process.ts';
import type { QueryEmbedding } from './runner.ts';

/** A model whose files have been checked. */
export interface ReadyModel {
  model: ModelDescriptor;
  folder: string;
}

const BACKGROUND_PROCESSES = Math.max(2, Math.min(4, Math.floor(availableParallelism() / 2)));
/** For fewer passages than this, starting processes takes longer than the work. */
const WORTH_MORE_PROCESSES = 48;
const RESTART_DELAY_MS = { first: 250, longest: 60_000 };

/**
 * Turns text into vectors. Queries have a process to themselves, so they never queue behind indexing;
 * a backlog of passages gets further processes at low priority.
 */
export class Embedder {
  private readonly spawn: SpawnProcess;
  private foreground: ModelProcess | undefined;
  private background: ModelProcess[] = [];
  private lastQuery: { key: string; embedding: QueryEmbedding } | undefined;
  private crash: { message: string; count: number; retryAt: number } | undefined;
  private closed = false;

  constructor(spawn: SpawnProcess) {
    this.spawn = spawn;
  }

  /** Why the model is not being run just now. It is tried again after a delay that grows with each crash. */
  recentCrash(): string | null {
    return this.crash && Date.now() < this.crash.retryAt ? this.crash.message : null;
  }

  /** Loads the model ahead of the next query. One that never loaded is left for that query to try again. */
  keepLoaded(ready: ReadyModel): void {
    const { foreground } = this;
    if (!foreground || foreground.hasLoaded || foreground.model.id !== ready.model.id) this.start(ready);
  }

  private start(ready: ReadyModel): ModelProcess {
    if (this.foreground && !runs(this.foreground, ready)) this.foreground.stop();
    if (!this.foreground?.alive) this.foreground = this.spawnProcess(ready, false);
    return this.foreground;
  }

  async embedQuery(ready: ReadyModel, text: string): Promise<QueryEmbedding> {
    // Moving a slider repeats the query.
    const key = `${fingerprint(ready.model)}\0${ready.model.queryPrefix}${text}`;
    if (this.lastQuery?.key === key) return this.lastQuery.embedding;
    const embedding = await this.watched(this.start(ready).embedQuery(text));
    this.lastQuery = { key, embedding };
    return embedding;
  }

  /** `backlog` is how many passages wait in all. */
  embedPassages(ready: ReadyModel, texts: readonly string[], backlog = 0): Promise<Float32Array[]> {
    if (texts.length === 0) return Promise.resolve([]);
    let lanes: ModelProcess[];
    if (backlog < WORTH_MORE_PROCESSES) lanes = [this.start(ready)];
    else {
      if (!this.background.every((process) => runs(process, ready))) this.stopBackground();
      while (this.background.length < BACKGROUND_PROCESSES)
        this.background.push(this.spawnProcess(ready, true));
      // Each holds a second passage, so that it does not wait for the next message.
      lanes = [...this.background, ...this.background];
    }
    const vectors: Float32Array[] = [];
    // The longest go first, so that the processes finish together.
    const waiting = [...texts.keys()].sort((a, b) => texts[a].length - texts[b].length);
    const work = async (process: ModelProcess): Promise<void> => {
      for (let i; (i = waiting.pop()) !== undefined;) vectors[i] = await process.embedPassage(texts[i]);
    };
    return this.watched(Promise.all(lanes.map(work)).then(() => vectors));
  }

  stopBackground(): void {
    for (const process of this.background.splice(0)) process.stop();
  }

  forgetCrash(): void {
    this.crash = undefined;
  }

  close(): void {
    this.closed = true;
    this.stopBackground();
    this.foreground?.stop();
  }

  private spawnProcess({ model, folder }: ReadyModel, background: boolean): ModelProcess {
    if (this.closed) throw new DowserError('cancelled', 'Dowser is closing.');
    return new ModelProcess(this.spawn, model, folder, background);
  }

  private async watched<T>(work: Promise<T>): Promise<T> {
    try {
      const result = await work;
      this.crash = undefined;
      return result;
    } catch (error) {
      const count = (this.crash?.count ?? 0) + 1;
      const delay = Math.min(RESTART_DELAY_MS.longest, RESTART_DELAY_MS.first * 4 ** (count - 1));
      this.crash = { message: toErrorData(error).message, count, retryAt: Date.now() + delay };
      throw error;
    }
  }
}

function runs(process: ModelProcess, { model }: ReadyModel): boolean {
  return process.alive && process.model.id === model.id && fingerprint(process.model) === fingerprint(model);
}
