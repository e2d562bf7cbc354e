import { DowserError, toErrorData } from '../contract/errors.ts';
import type { Child, SpawnProcess } from '../runtime/channel.ts';
import { entryPath } from '../runtime/entries.ts';
import { connect, type Remote } from '../runtime/rpc.ts';
import type { ModelDescriptor } from './descriptors.ts';
import type { ModelRunner, QueryEmbedding } from './runner.ts';

/** A process that gives no answer for this long is taken to have hung. One at low priority may be starved. */
const SILENCE_MS = { foreground: 30_000, background: 600_000 };

/** A model in a process of its own. After any failure it is dead, and its owner starts another. */
export class ModelProcess {
  readonly model: ModelDescriptor;
  alive = true;
  hasLoaded = false;
  private readonly child: Child;
  private readonly runner: Remote<ModelRunner>;
  private readonly loaded: Promise<void>;
  private readonly silenceMs: number;

  constructor(spawn: SpawnProcess, model: ModelDescriptor, folder: string, background: boolean) {
    this.model = model;
    this.silenceMs = background ? SILENCE_MS.background : SILENCE_MS.foreground;
    this.child = spawn(entryPath('model'), { ORT_DISABLE_TELEMETRY: '1' });
    this.child.onExit(() => (this.alive = false));
    this.runner = connect<ModelRunner>(this.child);
    this.loaded = this.runner.load(model, folder, background);
    // Whoever embeds first is told of a failure to load.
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

  stop(): void {
    this.alive = false;
    void this.child.kill();
  }

  private async call<T>(work: () => Promise<T>): Promise<T> {
    const watchdog = setTimeout(() => this.stop(), this.silenceMs);
    try {
      await this.loaded;
      return await work();
    } catch (error) {
      this.stop();
      throw new DowserError('model-unavailable', `The model stopped (${toErrorData(error).message}).`);
    } finally {
      clearTimeout(watchdog);
    }
  }
}
