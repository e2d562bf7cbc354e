import { lstatSync } from 'node:fs';
import { normalize } from 'node:path';
import type { AsyncSubscription, BackendType, Event } from '@parcel/watcher';
import { isNetworkFolder } from '../../platform/file-systems.ts';
import { isWithin } from '../../runtime/paths.ts';
import { scannable } from './found-file.ts';
import { lookOf } from './presence.ts';

/** Long enough for an editor's atomic save, and both halves of a rename, to arrive together. */
const SETTLE_MS = 80;
/** In a burst the system may drop events without saying so, and one scan is cheaper than many. */
const BURST = 200;
const POLL_MS = 2000;
/** How many polls pass between scans of a folder that is watched, and of one that cannot be. */
const POLLS_PER_SCAN = { watched: 150, unwatched: 5 };

// Left to choose, the library first runs a shell to look for Watchman.
const BACKENDS: Partial<Record<NodeJS.Platform, BackendType>> = {
  linux: 'inotify',
  darwin: 'fs-events',
  win32: 'windows',
};

/** Each is compared with every path that the library meets. */
const MOST_IGNORED = 500;

interface Watch {
  subscription: AsyncSubscription | undefined;
  look: string;
  /** Why it cannot be relied on. */
  trouble: string | null;
  /** Changes may have gone unseen, so the next poll has it scanned. */
  hasGap: boolean;
}

export interface WatchListener {
  /** These paths are worth scanning again. */
  onChange(paths: string[]): void;
  /** By added folder: why it is only rescanned. */
  onTroubles(reasons: Record<string, string>): void;
  isIgnored(path: string): boolean;
}

function lookOrNone(root: string): string {
  try {
    return lookOf(root);
  } catch {
    return 'offline';
  }
}

function describe({ message }: Error): string {
  return /no space left|too many open files/i.test(message)
    ? "The system's limit on watched folders is reached (fs.inotify.max_user_watches)."
    : `It cannot be watched (${message}).`;
}

function isFolder(path: string): boolean {
  try {
    return lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Says which paths are worth scanning again. Events are only hints: the scan decides what changed. */
export class Watcher {
  private readonly watches = new Map<string, Watch>();
  /** Those that scans have passed over. Patterns would cost the library seconds; paths cost it nothing. */
  private readonly ignoredFolders = new Set<string>();
  private readonly listener: WatchListener;
  private readonly poller: NodeJS.Timeout;
  private events: Event[] = [];
  private work = Promise.resolve();
  private settling: NodeJS.Timeout | undefined;
  private polls = 0;

  constructor(listener: WatchListener) {
    this.listener = listener;
    this.poller = setInterval(() => this.inTurn(() => this.poll()), POLL_MS);
  }

  /** Starts to watch an added folder that has just been scanned, or goes on without what is ignored now. */
  scanned(root: string, ignoredFolders: readonly string[]): void {
    const before = [...this.ignoredFolders].filter((folder) => isWithin(root, folder));
    for (const folder of before) this.ignoredFolders.delete(folder);
    for (const folder of ignoredFolders) this.ignoredFolders.add(folder);
    const isWider = before.some((folder) => !this.ignoredFolders.has(folder));
    void this.inTurn(async () => {
      if (isWider || !this.watches.has(root)) await this.watch(root);
    });
  }

  keepOnly(roots: readonly string[]): Promise<void> {
    return this.inTurn(async () => {
      for (const [root, { subscription }] of this.watches) {
        if (roots.includes(root)) continue;
        this.watches.delete(root);
        await subscription?.unsubscribe().catch(() => {});
      }
      this.reportTroubles();
    });
  }

  async close(): Promise<void> {
    clearInterval(this.poller);
    await this.keepOnly([]);
    clearTimeout(this.settling);
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    return (this.work = this.work.then(step));
  }

  /** `changed` is scanned at once, for what happened there while it was not watched. */
  private async watch(root: string, changed = [root]): Promise<void> {
    await this.watches
      .get(root)
      ?.subscription?.unsubscribe()
      .catch(() => {});
    const trouble = isNetworkFolder(root) ? 'It is on a network drive, which tells of no changes.' : null;
    const watch: Watch = {
      subscription: undefined,
      look: lookOrNone(root),
      trouble,
      hasGap: !changed.includes(root),
    };
    const ignore = [...this.ignoredFolders].filter((folder) => isWithin(root, folder)).slice(0, MOST_IGNORED);
    const onEvents = (error: Error | null, events: Event[]): void => {
      if (!error) return this.receive(events);
      // An error ends the subscription. The next poll makes another.
      watch.look = 'lost';
      this.receive([{ type: 'update', path: root }]);
    };
    try {
      const { subscribe } = await import('@parcel/watcher');
      watch.subscription = await subscribe(root, onEvents, { ignore, backend: BACKENDS[process.platform] });
    } catch (error) {
      if (watch.look !== 'offline') watch.trouble = describe(error as Error);
    }
    this.watches.set(root, watch);
    this.reportTroubles();
    this.listener.onChange(changed);
  }

  private reportTroubles(): void {
    const troubled = [...this.watches].flatMap(([root, { trouble }]) => (trouble ? [[root, trouble]] : []));
    this.listener.onTroubles(Object.fromEntries(troubled));
  }

  private receive(events: Event[]): void {
    if (this.events.length === 0)
      this.settling = setTimeout(() => this.inTurn(() => this.settle()), SETTLE_MS);
    this.events = this.events.concat(events);
  }

  private async settle(): Promise<void> {
    const events = this.events
      .splice(0)
      // Below a drive's root on Windows, a path comes with two separators.
      .map(({ type, path }) => ({ type, path: normalize(path) }))
      .filter(({ path }) => !this.listener.isIgnored(path));
    const roots = [...this.watches.keys()];
    const touchedBy = (among: Event[]): string[] =>
      roots.filter((root) => among.some(({ path }) => isWithin(root, path)));
    // A folder that is moved away loses its watch, even if it is back, unchanged, by the next poll.
    for (const { type, path } of events) {
      const watch = type === 'delete' && this.watches.get(path);
      if (watch) watch.look = 'lost';
    }
    if (events.length > BURST) this.listener.onChange(touchedBy(events));
    else if (events.length > 0) this.listener.onChange(events.map(({ path }) => scannable(path)));
    if (process.platform !== 'linux') return;
    // inotify watches folder by folder, and misses those that arrive inside a new one. A folder
    // that is deleted and made again at once is reported as updated, and a garbled name may be a folder's.
    const newFolders = events.filter(
      ({ type, path }) =>
        type !== 'delete' && (isFolder(path) || (type === 'create' && scannable(path) !== path)),
    );
    // A scan of the whole added folder would hold up the notes in the new ones.
    const changed = newFolders.map(({ path }) => scannable(path));
    for (const root of touchedBy(newFolders))
      await this.watch(root, events.length > BURST ? [root] : changed);
  }

  private async poll(): Promise<void> {
    this.polls++;
    for (const [root, watch] of this.watches) {
      const { subscription, look, trouble, hasGap } = watch;
      watch.hasGap = false;
      const isTrusted = subscription && !trouble;
      const isDue = this.polls % (isTrusted ? POLLS_PER_SCAN.watched : POLLS_PER_SCAN.unwatched) === 0;
      const mayWorkNow = !subscription && this.polls % POLLS_PER_SCAN.watched === 0;
      if (lookOrNone(root) !== look || mayWorkNow) await this.watch(root);
      else if (isDue || hasGap) this.listener.onChange([root]);
    }
  }
}
