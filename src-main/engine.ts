import { existsSync } from 'node:fs';
import type { EngineApi, LookupApi } from './contract/engine-api.ts';
import type { FindingApi } from './contract/finding-api.ts';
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
import { Resting } from './engine/resting.ts';
import { type Read, Retrieval } from './engine/retrieval.ts';
import { Scheduler } from './engine/scheduler.ts';
import { readStatus } from './engine/status.ts';
import {
  indexerThread,
  localIndexer,
  localSearcher,
  searcherThread,
  type SearchService,
} from './engine/threads.ts';
import { ModelFiles } from './models/model-files.ts';
import type { SpawnProcess } from './runtime/channel.ts';
import { forkProcess } from './runtime/children.ts';
import { realPath } from './runtime/paths.ts';
import { defaultDataDir, defaultModelDir } from './settings/locations.ts';
import { SettingsFile } from './settings/settings-file.ts';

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
  const startSearcher = options.searchThread ? searcherThread : localSearcher;
  const searcher = startSearcher(dataDir, false);
  // Only used while some folder is kept from MCP.
  const hidingSearcher = startSearcher(dataDir, true);
  const searchers = [searcher, hidingSearcher];
  const disconnectSearchers = (): Promise<unknown> => Promise.all(searchers.map((each) => each.disconnect()));
  const resting = new Resting(() => searchers.forEach((each) => void each.letGo()));
  const notices: string[] = [];
  const { onNotice = (message) => void notices.push(message) } = options;
  const repair = new Repair({
    dataDir,
    indexer: () => scheduler.indexer,
    closeSearcher: disconnectSearchers,
    onRepaired: () => onNotice(REPAIRED),
  });
  const startIndexer = options.indexThread === false ? localIndexer : indexerThread;
  const encryption: Encryption = new Encryption({
    settings,
    onKey: (key) => Promise.all([...searchers, scheduler.thread].map((each) => each.useKey(key))),
    isEncrypted: () =>
      repair.retrying(
        () => searcher.service.isEncrypted(),
        () => scheduler.catchUp(),
      ),
    closeConnections: () => Promise.all([disconnectSearchers(), scheduler.indexer.disconnect()]),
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
    resting,
  });

  async function repairing<T>(work: () => Promise<T>): Promise<T> {
    await encryption.unlock();
    return repair.retrying(work, () =>
      scheduler.isInBackground ? scheduler.catchUp() : scheduler.indexWords(),
    );
  }

  const isLinked = (folder: string): boolean => realPath(folder) !== folder && existsSync(folder);
  const readingThrough =
    (chosen: () => SearchService): Read =>
    (work) =>
      repairing(async () => {
        // Paths from outside have their links resolved, so those of the index must have too.
        if (settings.read().folders.some(isLinked)) await scheduler.indexer.followLinks();
        return resting.during(() => work(chosen().service));
      });

  function lookupCalls(hidden: () => string[]): LookupApi & FindingApi {
    const read = readingThrough(() => (hidden().length > 0 ? hidingSearcher : searcher));
    const retrieval = new Retrieval(models, read, () =>
      queryModel(models, settings, () => read((service) => service.vectorModel())),
    );
    return {
      ...findingCalls(retrieval, read),
      ...askingCalls(retrieval, models, settings),
      settings: library.settings,
      activity: () => activity.current,
      ping: () => read((service) => service.check()).catch(() => {}),
      status: async () =>
        readStatus({ settings, hidden: hidden(), read, models, encryption, activity, scheduler }),
    };
  }

  const read = readingThrough(() => searcher);
  const takeNotices = (): string[] => notices.splice(0);
  const library = libraryCalls({
    encryption,
    settings,
    scheduler,
    activity,
    read,
    repairing,
    takeNotices,
    onNotice,
  });
  const ocr = ocrCalls({ read, models, ocrLanguages, spawnProcess, onChange: () => scheduler.tick() });

  return {
    ...ocr.calls,
    ...lookupCalls(() => []),
    ...modelCalls(models, settings, read, () => scheduler.tick()),
    ...library,
    forMcp: lookupCalls(() => settings.read().hiddenFromMcp),
    activity: () => activity.current,
    setAttended: (isAttended) => {
      resting.setAttended(isAttended);
      scheduler.tick();
    },
    onActivity: (listener) => activity.subscribe(listener),

    close: async () => {
      activity.close();
      ocr.close();
      await Promise.all([scheduler.close(), models.close(), ...searchers.map((each) => each.close())]);
    },
  };
}
