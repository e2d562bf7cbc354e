import { formatOf } from '../../extract/formats.ts';
import type { FileStamp } from '../../store/records.ts';

const RETRY_MS = { first: 1000, longest: 60_000 };
/** The watcher holds events back for up to half of this. */
const HELD_BACK_MS = 1000;
const MB = 2 ** 20;
/** A text file above this size rests after each reading, so that a growing log cannot keep Dowser busy. */
const RESTS_ABOVE_BYTES = 2 * MB;
const REST_MS_PER_MB = 2000;

/** Paths to scan again later, though no event may name them. Only a watching indexer has any. */
export class Revisits {
  private readonly onDue: (path: string) => void;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly failingSince = new Map<string, { first: number; last: number }>();
  private readonly restsUntil = new Map<string, number>();

  constructor(onDue: (path: string) => void) {
    this.onDue = onDue;
  }

  /** Waits as long again as the path has been failing. */
  retry(path: string): void {
    const now = Date.now();
    const known = this.failingSince.get(path);
    const first = known && now - known.last < 2 * RETRY_MS.longest ? known.first : now;
    this.failingSince.set(path, { first, last: now });
    this.schedule(path, Math.min(RETRY_MS.longest, Math.max(RETRY_MS.first, now - first)));
  }

  /**
   * A scan may find a new file before the watcher has told of it. If the file then goes at once, the watcher
   * lets its coming and its going cancel out, and tells of neither.
   */
  foundNew(files: readonly FileStamp[], scope: string): void {
    const since = (Date.now() - HELD_BACK_MS) * 1000;
    if (files.some(({ path, changed }) => path !== scope && changed > since))
      this.schedule(scope, HELD_BACK_MS);
  }

  wasRead({ path, size }: FileStamp): void {
    this.failingSince.delete(path);
    if (size > RESTS_ABOVE_BYTES && formatOf(path)?.kind === 'note') {
      this.restsUntil.set(path, Date.now() + (size / MB) * REST_MS_PER_MB);
    }
  }

  /** Whether the file is resting. If so, `scope` is scanned again when its rest is over. */
  postpones({ path, size }: FileStamp, scope: string): boolean {
    const left = (this.restsUntil.get(path) ?? 0) - Date.now();
    if (left <= 0 || size <= RESTS_ABOVE_BYTES) {
      this.restsUntil.delete(path);
      return false;
    }
    this.schedule(scope, left);
    return true;
  }

  clear(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.timers.clear();
    this.restsUntil.clear();
  }

  private schedule(path: string, delayMs: number): void {
    if (this.timers.has(path)) return;
    const visit = (): void => {
      this.timers.delete(path);
      this.onDue(path);
    };
    this.timers.set(path, setTimeout(visit, delayMs));
  }
}
