import { existsSync } from 'node:fs';
import type { Settings } from '../contract/settings.ts';
import { isWithin } from '../runtime/paths.ts';
import type { FileStamp } from '../store/records.ts';

type Marks = Settings['marks'];

/** A rename can reach the watcher as a deletion and, a moment later, a creation. */
const REMEMBERED_MS = 60_000;

/** Pairs marked notes that have gone with notes that have appeared, so that marks follow a rename. */
export class MovedMarks {
  private departed: { stamp: FileStamp; at: number }[] = [];

  depart(stamp: FileStamp): void {
    this.departed.push({ stamp, at: Date.now() });
  }

  /** Old and new paths of the marks that have moved. */
  follow(marks: Marks, arrived: readonly FileStamp[]): Map<string, string> {
    const moves = new Map<string, string>();
    this.departed = this.departed.filter(({ at }) => at > Date.now() - REMEMBERED_MS);
    if (this.departed.length === 0) return moves;
    // A move to another disk makes a new file, but keeps its size and time.
    const look = ({ size, modified }: FileStamp): string => `${size} ${modified}`;
    const byIdentity = new Map(arrived.map((file) => [file.identity, file]));
    const byLook = Map.groupBy(arrived, look);
    const stillAway: typeof this.departed = [];
    for (const departure of this.departed) {
      const { stamp } = departure;
      const alike = byLook.get(look(stamp));
      const now = byIdentity.get(stamp.identity) ?? (alike?.length === 1 ? alike[0] : undefined);
      if (!now) stillAway.push(departure);
      if (!now || now.path === stamp.path) continue;
      for (const marked of Object.keys(marks).filter((path) => isWithin(path, stamp.path))) {
        const below = stamp.path.slice(marked.length);
        const hasMoved = marked === stamp.path || (now.path.endsWith(below) && !existsSync(marked));
        if (hasMoved) moves.set(marked, now.path.slice(0, now.path.length - below.length));
      }
    }
    this.departed = stillAway;
    return moves;
  }
}

export function withMoves(marks: Marks, moves: Map<string, string>): Marks {
  return Object.fromEntries(Object.entries(marks).map(([path, mark]) => [moves.get(path) ?? path, mark]));
}
