import type { EngineApi } from './contract/engine-api.ts';
import { toErrorData } from './contract/errors.ts';
import { PreferencesPatchSchema, type Settings } from './contract/settings.ts';
import { Text, validate } from './contract/validate.ts';
import { fingerprint } from './models/descriptors.ts';
import { ModelFiles } from './models/model-files.ts';
import { ActivityTracker } from './engine/activity.ts';
import { askingCalls } from './engine/asking.ts';
import { findingCalls } from './engine/finding-calls.ts';
import { modelCalls } from './engine/model-calls.ts';
import { Background } from './engine/background.ts';
import { addingFolders, marking, readAddress, readPath, removingFolder } from './engine/library.ts';
import { Models } from './engine/models.ts';
import { Retrieval } from './engine/retrieval.ts';
import { describeStatus, skippedFiles } from './engine/status.ts';
import { indexerThread, localIndexer, localSearcher, searcherThread } from './engine/threads.ts';
import { Upkeep } from './engine/upkeep.ts';
import type { SpawnProcess } from './runtime/channel.ts';
import { forkProcess } from './runtime/children.ts';
import type { Remote } from './runtime/rpc.ts';
import type { Searcher } from './search/searcher.ts';
import { defaultDataDir, defaultModelDir } from './settings/locations.ts';
import { SettingsFile } from './settings/settings-file.ts';
import { indexFileId } from './store/files.ts';

export { defaultDataDir, defaultModelDir };

export interface EngineOptions {
  dataDir?: string;
  modelDir?: string;
  /** A read-only model folder, tried after `modelDir`. */
  bundledModelDir?: string;
  /** Keeps searches off the calling thread. */
  searchThread?: boolean;
  /** False writes the index on the calling thread. */
  indexThread?: boolean;
  spawnProcess?: SpawnProcess;
}

/** Cheap to open: threads, the model and the index itself are started when first needed. */
export function openEngine(options: EngineOptions = {}): EngineApi {
  const dataDir = options.dataDir ?? defaultDataDir();
  const settings = new SettingsFile(dataDir);
  const activity = new ActivityTracker();
  const modelFiles = new ModelFiles(options.modelDir ?? defaultModelDir(), options.bundledModelDir);
  const models = new Models(modelFiles, settings, activity, options.spawnProcess ?? forkProcess);
  const upkeep = new Upkeep(
    dataDir,
    models,
    activity,
    options.indexThread === false ? localIndexer : indexerThread,
  );
  const searcher = options.searchThread ? searcherThread(dataDir) : localSearcher(dataDir);
  const retrieval = new Retrieval(models, read);
  let background: Background | undefined;

  /** If the index proves damaged, sets it aside, fills a new one from the notes and tries once more. */
  async function repairing<T>(work: () => Promise<T>): Promise<T> {
    const fileId = indexFileId(dataDir);
    try {
      return await work();
    } catch (error) {
      const failure = toErrorData(error);
      const isSuspect = failure.code === 'index-corrupt' || failure.code === 'failed';
      if (!isSuspect || !(await upkeep.indexer.isDamage(failure))) throw error;
      await searcher.service.close();
      await upkeep.indexer.discard(fileId);
      if (background) background.catchUp();
      else await upkeep.indexer.reconcile();
      return work();
    }
  }

  function read<T>(work: (service: Remote<Searcher>) => Promise<T>): Promise<T> {
    return repairing(() => work(searcher.service));
  }

  async function change(update: (current: Settings) => Partial<Settings>): Promise<Settings> {
    const next = await settings.update(update);
    background?.tick();
    return next;
  }

  return {
    ...findingCalls(retrieval, read),
    ...askingCalls(retrieval, models, settings),
    ...modelCalls(models, settings, () => background?.tick()),

    readPart: async (path, part) => {
      const address = readAddress(path, validate(Text, part, 'part'));
      await read((service) => service.readNote(address));
      const { openPart } = await import('./extract/documents.ts');
      return openPart(address.path, part);
    },

    addFolders: async (paths) => {
      const adding = addingFolders(paths);
      upkeep.warmUp();
      // An index from a newer Dowser is refused before anything is changed.
      await read((service) => service.check());
      await change(adding);
    },
    removeFolder: async (path) => {
      const removing = removingFolder(path);
      await read((service) => service.check());
      await change(removing);
      await repairing(() => upkeep.indexer.eraseAndScrub(readPath(path)));
      activity.resultsChanged();
    },
    index: async ({ embed }) => {
      const report = await repairing(() => upkeep.index(embed));
      return { ...report, skipped: skippedFiles(await read((service) => service.omissions())).length };
    },
    keepCurrent: ({ download = true } = {}) => {
      background ??= new Background({ settings, models, upkeep, activity, repairing }, download);
      background.catchUp();
    },
    setPaused: async (paused) => {
      await upkeep.setPaused(paused);
      if (!paused) background?.catchUp();
    },
    rebuild: async () => {
      await repairing(() => upkeep.indexer.clear());
      activity.resultsChanged();
      background?.catchUp();
    },

    status: async () => {
      const [summary, model] = await Promise.all([read((service) => service.summary()), models.info()]);
      return describeStatus({
        dataDir,
        settings: settings.read(),
        summary,
        model,
        vectorsFit: summary.model === fingerprint(models.inUse()),
        activity: activity.current,
        failures: Object.values(upkeep.failures),
      });
    },
    activity: () => activity.current,
    onActivity: (listener) => activity.subscribe(listener),

    settings: async () => settings.read(),
    updateSettings: async (patch) => {
      const checked = Object.entries(validate(PreferencesPatchSchema, patch, 'the settings'));
      return change(() => Object.fromEntries(checked.filter(([, value]) => value !== undefined)));
    },
    setImportance: async (path, importance) => void (await change(marking(path, importance))),

    close: async () => {
      background?.close();
      activity.close();
      await Promise.all([upkeep.close(), models.close(), searcher.close()]);
    },
  };
}
