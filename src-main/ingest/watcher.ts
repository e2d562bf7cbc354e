import { lstatSync, statSync } from 'node:fs';
import { type AsyncSubscription, type BackendType, type Event, subscribe } from '@parcel/watcher';
import { isWithin } from '../runtime/paths.ts';
import { IGNORED_FOLDERS } from './ignore-rules.ts';
import { isEmptyFolder, scannable } from './scan.ts';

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

interface Watch {
  subscription: AsyncSubscription | undefined;
  look: string;
}

/** Differs when a drive has been unplugged or plugged in, or the folder replaced or emptied. */
function lookOf(root: string): string {
  try {
    const { dev, ino, birthtimeMs } = statSync(root);
    return `${dev} ${ino} ${birthtimeMs} ${isEmptyFolder(root)}`;
  } catch {
    return 'offline';
  }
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
  private readonly onChange: (paths: string[]) => void;
  private readonly poller: NodeJS.Timeout;
  private events: Event[] = [];
  private work = Promise.resolve();
  private settling: NodeJS.Timeout | undefined;
  private polls = 0;

  constructor(onChange: (paths: string[]) => void) {
    this.onChange = onChange;
    this.poller = setInterval(() => this.inTurn(() => this.poll()), POLL_MS);
  }

  setRoots(roots: readonly string[]): Promise<void> {
    return this.inTurn(async () => {
      for (const [root, { subscription }] of this.watches) {
        if (roots.includes(root)) continue;
        this.watches.delete(root);
        await subscription?.unsubscribe().catch(() => {});
      }
      for (const root of roots) if (!this.watches.has(root)) await this.watch(root);
    });
  }

  async close(): Promise<void> {
    clearInterval(this.poller);
    await this.setRoots([]);
    clearTimeout(this.settling);
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    return (this.work = this.work.then(step));
  }

  private async watch(root: string): Promise<void> {
    await this.watches
      .get(root)
      ?.subscription?.unsubscribe()
      .catch(() => {});
    const look = lookOf(root);
    const ignore = ['.*', ...IGNORED_FOLDERS].flatMap((name) => [`**/${name}`, `**/${name}/**`]);
    const subscription = await subscribe(
      root,
      (error, events) => this.receive(error ? [{ type: 'create', path: root }] : events),
      { ignore, backend: BACKENDS[process.platform] },
    ).catch(() => undefined);
    this.watches.set(root, { subscription, look });
  }

  private receive(events: Event[]): void {
    if (this.events.length === 0)
      this.settling = setTimeout(() => this.inTurn(() => this.settle()), SETTLE_MS);
    this.events = this.events.concat(events);
  }

  private async settle(): Promise<void> {
    const events = this.events.splice(0);
    const roots = [...this.watches.keys()];
    const touched = (root: string, among: Event[]): boolean => among.some(({ path }) => isWithin(root, path));
    // A folder that is moved away loses its watch, even if it is back, unchanged, by the next poll.
    for (const { type, path } of events) {
      const watch = type === 'delete' && this.watches.get(path);
      if (watch) watch.look = 'gone';
    }
    if (process.platform === 'linux') {
      // inotify watches folder by folder, and misses those that arrive inside a new one. A folder
      // that is deleted and made again at once is reported as updated, and a garbled name may be a folder's.
      const newFolders = events.filter(
        ({ type, path }) =>
          type !== 'delete' && (isFolder(path) || (type === 'create' && scannable(path) !== path)),
      );
      for (const root of roots) {
        if (!touched(root, newFolders)) continue;
        await this.watch(root);
        // Also finds whatever changed while the folder was not watched.
        events.push({ type: 'update', path: root });
      }
    }
    if (events.length > BURST) return this.onChange(roots.filter((root) => touched(root, events)));
    this.onChange(events.map(({ path }) => scannable(path)));
  }

  private async poll(): Promise<void> {
    this.polls++;
    for (const [root, { subscription, look }] of this.watches) {
      const hasChanged = lookOf(root) !== look;
      if (hasChanged) await this.watch(root);
      const isDue = this.polls % (subscription ? POLLS_PER_SCAN.watched : POLLS_PER_SCAN.unwatched) === 0;
      if (hasChanged || isDue) this.onChange([root]);
    }
  }
}
