import { dirname } from 'node:path';
import type { Settings } from '../contract/settings.ts';
import { foldersHolding, isWithin } from '../runtime/paths.ts';
import { hasMarkOnOrAbove } from '../settings/importance.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Connection } from '../store/database.ts';
import { hasNotesWithin, noteByPath, obstacles } from '../store/note-reads.ts';
import { removeNotes, replaceObstacles, stampOf, writeNotes } from '../store/note-writes.ts';
import { findDifferences, toBeRetried } from './differences.ts';
import { MovedMarks, withMoves } from './moved-marks.ts';
import type { ReadResult } from './read-files.ts';
import type { ReaderLimits } from './reading-lane.ts';
import { ReadingQueue } from './reading-queue.ts';
import type { Revisits } from './revisits.ts';
import { type FoundFile, hasVanished, scopeOfFile } from './scan.ts';

export interface Counts {
  added: number;
  updated: number;
  removed: number;
  unchanged: number;
}

export interface ReconcilerListener {
  /** `isReadingNotes` is false when only documents and very large files are left. */
  onProgress(done: number, total: number, isReadingNotes: boolean): void;
}

/** Brings the index into line with the disk. A run takes further paths until it is out of work. */
export class Reconciler {
  /** Set while the folders are watched. */
  revisits: Revisits | undefined;
  private readonly counts: Counts = { added: 0, updated: 0, removed: 0, unchanged: 0 };
  private readonly queue: ReadingQueue;
  private readonly scopes = new Set<string>();
  private readonly movedMarks = new MovedMarks();
  private readonly settings: SettingsFile;
  private readonly listener: ReconcilerListener;
  private results: ReadResult[] = [];
  private failure: unknown;
  private wake = (): void => {};

  constructor(settings: SettingsFile, limits: ReaderLimits, listener: ReconcilerListener) {
    this.settings = settings;
    this.listener = listener;
    this.queue = new ReadingQueue(limits, {
      onRead: (result) => {
        this.results.push(result);
        this.wake();
      },
      onOutdated: (file) => this.request([scopeOfFile(file)]),
      onFailure: (error) => {
        this.failure = error;
        this.wake();
      },
    });
  }

  get hasRequests(): boolean {
    return this.scopes.size > 0;
  }

  request(paths: readonly string[]): void {
    for (const path of paths) this.scopes.add(path);
    this.wake();
  }

  /** Drops all work, which ends `run`. */
  async abandon(): Promise<void> {
    this.scopes.clear();
    this.results = [];
    this.failure = undefined;
    this.wake();
    await this.queue.clear();
  }

  /** The caller holds the lock on indexing. */
  async run(db: Connection): Promise<Counts> {
    const counts = Object.assign(this.counts, { added: 0, updated: 0, removed: 0, unchanged: 0 });
    for (;;) {
      if (this.failure) throw this.failure;
      // What has been read is written before the next scan, which compares the disk with the index.
      for (const result of this.results.splice(0)) this.write(db, result);
      if (this.scopes.size > 0) await this.scan(db);
      this.queue.pump();
      const done = counts.added + counts.updated;
      if (done + counts.removed + this.queue.size > 0) {
        this.listener.onProgress(done, done + this.queue.size, this.queue.isReadingNotes);
      }
      if (this.failure || this.results.length > 0 || this.scopes.size > 0) continue;
      if (this.queue.size === 0) return { ...counts };
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }

  private async scan(db: Connection): Promise<void> {
    const settings = this.settings.read();
    let arrived: FoundFile[] = [];
    let removed: string[] = [];
    for (const scope of this.takeScopes(db, settings)) {
      // A folder that is new to the index will nearly always need readers, and they can start during its scan.
      if (settings.folders.includes(scope) && !hasNotesWithin(db, scope)) this.queue.warmUp();
      const found = findDifferences(db, settings, scope);
      const due = found.changed.filter((file) => !this.revisits?.postpones(file, scopeOfFile(file)));
      this.queue.replace(scope, [...found.added, ...due]);
      for (const { path, kind } of found.obstacles) if (kind === 'unreadable') this.revisits?.retry(path);
      const below = found.obstacles.filter(({ path }) => isWithin(scope, path));
      replaceObstacles(db, scope, below);
      // The scan has found that the added folder above this path is offline.
      for (const above of found.obstacles)
        if (!below.includes(above)) replaceObstacles(db, above.path, [above]);
      arrived = arrived.concat(found.added);
      removed = removed.concat(found.removed);
      this.counts.unchanged += found.unchanged;
    }
    this.queue.pump();
    const marked = removed.filter((path) => hasMarkOnOrAbove(settings.marks, path));
    for (const stamp of marked.flatMap((path) => stampOf(db, path) ?? [])) this.movedMarks.depart(stamp);
    const moves = this.movedMarks.follow(settings.marks, arrived);
    // Marks move before the old entries go, which are all that a run after a crash could pair them by.
    if (moves.size > 0) await this.settings.update(({ marks }) => ({ marks: withMoves(marks, moves) }));
    removeNotes(db, removed);
    this.counts.removed += removed.length;
  }

  /** The requested paths that are in an added folder, without those that lie below another of them. */
  private takeScopes(db: Connection, { folders }: Settings): string[] {
    // Life below a folder that was offline or unreadable means that all of it may be back.
    const requested = [...this.scopes];
    for (const { path, kind } of obstacles(db)) {
      const isFolder = kind === 'offline' || (kind === 'unreadable' && !noteByPath(db, path));
      if (isFolder && requested.some((scope) => isWithin(path, scope))) this.scopes.add(path);
    }
    const isBelowAnother = (path: string): boolean =>
      path !== dirname(path) && (this.scopes.has(dirname(path)) || isBelowAnother(dirname(path)));
    for (const path of this.scopes) if (foldersHolding(folders, path).length === 0) this.scopes.delete(path);
    const scopes = [...this.scopes].filter((path) => !isBelowAnother(path));
    this.scopes.clear();
    return scopes;
  }

  private write(db: Connection, { notes, terms, failures }: ReadResult): void {
    const { folders } = this.settings.read();
    if (notes.some(({ path }) => !folders.some((folder) => isWithin(folder, path)))) {
      // A folder was removed while these were being read. The next scan finds those that still belong.
      void this.queue.clear();
      this.request(folders);
      return;
    }
    if (notes.length > 0) {
      const updated = writeNotes(db, notes, terms);
      for (const note of notes) if (note.changed >= 0) this.revisits?.wasRead(note);
      this.counts.updated += updated;
      this.counts.added += notes.length - updated;
    }
    for (const { file, reason } of failures) {
      if (hasVanished(file)) {
        this.request([scopeOfFile(file)]);
        continue;
      }
      this.revisits?.retry(scopeOfFile(file));
      const known = noteByPath(db, file.path);
      if (!known) this.queue.add([toBeRetried(file, reason)]);
      else if (!known.skipped) {
        replaceObstacles(db, file.path, [
          { path: file.path, kind: 'unreadable', reason: `${reason} Its earlier text stays in the index.` },
        ]);
      }
    }
  }
}
