import { existsSync } from 'node:fs';
import type { EngineApi } from './contract/engine-api.ts';
import { ActivityTracker } from './engine/activity.ts';
import { askingCalls } from './engine/asking.ts';
import { Encryption } from './engine/encryption.ts';
import { findingCalls } from './engine/finding-calls.ts';
import { libraryCalls } from './engine/library-calls.ts';
import { modelCalls } from './engine/model-calls.ts';
import { Models } from './engine/models.ts';
import { ocrCalls } from './engine/ocr-calls.ts';
import { OcrLanguages } from './engine/ocr-languages.ts';
import { queryModel } from './engine/query-model.ts';
import { Repair, REPAIRED } from './engine/repair.ts';
import { type Read, Retrieval } from './engine/retrieval.ts';
import { Scheduler } from './engine/scheduler.ts';
import { describeStatus } from './engine/status.ts';
import { indexerThread, localIndexer, localSearcher, searcherThread } from './engine/threads.ts';
import { fingerprint } from './models/descriptors.ts';
import { ModelFiles } from './models/model-files.ts';
import type { SpawnProcess } from './runtime/channel.ts';
import { forkProcess } from './runtime/children.ts';
import { realPath } from './runtime/paths.ts';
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
  /** The folders that are kept from MCP are in no answer, though they are still indexed. */
  isForMcp?: boolean;
  /** Told what a person should know, but no call has asked about. Otherwise the next `index` reports it. */
  onNotice?(message: string): void;
}

/** Cheap to open: threads, the model and the index itself are started when first needed. */
export function openEngine(options: EngineOptions = {}): EngineApi {
  const dataDir = options.dataDir ?? defaultDataDir();
  const settings = new SettingsFile(dataDir);
  const activity = new ActivityTracker();
  const modelFiles = new ModelFiles(options.modelDir ?? defaultModelDir(), options.bundledModelDir);
  const { spawnProcess = forkProcess } = options;
  const models = new Models(modelFiles, settings, activity, spawnProcess);
  const ocrLanguages = new OcrLanguages(modelFiles, settings, activity);
  const { isForMcp = false } = options;
  const searcher = (options.searchThread ? searcherThread : localSearcher)(dataDir, isForMcp);
  const notices: string[] = [];
  const { onNotice = (message) => void notices.push(message) } = options;
  const repair = new Repair({
    dataDir,
    indexer: () => scheduler.indexer,
    closeSearcher: () => searcher.service.close(),
    onRepaired: () => onNotice(REPAIRED),
  });
  const startIndexer = options.indexThread === false ? localIndexer : indexerThread;
  const encryption: Encryption = new Encryption({
    settings,
    onKey: (key) => Promise.all([searcher.useKey(key), scheduler.thread.useKey(key)]),
    isEncrypted: () =>
      repair.retrying(
        () => searcher.service.isEncrypted(),
        () => scheduler.catchUp(),
      ),
    closeConnections: () => Promise.all([searcher.service.close(), scheduler.indexer.disconnect()]),
    encryptIndex: () => scheduler.indexer.encrypt(),
  });
  const scheduler: Scheduler = new Scheduler({
    encryption,
    settings,
    activity,
    models,
    ocrLanguages,
    spawnProcess,
    startIndexer,
    repair,
  });

  async function repairing<T>(work: () => Promise<T>): Promise<T> {
    await encryption.unlock();
    return repair.retrying(work, () =>
      scheduler.isInBackground ? scheduler.catchUp() : scheduler.indexWords(),
    );
  }

  const isLinked = (folder: string): boolean => realPath(folder) !== folder && existsSync(folder);
  const read: Read = (work) =>
    repairing(async () => {
      // Paths from outside have their links resolved, so those of the index must have too.
      if (settings.read().folders.some(isLinked)) await scheduler.indexer.followLinks();
      return work(searcher.service);
    });
  const retrieval = new Retrieval(models, read, () =>
    queryModel(models, settings, () => read((service) => service.vectorModel())),
  );

  const ocr = ocrCalls({ read, models, ocrLanguages, spawnProcess, onChange: () => scheduler.tick() });

  return {
    ...ocr.calls,
    ...findingCalls(retrieval, read),
    ...askingCalls(retrieval, models, settings),
    ...modelCalls(models, settings, () => scheduler.tick()),
    ...libraryCalls({
      encryption,
      settings,
      scheduler,
      activity,
      read,
      repairing,
      takeNotices: () => notices.splice(0),
    }),

    status: async () => {
      encryption.tryAgain();
      await read((service) => service.check());
      // So that it tells how things stand, and not how they stood before the first run. A read-only folder stays as it is.
      if (indexFileId(dataDir) !== null) await encryption.ensure().catch(() => {});
      const [summary, model] = await Promise.all([read((service) => service.summary()), models.info()]);
      return describeStatus({
        dataDir,
        settings: settings.read(),
        hidden: isForMcp ? settings.read().hiddenFromMcp : [],
        summary,
        model,
        vectorsFit: summary.model === fingerprint(models.inUse()),
        activity: activity.current,
        failures: scheduler.failures,
        whyUnencrypted: encryption.whyNot,
      });
    },
    activity: () => activity.current,
    onActivity: (listener) => activity.subscribe(listener),

    close: async () => {
      activity.close();
      ocr.close();
      await Promise.all([scheduler.close(), models.close(), searcher.close()]);
    },
  };
}
