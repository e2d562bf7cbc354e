import { extname } from 'node:path';
import type { Settings } from '../../contract/settings.ts';
import { readerVersion, type ReadSettings } from '../../extract/formats.ts';
import { isWithin } from '../../runtime/paths.ts';
import type { Connection } from '../../store/database.ts';
import type { Obstacle } from '../../store/records.ts';
import { knownMounts, samplePaths, sourceAt, stampsWithin } from '../../store/sources.ts';
import type { FileToRead } from '../read-files.ts';
import { Scan } from './scan.ts';

/** How the disk differs from the index, at and below one path. */
export interface Differences extends Pick<Scan, 'mounts' | 'ignoredFolders'> {
  added: FileToRead[];
  changed: FileToRead[];
  removed: string[];
  obstacles: Obstacle[];
}

const PLACEHOLDER = 'It is in the cloud only. Dowser reads it once it has been downloaded.';

/** Marks a file as read by its name alone for now: no file has this time, so the next scan tries again. */
export function toBeRetried(file: FileToRead, refusal: string): FileToRead {
  return { ...file, changed: -1, refusal };
}

/** `onFirstAdded` is told as soon as it is clear that there will be something to read. */
export function findDifferences(
  db: Connection,
  settings: Settings,
  scope: string,
  onFirstAdded?: () => void,
): Differences {
  const [paths, sizes, modified, changed, readers] = stampsWithin(db, scope);
  const unseen = new Map<string, number>();
  paths.forEach((path, row) => unseen.set(path, row));
  const found = { added: [] as FileToRead[], changed: [] as FileToRead[] };
  const { textExtensions, readAnyway } = settings;
  const [wary, trusting] = [false, true].map((readSecrets): ReadSettings => ({
    textExtensions,
    readSecrets,
  }));
  const scan = new Scan(settings, db.dataDir, {
    mounts: knownMounts(db),
    samplesOf: (folder) => samplePaths(db, folder),
    onFile: (file, isPlaceholder) => {
      const own = readAnyway.includes(file.path) ? trusting : wary;
      const reader = readerVersion(file.path, own);
      const row = unseen.get(file.path);
      if (row === undefined) {
        const added = { ...file, reader, settings: own };
        if (found.added.push(isPlaceholder && reader ? toBeRetried(added, PLACEHOLDER) : added) === 1)
          onFirstAdded?.();
        return;
      }
      unseen.delete(file.path);
      const isSame =
        sizes[row] === file.size &&
        modified[row] === file.modified &&
        changed[row] === file.changed &&
        readers[row] === reader;
      if (!isSame && !(isPlaceholder && reader)) found.changed.push({ ...file, reader, settings: own });
    },
  });
  scan.run(scope);
  const { obstacles, mounts, ignoredFolders } = scan;
  const blocked = obstacles.filter(({ kind }) => kind !== 'link');
  // What is ignored goes even from a folder that is offline.
  const isKept = (path: string): boolean =>
    blocked.some((obstacle) => isWithin(obstacle.path, path)) && !scan.rules.isNamedByUser(path, false);
  return {
    ...found,
    removed: [...unseen.keys()].filter((path) => !isKept(path)),
    obstacles,
    mounts,
    ignoredFolders,
  };
}

/** The new path of each file that is one of the added ones, and has gone from its own or been replaced there. */
export function renamesAmong(db: Connection, scans: readonly Differences[]): Map<string, string> {
  const renames = new Map<string, string>();
  const byIdentity = new Map(scans.flatMap(({ added }) => added.map((file) => [file.identity, file])));
  if (byIdentity.size === 0) return renames;
  const replacements = new Map(scans.flatMap(({ changed }) => changed.map((file) => [file.path, file])));
  for (const path of [...scans.flatMap(({ removed }) => removed), ...replacements.keys()]) {
    const { identity, size, modified } = sourceAt(db, path)!;
    const file = byIdentity.get(identity);
    if (file?.size !== size || file.modified !== modified) continue;
    const replacement = replacements.get(path);
    // A second link to the same file, or the backup that an editor makes as it saves.
    if (replacement && (replacement.identity === identity || extname(path) !== extname(file.path))) continue;
    byIdentity.delete(identity);
    renames.set(path, file.path);
  }
  return renames;
}
