import type { ImportOptions } from '../contract/models.ts';
import { DowserError } from '../contract/errors.ts';
import type { ModelInfo, ModelState } from '../contract/models.ts';
import { KNOWN_MODELS, type ModelDescriptor } from '../models/descriptors.ts';
import { Embedder, type ReadyModel } from '../models/embedder.ts';
import type { ModelFiles } from '../models/model-files.ts';
import type { SpawnProcess } from '../runtime/channel.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { ActivityTracker } from './activity.ts';

export type Availability =
  ({ state: 'ready' } & ReadyModel) | { state: Exclude<ModelState, 'ready'>; message: string };

/** Which model is in use, whether it can run, and getting it if it cannot. */
export class Models {
  readonly embedder: Embedder;
  private readonly files: ModelFiles;
  private readonly settings: SettingsFile;
  private readonly activity: ActivityTracker;
  private readonly spawn: SpawnProcess;
  private readonly downloads = new Map<string, { done: Promise<void>; stop: AbortController }>();
  private readonly failures = new Map<string, string>();
  private closed = false;

  constructor(files: ModelFiles, settings: SettingsFile, activity: ActivityTracker, spawn: SpawnProcess) {
    this.files = files;
    this.settings = settings;
    this.activity = activity;
    this.spawn = spawn;
    this.embedder = new Embedder(spawn);
  }

  /** The default, if the chosen model is an imported one that has been deleted. */
  inUse(): ModelDescriptor {
    const id = this.settings.read().model;
    if (id === null) return KNOWN_MODELS[0];
    const hasId = (model: ModelDescriptor): boolean => model.id === id;
    return KNOWN_MODELS.find(hasId) ?? this.files.all().find(hasId) ?? KNOWN_MODELS[0];
  }

  find(name: string): ModelDescriptor {
    const all = this.files.all();
    const model = all.find(({ id }) => `/${id}`.toLowerCase().endsWith(`/${name}`.toLowerCase()));
    if (model) return model;
    const known = all.map(({ id }) => id).join(', ');
    throw new DowserError(
      'invalid-request',
      `${name} is not a model that Dowser has. Choose one of: ${known}.`,
    );
  }

  async availability(model = this.inUse()): Promise<Availability> {
    if (this.downloads.has(model.id))
      return { state: 'downloading', message: 'The model is still downloading.' };
    const { state, folder } = await this.files.locate(model);
    if (state !== 'ready') {
      const what =
        state === 'missing' ? 'The model is not installed.' : 'A file of the model is damaged or incomplete.';
      return { state, message: `${what} ${this.failures.get(model.id) ?? ''}`.trim() };
    }
    const crash = model.id === this.inUse().id ? this.embedder.recentCrash() : null;
    return crash ? { state: 'crashed', message: crash } : { state, model, folder };
  }

  async info(model = this.inUse()): Promise<ModelInfo> {
    const availability = await this.availability(model);
    return {
      id: model.id,
      description: model.description,
      bytes: model.files.reduce((sum, file) => sum + file.bytes, 0),
      dimensions: model.dimensions,
      state: availability.state,
      message: availability.state === 'ready' ? null : availability.message,
      inUse: model.id === this.inUse().id,
      imported: model.revision === null,
    };
  }

  list(): Promise<ModelInfo[]> {
    return Promise.all(this.files.all().map((model) => this.info(model)));
  }

  get isOffline(): boolean {
    return !/^(|0|false)$/i.test(process.env.DOWSER_OFFLINE ?? '') || this.settings.read().offline;
  }

  /** Does nothing to a model that is whole. */
  async install(model: ModelDescriptor): Promise<void> {
    if ((await this.files.locate(model)).state === 'ready') return;
    if (this.closed) throw new DowserError('cancelled', 'Dowser is closing.');
    if (model.revision === null) {
      throw new DowserError(
        'model-unavailable',
        `${model.id} was imported, and its files have changed. Import it again.`,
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

  async import(folder: string, options: ImportOptions): Promise<ModelDescriptor> {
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
    return this.stopDownloads();
  }

  private async download(model: ModelDescriptor, signal: AbortSignal): Promise<void> {
    try {
      const { downloadModel } = await import('../models/download.ts');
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
