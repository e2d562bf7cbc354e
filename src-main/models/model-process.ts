import { DowserError, toErrorData } from '../contract/errors.ts';
import type { Child, SpawnProcess } from '../runtime/channel.ts';
import { entryPath } from '../runtime/entries.ts';
import { connect, type Remote } from '../runtime/rpc.ts';
import type { ModelDescriptor, ModelSource } from './descriptors.ts';
import type { ModelRunner, QueryEmbedding } from './runner.ts';

/** A process that gives no answer for this long is taken to have hung. One at low priority may be starved. */
const SILENCE_MS = { foreground: 30_000, background: 600_000 };

/** No model can run on this computer. */
export class RuntimeUnavailable extends DowserError {}

/** A process that is loading the runtime, and has no model yet. */
export interface BareProcess {
  child: Child;
  runner: Remote<ModelRunner>;
  alive: boolean;
}

export function startProcess(spawn: SpawnProcess): BareProcess {
  const child = spawn(entryPath('model'), { ORT_DISABLE_TELEMETRY: '1' });
  const bare = { child, runner: connect<ModelRunner>(child), alive: true };
  child.onExit(() => (bare.alive = false));
  return bare;
}

/** A model in a process of its own. After any failure it is dead, and its owner starts another. */
export class ModelProcess<Model extends ModelSource = ModelDescriptor> {
  readonly model: Model;
  alive = true;
  hasLoaded = false;
  private readonly child: Child;
  private readonly runner: Remote<ModelRunner>;
  private readonly loaded: Promise<void>;
  private readonly silenceMs: number;
  private calls = 0;
  private idle: { ms: number; timer?: NodeJS.Timeout } | undefined;

  constructor({ child, runner }: BareProcess, model: Model, folder: string, background: boolean) {
    this.model = model;
    this.silenceMs = background ? SILENCE_MS.background : SILENCE_MS.foreground;
    this.child = child;
    this.child.onExit(() => (this.alive = false));
    this.runner = runner;
    this.loaded = this.runner.load(model, folder, background);
    // Whoever calls first is told of a failure to load.
    this.loaded.then(
      () => (this.hasLoaded = true),
      () => {},
    );
  }

  embedQuery(text: string): Promise<QueryEmbedding> {
    return this.call(() => this.runner.embedQuery(text));
  }

  embedPassage(text: string): Promise<Float32Array> {
    return this.call(() => this.runner.embedPassage(text));
  }

  scorePair(question: string, text: string): Promise<number> {
    return this.call(() => this.runner.scorePair(question, text));
  }

  /** Stops once it has had no call for this long. */
  stopWhenIdle(ms: number): void {
    clearTimeout(this.idle?.timer);
    this.idle = { ms, timer: setTimeout(() => this.calls === 0 && this.stop(), ms).unref() };
  }

  stop(): void {
    this.alive = false;
    void this.child.kill();
  }

  private async call<T>(work: () => Promise<T>): Promise<T> {
    const watchdog = setTimeout(() => this.stop(), this.silenceMs);
    this.calls++;
    try {
      await this.loaded;
      return await work();
    } catch (error) {
      this.stop();
      const { code, message } = toErrorData(error);
      if (code === 'model-unavailable') throw new RuntimeUnavailable(code, message);
      throw new DowserError('model-unavailable', `The model stopped (${message}).`);
    } finally {
      clearTimeout(watchdog);
      this.calls--;
      if (this.idle) this.stopWhenIdle(this.idle.ms);
    }
  }
}
