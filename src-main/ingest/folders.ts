// What follows from adding, moving and removing whole folders.
import { existsSync } from 'node:fs';
import type { Settings } from '../contract/settings.ts';
import { foldersHolding, isWithin, realPath, relocated } from '../runtime/paths.ts';
import { inBothPlaces, onlyFor, withMove } from '../settings/relocation.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Connection } from '../store/database.ts';
import type { NoteWriter } from '../store/note-writes.ts';
import {
  allSourcePaths,
  countSources,
  forgetPlacesOutside,
  renameSources,
  replaceObstacles,
  samplePaths,
  saveMounts,
} from '../store/sources.ts';
import { findDifferences } from './discover/differences.ts';
import { IgnoreRules } from './discover/ignore-rules.ts';
import { Scan } from './discover/scan.ts';

/** Takes all that lies outside the added folders out of the results. */
export function removeOutside(
  db: Connection,
  notes: NoteWriter,
  folders: readonly string[],
  atOnce: number,
): void {
  const outermost = folders.filter((a) => !folders.some((b) => a !== b && isWithin(b, a)));
  const belonging = outermost.reduce((sum, folder) => sum + countSources(db, folder), 0);
  if (belonging < countSources(db)) {
    notes.remove(
      db,
      allSourcePaths(db).filter((path) => foldersHolding(outermost, path).length === 0),
      atOnce,
    );
  }
  forgetPlacesOutside(db, folders);
}

/** Of a removed folder that lies in another added one, only what a scan of that one would find stays. */
export async function forgetInnerFolder(
  db: Connection,
  file: SettingsFile,
  notes: NoteWriter,
  folder: string,
): Promise<void> {
  const settings = file.read();
  if (foldersHolding(settings.folders, folder).length === 0) return;
  saveMounts(db, new Map([[folder, null]]));
  const { removed, obstacles } = findDifferences(db, settings, folder);
  notes.remove(db, removed);
  replaceObstacles(db, folder, obstacles);
  const stays = (path: string): boolean =>
    !isWithin(folder, path) || !removed.some((gone) => isWithin(gone, path) || isWithin(path, gone));
  await file.update((current) => onlyFor(current, stays));
}

/** An added folder that is now reached through a link goes by its real path from here on. */
export async function followLinkedFolders(db: Connection, file: SettingsFile): Promise<void> {
  for (const from of file.read().folders) {
    const to = realPath(from);
    if (to === from || !existsSync(to)) continue;
    // With both listed, a crash between the steps leaves no file outside the folders.
    await file.update((settings) => ({
      ...inBothPlaces(settings, from, to),
      folders: [...new Set([...settings.folders, to])],
    }));
    const paths = allSourcePaths(db).filter((path) => isWithin(from, path));
    renameSources(db, new Map(paths.map((path) => [path, relocated(path, from, to)])));
    await file.update((settings) => ({
      ...withMove(settings, from, to),
      folders: settings.folders.filter((folder) => folder !== from),
    }));
  }
}

/** Gives the user's choices for one folder to each other folder that holds the same files. */
export async function handOnChoices(
  db: Connection,
  file: SettingsFile,
  from: string,
  candidates: readonly string[],
): Promise<void> {
  const samples = samplePaths(db, from);
  for (const to of candidates.filter((other) => !isWithin(from, other) && !isWithin(other, from))) {
    const found = samples.filter((path) => existsSync(relocated(path, from, to)));
    if (2 * found.length > samples.length) await file.update((settings) => inBothPlaces(settings, from, to));
  }
}

/** How many of the files in the added folders each pattern names. */
export function countMatches({ folders }: Settings, dataDir: string, patterns: readonly string[]): number[] {
  const rules = patterns.map((pattern) => new IgnoreRules({ folders, ignore: [pattern.replace(/^!/, '')] }));
  const counts = patterns.map(() => 0);
  const scan = new Scan({ folders, ignore: [] }, dataDir, {
    mounts: new Map(),
    samplesOf: () => [],
    onFile: ({ path }) => rules.forEach((rule, i) => (counts[i] += Number(rule.isNamedByUser(path, false)))),
  });
  for (const folder of folders) if (foldersHolding(folders, folder).length === 1) scan.run(folder);
  return counts;
}
