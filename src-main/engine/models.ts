import type { ImportOptions, ModelInfo, ModelState } from '../contract/models.ts';
import { DowserError } from '../contract/errors.ts';
import {
  fingerprint,
  KNOWN_MODELS,
  type ModelDescriptor,
  type ModelSource,
  PAIR_MODEL,
} from '../models/descriptors.ts';
import { Embedder, type ReadyModel } from '../models/embedder.ts';
import { lostModel, type ModelFiles } from '../models/model-files.ts';
import { PairScorer, type ScorePairs } from '../models/pair-scorer.ts';
import { bytesOf } from '../models/pinned-files.ts';
import { RuntimeFailure } from '../models/runtime-failure.ts';
import type { SpawnProcess } from '../runtime/channel.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { ActivityTracker } from './activity.ts';

export interface Unavailable {
  state: Exclude<ModelState, 'ready'>;
  message: string;
  remedy: string;
}

export type Availability = ({ state: 'ready' } & ReadyModel) | Unavailable;

const REMEDY = {
  install: 'Run "dowser model install", or "dowser model import <folder>" with no network.',
  imported: 'Import it again with "dowser model import <folder>", or choose another with "dowser model use".',
  runtime: 'Search by keyword on this computer.',
  wait: 'Wait until it is done.',
};

/** Which model is in use, whether it can run, and getting it if it cannot. */
export class Models {
  readonly embedder: Embedder;
  private readonly pairs: PairScorer;
  private readonly runtimeFailure: RuntimeFailure;
  private readonly files: ModelFiles;
  private readonly settings: SettingsFile;
  private readonly activity: ActivityTracker;
  private readonly spawn: SpawnProcess;
  private readonly downloads = new Map<string, { done: Promise<void>; stop: AbortController }>();
  private readonly failures = new Map<string, string>();
  private hasAnticipated = false;
  private closed = false;

  constructor(files: ModelFiles, settings: SettingsFile, activity: ActivityTracker, spawn: SpawnProcess) {
    this.files = files;
    this.settings = settings;
    this.activity = activity;
    this.spawn = spawn;
    this.runtimeFailure = new RuntimeFailure(settings.dataDir);
    this.embedder = new Embedder(spawn, (message) => this.runtimeFailure.record(message));
    this.pairs = new PairScorer(spawn);
  }

  /** A chosen model whose folder is gone is still the one in use: another in its place would drop its vectors. */
  inUse(): ModelDescriptor {
    const id = this.settings.read().model;
    if (id === null) return KNOWN_MODELS[0];
    const hasId = (model: ModelDescriptor): boolean => model.id === id;
    return KNOWN_MODELS.find(hasId) ?? this.files.all().find(hasId) ?? lostModel(id);
  }

  /** The model that gives vectors with this fingerprint, if Dowser still knows it. */
  byFingerprint(print: string): ModelDescriptor | undefined {
    const fits = (model: ModelDescriptor): boolean => fingerprint(model) === print;
    return [this.inUse(), ...KNOWN_MODELS].find(fits) ?? this.files.all().find(fits);
  }

  find(name: string): ModelSource {
    const all = this.all();
    const model = all.find(({ id }) => `/${id}`.toLowerCase().endsWith(`/${name}`.toLowerCase()));
    if (model) return model;
    const known = all.map(({ id }) => id).join(', ');
    throw new DowserError(
      'invalid-request',
      `${name} is not a model that Dowser has. Choose one of: ${known}.`,
    );
  }

  async availability(model = this.inUse()): Promise<Availability> {
    const found = await this.locate(model);
    if (found.state !== 'ready') return found;
    const crash = this.embedder.recentCrash(model);
    return crash ? { state: 'crashed', message: crash, remedy: REMEDY.install } : { ...found, model };
  }

  /** A query is about to be embedded. Only the first needs the head start. */
  anticipate(): void {
    if (this.hasAnticipated) return;
    this.hasAnticipated = true;
    if (this.files.seemsThere(this.inUse()) && !this.runtimeFailure.read()) this.embedder.anticipate();
  }

  /** The way to score pairs, or why there is none. The model starts to load at once. */
  async pairScorer(): Promise<ScorePairs | Unavailable> {
    const found = await this.locate(PAIR_MODEL);
    return found.state === 'ready' ? this.pairs.open(found.folder) : found;
  }

  async info(model: ModelSource | ModelDescriptor = this.inUse()): Promise<ModelInfo> {
    const embeds = 'dimensions' in model;
    const found = await (embeds ? this.availability(model) : this.locate(model));
    return {
      id: model.id,
      description: model.description,
      role: embeds ? 'meaning' : 'answers',
      bytes: bytesOf(model.files),
      dimensions: embeds ? model.dimensions : 0,
      state: found.state,
      message: found.state === 'ready' ? null : found.message,
      remedy: found.state === 'ready' ? null : found.remedy,
      inUse: model.id === this.inUse().id,
      imported: model.revision === null,
    };
  }

  list(): Promise<ModelInfo[]> {
    return Promise.all(this.all().map((model) => this.info(model)));
  }

  get isOffline(): boolean {
    return !/^(|0|false)$/i.test(process.env.DOWSER_OFFLINE ?? '') || this.settings.read().offline;
  }

  /**
   * Does nothing to a model that is whole. The pair model comes with any other; Ask does without it,
   * so only its own state tells of its failure.
   */
  async install(model: ModelSource): Promise<void> {
    this.runtimeFailure.forget();
    await this.obtain(model);
    if (model !== PAIR_MODEL) await this.obtain(PAIR_MODEL).catch(() => {});
  }

  private async obtain(model: ModelSource): Promise<void> {
    if ((await this.files.locate(model)).state === 'ready') return;
    if (this.closed) throw new DowserError('cancelled', 'Dowser is closing.');
    if (model.revision === null) {
      throw new DowserError(
        'model-unavailable',
        `${model.id} was imported, and its files are missing or have changed. Import it again.`,
      );
    }
    if (this.isOffline) {
      throw new DowserError('download-failed', 'The model is not installed, and downloads are turned off.');
    }
    if (!this.downloads.has(model.id)) {
      const stop = new AbortController();
      this.downloads.set(model.id, { done: this.download(model, stop.signal), stop });
    }
    return this.downloads.get(model.id)?.done;
  }

  async import(folder: string, options: ImportOptions): Promise<ModelSource> {
    const { importModel } = await import('../models/import-model.ts');
    return importModel(this.files, this.spawn, folder, options);
  }

  async stopDownloads(): Promise<void> {
    const running = [...this.downloads.values()];
    for (const { stop } of running) stop.abort(new DowserError('cancelled', 'The download was stopped.'));
    await Promise.allSettled(running.map(({ done }) => done));
  }

  close(): Promise<void> {
    this.closed = true;
    this.embedder.close();
    this.pairs.close();
    return this.stopDownloads();
  }

  private all(): ModelSource[] {
    const [inUse, all] = [this.inUse(), this.files.all()];
    return [...all, ...(all.some(({ id }) => id === inUse.id) ? [] : [inUse]), PAIR_MODEL];
  }

  private async locate(model: ModelSource): Promise<{ state: 'ready'; folder: string } | Unavailable> {
    const noRuntime = this.runtimeFailure.read();
    if (noRuntime) return { state: 'crashed', message: noRuntime, remedy: REMEDY.runtime };
    if (this.downloads.has(model.id))
      return { state: 'downloading', message: 'The model is still downloading.', remedy: REMEDY.wait };
    const { state, folder } = await this.files.locate(model);
    if (state === 'ready') return { state, folder };
    const what =
      state === 'missing' ? 'The model is not installed.' : 'A file of the model is damaged or incomplete.';
    const message = `${what} ${this.failures.get(model.id) ?? ''}`.trim();
    return { state, message, remedy: model.revision === null ? REMEDY.imported : REMEDY.install };
  }

  private async download(model: ModelSource, signal: AbortSignal): Promise<void> {
    try {
      const { downloadModel } = await import('../models/download-model.ts');
      await downloadModel(this.files, model, signal, (done, total) =>
        this.activity.progress('download', done, total),
      );
      this.failures.delete(model.id);
    } catch (error) {
      this.failures.set(model.id, (error as Error).message);
      throw error;
    } finally {
      this.downloads.delete(model.id);
      this.activity.finish('download');
      this.activity.resultsChanged();
    }
  }
}
