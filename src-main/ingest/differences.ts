import { LIMITS } from '../contract/limits.ts';
import type { Settings } from '../contract/settings.ts';
import { formatOf } from '../extract/formats.ts';
import { isWithin } from '../runtime/paths.ts';
import type { Connection } from '../store/database.ts';
import { hasNotesWithin, stampsWithin } from '../store/note-reads.ts';
import type { Obstacle } from '../store/records.ts';
import { type FoundFile, Scan } from './scan.ts';

/** How the disk differs from the index, at and below one path. */
export interface Differences {
  added: FoundFile[];
  changed: FoundFile[];
  removed: string[];
  unchanged: number;
  obstacles: Obstacle[];
}

const PLACEHOLDER = 'It is in the cloud only. Dowser reads it once it has been downloaded.';

/** Marks a file as read by its name alone for now: no file has this time, so the next scan tries again. */
export function toBeRetried(file: FoundFile, refusal: string): FoundFile {
  return { ...file, changed: -1, refusal };
}

function withSizeCheck(file: FoundFile): FoundFile {
  const limit = formatOf(file.path)?.maxBytes ?? LIMITS.fileBytes;
  if (file.size <= limit) return file;
  return { ...file, refusal: `It is too large: the limit for this kind of file is ${limit / 2 ** 20} MB.` };
}

export function findDifferences(db: Connection, settings: Settings, scope: string): Differences {
  const [paths, sizes, modified, changed] = stampsWithin(db, scope);
  const unseen = new Map<string, number>();
  paths.forEach((path, row) => unseen.set(path, row));
  const found: Differences = { added: [], changed: [], removed: [], unchanged: 0, obstacles: [] };
  const scan = new Scan(settings, db.dataDir, {
    hasNotes: (folder) => hasNotesWithin(db, folder),
    onFile: (file, isPlaceholder) => {
      const row = unseen.get(file.path);
      if (row === undefined) {
        found.added.push(isPlaceholder ? toBeRetried(file, PLACEHOLDER) : withSizeCheck(file));
        return;
      }
      unseen.delete(file.path);
      const isSame =
        sizes[row] === file.size && modified[row] === file.modified && changed[row] === file.changed;
      if (isSame || isPlaceholder) found.unchanged++;
      else found.changed.push(withSizeCheck(file));
    },
  });
  scan.run(scope);
  const blocked = scan.obstacles.filter(({ kind }) => kind !== 'link');
  found.removed = [...unseen.keys()].filter(
    (path) => !blocked.some((obstacle) => isWithin(obstacle.path, path)),
  );
  found.obstacles = scan.obstacles;
  return found;
}
