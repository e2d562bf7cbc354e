import { availableParallelism } from 'node:os';
import { DowserError, toErrorData } from '../contract/errors.ts';
import type { SpawnProcess } from '../runtime/channel.ts';
import { fingerprint, type ModelDescriptor } from './descriptors.ts';
import { type BareProcess, ModelProcess, RuntimeUnavailable, startProcess } from './model-process.ts';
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
 * a backlog of passages gets further processes at low priority, and may be for another model than the queries.
 */
export class Embedder {
  private readonly spawn: SpawnProcess;
  private readonly onNoRuntime?: (message: string) => void;
  private foreground: ModelProcess | undefined;
  private spare: BareProcess | undefined;
  private background: ModelProcess[] = [];
  private lastQuery: { key: string; embedding: QueryEmbedding } | undefined;
  private crash: { model: string; message: string; count: number; retryAt: number } | undefined;
  /** After a passage has brought a process down, passages are kept from the one that queries need. */
  private distrustsPassages = false;
  private closed = false;

  constructor(spawn: SpawnProcess, onNoRuntime?: (message: string) => void) {
    this.spawn = spawn;
    this.onNoRuntime = onNoRuntime;
  }

  /** Why the model is not being run for queries just now. It is tried again after a delay that grows with each crash. */
  recentCrash(model: ModelDescriptor): string | null {
    const { crash } = this;
    return crash?.model === model.id && Date.now() < crash.retryAt ? crash.message : null;
  }

  /** Starts the process for queries while the model's files are still being checked. */
  anticipate(): void {
    if (!this.foreground && !this.closed) this.spare ??= startProcess(this.spawn);
  }

  /** Loads the model ahead of the next query. One that never loaded is left for that query to try again. */
  keepLoaded(ready: ReadyModel): void {
    const { foreground } = this;
    if (!foreground || foreground.hasLoaded || foreground.model.id !== ready.model.id) this.start(ready);
  }

  private start(ready: ReadyModel): ModelProcess {
    if (this.foreground && runs(this.foreground, ready)) return this.foreground;
    // It may be in the middle of another model's work.
    this.foreground?.stopWhenIdle(0);
    this.foreground = this.spawnProcess(ready, false);
    return this.foreground;
  }

  async embedQuery(ready: ReadyModel, text: string): Promise<QueryEmbedding> {
    // Moving a slider repeats the query.
    const key = `${fingerprint(ready.model)}\0${ready.model.queryPrefix}${text}`;
    if (this.lastQuery?.key === key) return this.lastQuery.embedding;
    try {
      const embedding = await this.start(ready).embedQuery(text);
      this.lastQuery = { key, embedding };
      this.crash = undefined;
      return embedding;
    } catch (error) {
      const count = (this.crash?.count ?? 0) + 1;
      const retryAt =
        Date.now() + Math.min(RESTART_DELAY_MS.longest, RESTART_DELAY_MS.first * 4 ** (count - 1));
      this.crash = { model: ready.model.id, message: toErrorData(error).message, count, retryAt };
      throw this.noticed(error);
    }
  }

  /** `backlog` is how many passages wait in all. */
  async embedPassages(ready: ReadyModel, texts: readonly string[], backlog = 0): Promise<Float32Array[]> {
    if (texts.length === 0) return [];
    const lanes = this.lanesFor(ready, backlog);
    const vectors: Float32Array[] = [];
    // The longest go first, so that the processes finish together.
    const waiting = [...texts.keys()].sort((a, b) => texts[a].length - texts[b].length);
    const work = async (process: ModelProcess): Promise<void> => {
      for (let i; (i = waiting.pop()) !== undefined;) vectors[i] = await process.embedPassage(texts[i]);
    };
    try {
      await Promise.all(lanes.map(work));
      return vectors;
    } catch (error) {
      waiting.length = 0;
      this.distrustsPassages = true;
      throw this.noticed(error);
    }
  }

  /** Frees the memory of the process for queries. The next query starts another. */
  letGo(): void {
    this.foreground?.stopWhenIdle(0);
    this.foreground = undefined;
    void this.spare?.child.kill();
    this.spare = undefined;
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
    this.letGo();
  }

  private spawnProcess({ model, folder }: ReadyModel, background: boolean): ModelProcess {
    if (this.closed) throw new DowserError('cancelled', 'Dowser is closing.');
    const bare = this.spare?.alive ? this.spare : startProcess(this.spawn);
    this.spare = undefined;
    return new ModelProcess(bare, model, folder, background);
  }

  private lanesFor(ready: ReadyModel, backlog: number): ModelProcess[] {
    const isSmall = backlog < WORTH_MORE_PROCESSES;
    const isTaken = this.foreground?.alive && !runs(this.foreground, ready);
    if (isSmall && !isTaken && !this.distrustsPassages) return [this.start(ready)];
    if (!this.background.every((process) => runs(process, ready))) this.stopBackground();
    while (this.background.length < (isSmall ? 1 : BACKGROUND_PROCESSES))
      this.background.push(this.spawnProcess(ready, true));
    // Each holds a second passage, so that it does not wait for the next message.
    return [...this.background, ...this.background];
  }

  private noticed(error: unknown): unknown {
    if (error instanceof RuntimeUnavailable) this.onNoRuntime?.(error.message);
    return error;
  }
}

function runs(process: ModelProcess, { model }: ReadyModel): boolean {
  return process.alive && process.model.id === model.id && fingerprint(process.model) === fingerprint(model);
}
