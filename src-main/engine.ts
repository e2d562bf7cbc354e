import * as v from 'valibot';
import type { EngineApi } from './contract/engine-api.ts';
import { toErrorData } from './contract/errors.ts';
import { QueryText } from './contract/request.ts';
import { AnswerServerSchema, PreferencesPatchSchema, type Settings } from './contract/settings.ts';
import { Text, validate } from './contract/validate.ts';
import { fingerprint } from './models/descriptors.ts';
import { ModelFiles } from './models/model-files.ts';
import { ActivityTracker } from './engine/activity.ts';
import { Background } from './engine/background.ts';
import { addingFolders, marking, readPath, removingFolder } from './engine/library.ts';
import { Models } from './engine/models.ts';
import { Retrieval } from './engine/retrieval.ts';
import { describeStatus, skippedFiles } from './engine/status.ts';
import { indexerThread, localIndexer, localSearcher, searcherThread } from './engine/threads.ts';
import { Upkeep } from './engine/upkeep.ts';
import type { SpawnProcess } from './runtime/channel.ts';
import { forkProcess } from './runtime/children.ts';
import type { Remote } from './runtime/rpc.ts';
import { parseQuery } from './search/query/query.ts';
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

const ImportOptionsSchema = v.strictObject({
  pooling: v.optional(v.picklist(['mean', 'cls'], 'must be mean or cls')),
  queryPrefix: v.optional(Text),
  passagePrefix: v.optional(Text),
});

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
    search: ((request) => retrieval.search(request)) as EngineApi['search'],
    related: ((request) => retrieval.related(request)) as EngineApi['related'],
    ask: (async (request, askOptions = {}) => {
      const { server = settings.read().answerServer } = askOptions;
      return retrieval.ask(
        request,
        validate(v.nullable(AnswerServerSchema), server, 'the server'),
        askOptions,
      );
    }) as EngineApi['ask'],
    embed: (text) => retrieval.embed(text),

    readNote: async (path) => {
      const real = readPath(path);
      return read((service) => service.readNote(real));
    },
    highlight: async (text, texts) => {
      const query = parseQuery(validate(QueryText, text, 'query'));
      return read((service) => service.highlight(query, validate(v.array(Text), texts, 'texts')));
    },
    resolveLink: async (from, target) =>
      read((service) => service.resolveLink(readPath(from), validate(Text, target, 'the link'))),
    facets: async (kind, text) => {
      const known = validate(v.picklist(['tag', 'path', 'ext'], 'must be tag, path or ext'), kind, 'kind');
      return read((service) => service.facets(known, validate(Text, text, 'text')));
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

    models: () => models.list(),
    installModel: async (id) => {
      const model = id === undefined ? models.inUse() : models.find(id);
      await models.install(model);
      models.embedder.forgetCrash();
      background?.tick();
      return models.info(model);
    },
    useModel: async (id) => {
      const model = models.find(id);
      await change(() => ({ model: model.id }));
      models.embedder.forgetCrash();
      return models.info(model);
    },
    importModel: async (folder, importOptions = {}) => {
      const model = await models.import(readPath(folder), validate(ImportOptionsSchema, importOptions));
      background?.tick();
      return models.info(model);
    },

    close: async () => {
      background?.close();
      activity.close();
      await Promise.all([upkeep.close(), models.close(), searcher.close()]);
    },
  };
}
