import { existsSync } from 'node:fs';
import * as v from 'valibot';
import type { LibraryApi } from '../contract/engine-api.ts';
import { DowserError } from '../contract/errors.ts';
import { PreferencesPatchSchema, type Settings } from '../contract/settings.ts';
import { Flag, Text, validate } from '../contract/validate.ts';
import { foldersHolding } from '../runtime/paths.ts';
import { sealed, unsealed } from '../settings/sealed-searches.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import { ensurePrivateFolder, spendReserve } from '../store/files.ts';
import type { ActivityTracker } from './activity.ts';
import type { Encryption } from './encryption.ts';
import { addingFolders, marking, readAddress, readPath, readPathList, removingFolder } from './library.ts';
import type { Read } from './retrieval.ts';
import type { Scheduler } from './scheduler.ts';
import { skippedFiles } from './status.ts';

export interface LibraryParts {
  settings: SettingsFile;
  scheduler: Scheduler;
  encryption: Encryption;
  activity: ActivityTracker;
  read: Read;
  repairing<T>(work: () => Promise<T>): Promise<T>;
  /** What the user has not been told yet. */
  takeNotices(): string[];
  onNotice(message: string): void;
}

const RebuildOptionsSchema = v.strictObject({ vectors: v.optional(Flag, false) });
const PATH_PREFERENCES = ['readAnyway', 'hiddenFromMcp', 'withoutOcr'] as const;

export function libraryCalls({
  settings,
  scheduler,
  encryption,
  activity,
  read,
  repairing,
  takeNotices,
  onNotice,
}: LibraryParts): LibraryApi {
  async function change(update: (current: Settings) => Partial<Settings>): Promise<Settings> {
    await encryption.unlock().catch(() => {});
    const { key } = encryption;
    const next = await settings.update((stored) => {
      const current = unsealed(stored, key);
      return sealed({ ...current, ...update(current) }, key);
    });
    scheduler.tick();
    return unsealed(next, key);
  }
  /** An index from a newer Dowser, or one whose key cannot be had, is refused before anything is changed. */
  const checkIndex = (): Promise<void> => read((searcher) => searcher.check());
  const countMatches: LibraryApi['countMatches'] = async (patterns) =>
    scheduler.indexer.countMatches(validate(v.array(Text, 'must be a list'), patterns, 'the patterns'));

  return {
    readPart: async (path, part) => {
      const address = readAddress(path, validate(Text, part, 'part'));
      await read((searcher) => searcher.readNote(address));
      const { openPart } = await import('../extract/documents.ts');
      return openPart(address.path, part);
    },

    addFolders: async (paths) => {
      const added = readPathList(paths, 'the folders');
      const adding = addingFolders(added);
      // Its thread starts while the index is checked.
      const { indexer } = scheduler;
      await encryption.ensure();
      await checkIndex();
      const missing = settings.read().folders.filter((folder) => !existsSync(folder));
      if (missing.length > 0) await repairing(() => indexer.handOnChoices(missing, added));
      await change(adding);
    },
    removeFolder: async (path) => {
      ensurePrivateFolder(settings.dataDir);
      spendReserve(settings.dataDir);
      await checkIndex();
      const [folder, removing] = [readPath(path), removingFolder(path)];
      removing(settings.read());
      await repairing(async () => {
        await scheduler.indexer.handOnChoices([folder], settings.read().folders);
        await change(removing);
        await scheduler.indexer.forgetFolder(folder);
        activity.resultsChanged();
        await scheduler.eraseNow();
      });
    },
    countMatches,
    leaveOut: async (path) => {
      const pattern = readPath(path);
      if (foldersHolding(settings.read().folders, pattern).length === 0) {
        throw new DowserError('not-found', `${pattern} is not in the added folders.`);
      }
      const [files] = await countMatches([pattern]);
      await change(({ ignore }) => ({ ignore: [...new Set([...ignore, pattern])] }));
      return { pattern, files };
    },

    startRun: async () => {
      encryption.startAfresh();
      await scheduler.startRun();
    },
    index: async ({ embed }) => {
      const report = await scheduler.index(embed);
      const skipped = skippedFiles(await read((searcher) => searcher.omissions())).length;
      return { ...report, skipped, notices: [...takeNotices(), ...report.notices] };
    },
    keepCurrent: ({ download = true } = {}) => scheduler.keepCurrent(download),
    setPaused: (paused) => scheduler.setPaused(paused),
    setOnBattery: (isOnBattery) => void (scheduler.isOnBattery = isOnBattery),
    rebuild: async (options = {}) => {
      const { vectors } = validate(RebuildOptionsSchema, options, 'the options');
      encryption.tryAgain();
      await checkIndex().catch(async (error: unknown) => {
        if (!(error instanceof DowserError && error.code === 'locked')) throw error;
        await encryption.startOver(error);
        onNotice('The old index could not be unlocked, so it was replaced by a new one with a new key.');
      });
      await repairing(() => scheduler.indexer.outdate(vectors));
      activity.resultsChanged();
      scheduler.catchUp();
    },

    settings: async () => {
      if (settings.read().sealedSearches !== null) await encryption.unlock().catch(() => {});
      return unsealed(settings.read(), encryption.key);
    },
    updateSettings: async (input) => {
      const patch = validate(PreferencesPatchSchema, input, 'the settings');
      // Without the key they would be stored in the clear.
      if (patch.recentSearches || patch.savedSearches) await encryption.unlock();
      for (const key of PATH_PREFERENCES) patch[key] &&= [...new Set(readPathList(patch[key], key))];
      return change(() =>
        Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined)),
      );
    },
    setImportance: async (path, importance, part) => {
      const address = readAddress(path, part);
      if (address.part !== null && importance !== null) await read((searcher) => searcher.readNote(address));
      // A read follows a folder that is now reached through a link.
      else if (foldersHolding(settings.read().folders, address.path).length === 0) await checkIndex();
      await change(marking(address, importance));
    },
  };
}
