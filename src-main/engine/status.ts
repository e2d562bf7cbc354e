import type { Settings } from '../contract/settings.ts';
import type { ModelInfo } from '../contract/models.ts';
import { type Activity, PAUSED, type Problem, type SkippedFile, type Status } from '../contract/status.ts';
import { fingerprint } from '../models/descriptors.ts';
import { foldersHolding } from '../runtime/paths.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import { indexBytes, indexFileId } from '../store/files.ts';
import type { IndexSummary, Omissions } from '../store/summary.ts';
import type { ActivityTracker } from './activity.ts';
import type { Encryption } from './encryption.ts';
import type { Models } from './models.ts';
import { REPAIRED } from './repair.ts';
import type { Read } from './retrieval.ts';
import type { Scheduler } from './scheduler.ts';

export interface StatusSources {
  settings: SettingsFile;
  hidden: readonly string[];
  read: Read;
  models: Models;
  encryption: Encryption;
  activity: ActivityTracker;
  scheduler: Scheduler;
}

interface StatusParts {
  dataDir: string;
  settings: Settings;
  /** Folders that are not to be named. */
  hidden: readonly string[];
  summary: IndexSummary;
  model: ModelInfo;
  /** Whether the index's vectors are those of the model in use. */
  vectorsFit: boolean;
  activity: Activity;
  failures: string[];
  whyUnencrypted: string;
}

const REPAIR_SHOWN_MS = 3 * 86_400_000;

const counted = (count: number, one: string, many: string): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

function problemsOf(
  { summary, model, activity, failures }: StatusParts,
  status: Omit<Status, 'problems'>,
): Problem[] {
  const problems: Problem[] = [];
  const add = (kind: Problem['kind'], message: string, remedy: string): number =>
    problems.push({ kind, message, remedy });
  for (const failure of new Set(failures)) {
    if (failure !== model.message && failure !== summary.whyNoVectors)
      add('indexing', failure, 'Mend that, then run "dowser index".');
  }
  if (activity.paused) problems.push(PAUSED);
  if (summary.whyNoVectors) add('vectors', summary.whyNoVectors, 'Search by keyword on this computer.');
  if (model.message && model.state !== 'downloading') {
    add('model', model.message, model.remedy ?? '');
  }
  for (const { path, kind, reason } of summary.obstacles) {
    if (kind !== 'offline') continue;
    add(
      'offline-folder',
      `${path} is offline. ${reason}`,
      status.folders.some((folder) => folder.path === path)
        ? 'Connect its drive. If it has moved, add it where it is now. Then forget this one with "dowser remove".'
        : 'Connect its drive, or forget it with "dowser config ignore".',
    );
  }
  for (const { path, unwatched } of status.folders) {
    if (unwatched)
      add(
        'unwatched-folder',
        `${path} is not watched. ${unwatched}`,
        'Changes show at its next rescan, within about ten seconds.',
      );
  }
  if (summary.repairedAt !== null && Date.now() < summary.repairedAt + REPAIR_SHOWN_MS) {
    add('repaired', REPAIRED, 'If it happens again, have the disk checked.');
  }
  const unembedded = status.passages - status.embedded;
  if (
    unembedded > 0 &&
    model.state === 'ready' &&
    !summary.whyNoVectors &&
    !activity.meaning &&
    !activity.words
  ) {
    const message = `${counted(unembedded, 'passage is', 'passages are')} not yet indexed by meaning.`;
    add('not-embedded', message, 'Run "dowser index".');
  }
  if (status.skipped.length > 0) {
    const message = `${counted(status.skipped.length, 'file', 'files')} could not be read.`;
    add('skipped-files', message, 'See the reason for each. A file is tried again when it changes.');
  }
  return problems;
}

export function skippedFiles({ skipped, obstacles }: Omissions): SkippedFile[] {
  const blocked = obstacles.filter(({ kind }) => kind !== 'offline');
  return [...skipped, ...blocked.map(({ path, reason }) => ({ path, reason }))];
}

function describeStatus(parts: StatusParts): Status {
  const { dataDir, settings, summary, model } = parts;
  const offline = new Set(summary.obstacles.filter(({ kind }) => kind === 'offline').map(({ path }) => path));
  const status: Omit<Status, 'problems'> = {
    notes: summary.notes,
    files: summary.files,
    passages: summary.passages,
    embedded: parts.vectorsFit ? summary.embedded : 0,
    skipped: skippedFiles(summary),
    warnings: summary.warnings,
    folders: settings.folders
      .filter((path) => foldersHolding(parts.hidden, path).length === 0)
      .map((path) => ({
        path,
        state: offline.has(path) ? 'offline' : 'ready',
        notes: summary.notesPerFolder[path] ?? 0,
        importance: settings.marks[path] ?? null,
        unwatched: summary.unwatched[path] ?? null,
      })),
    model,
    indexBytes: indexBytes(dataDir),
    encrypted: summary.encrypted,
    whyUnencrypted: summary.encrypted ? null : parts.whyUnencrypted,
    dataDir,
  };
  return { ...status, problems: problemsOf(parts, status) };
}

export async function readStatus(sources: StatusSources): Promise<Status> {
  const { settings, hidden, read, models, encryption, activity, scheduler } = sources;
  const { dataDir } = settings;
  encryption.tryAgain();
  await read((service) => service.check());
  // So that it tells how things stand, and not how they stood before the first run. A read-only folder stays as it is.
  if (indexFileId(dataDir) !== null) await encryption.ensure().catch(() => {});
  const [summary, model] = await Promise.all([read((service) => service.summary()), models.info()]);
  return describeStatus({
    dataDir,
    settings: settings.read(),
    hidden,
    summary,
    model,
    vectorsFit: summary.model === fingerprint(models.inUse()),
    activity: activity.current,
    failures: scheduler.failures,
    whyUnencrypted: encryption.whyNot,
  });
}
