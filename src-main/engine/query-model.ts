import { fingerprint, type ModelDescriptor } from '../models/descriptors.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Models } from './models.ts';

/** The chosen model; but after a change, the one before it for as long as the index's vectors are its own. */
export async function queryModel(
  models: Models,
  settings: SettingsFile,
  modelOfIndex: () => Promise<string | null>,
): Promise<ModelDescriptor> {
  const chosen = models.inUse();
  // The user has never changed it.
  if (settings.read().model === null) return chosen;
  const print = await modelOfIndex();
  const before = print === null || print === fingerprint(chosen) ? undefined : models.byFingerprint(print);
  return before && (await models.availability(before)).state === 'ready' ? before : chosen;
}
