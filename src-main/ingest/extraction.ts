import { dirname } from 'node:path';
import type { Settings } from '../contract/settings.ts';
import { foldersHolding, isWithin } from '../runtime/paths.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Connection } from '../store/database.ts';
import { lastSourceId } from '../store/departures.ts';
import { noteAt } from '../store/note-reads.ts';
import type { NoteWriter } from '../store/note-writes.ts';
import {
  knownDigests,
  obstacles,
  renameSources,
  replaceObstacles,
  saveMounts,
  sourceAt,
} from '../store/sources.ts';
import { type Differences, findDifferences, renamesAmong, toBeRetried } from './discover/differences.ts';
import { hasVanished, scopeOfFile } from './discover/found-file.ts';
import type { Revisits } from './discover/revisits.ts';
import { recordDepartures, moveMarks } from './marks.ts';
import type { ReaderLimits } from './reading-lane.ts';
import { ReadingQueue, type Taken } from './reading-queue.ts';

export interface ExtractionProgress {
  /** Files. */
  done: number;
  total: number;
  /** False when only documents and very large files are left. */
  isReadingNotes: boolean;
}

export interface ExtractionParts {
  settings: SettingsFile;
  notes: NoteWriter;
  limits: ReaderLimits;
  connection(): Connection;
  onScanned(scope: string, found: Differences): void;
}

/** The first stage: brings the documents into line with the files. Its queue is whatever differs on the disk. */
export class Extraction {
  /** Set while the folders are watched. */
  revisits: Revisits | undefined;
  private readonly parts: ExtractionParts;
  private readonly queue: ReadingQueue;
  private readonly scopes = new Set<string>();
  /** Files that changed again while they were being read. */
  private readonly outdated = new Set<string>();
  private lastSettings: Settings | undefined;
  private done = 0;
  /** The last source that was there when this run began. */
  private knownSources = 0;
  private wake = (): void => {};

  constructor(parts: ExtractionParts) {
    this.parts = parts;
    this.queue = new ReadingQueue(parts.limits, {
      knownParts: (path) => knownDigests(parts.connection(), path),
      onResult: () => this.wake(),
    });
  }

  request(paths: readonly string[]): void {
    for (const path of paths) this.scopes.add(path);
    this.wake();
  }

  /** Drops all work. */
  abandon(): Promise<void> {
    this.scopes.clear();
    this.outdated.clear();
    this.done = 0;
    this.parts.notes.forgetAll();
    this.wake();
    return this.queue.clear();
  }

  /** Scans, writes one batch, or waits for one. Null when there is nothing to do. The caller holds the lock. */
  async step(): Promise<ExtractionProgress | null> {
    const { queue } = this;
    const db = this.parts.connection();
    const settings = this.parts.settings.read();
    // A folder may have been removed while its files were being read.
    if (settings !== this.lastSettings)
      queue.cancel((path) => foldersHolding(settings.folders, path).length === 0);
    // An ignored path has moved with its folder, whose files were taken for new ones.
    if (this.lastSettings && String(settings.ignore) !== String(this.lastSettings.ignore))
      for (const folder of settings.folders) this.scopes.add(folder);
    this.lastSettings = settings;
    const taken = this.scopes.size > 0 ? undefined : queue.take();
    // The lane starts on its next batch before this one is written.
    queue.pump();
    if (taken) this.write(db, taken);
    else if (this.scopes.size > 0) await this.scan(db, settings);
    else if (queue.size > 0) await new Promise<void>((resolve) => (this.wake = resolve));
    else {
      this.done = 0;
      this.parts.notes.giveUpUnfinished(db);
      return null;
    }
    return { done: this.done, total: this.done + queue.size, isReadingNotes: queue.isReadingNotes };
  }

  private async scan(db: Connection, settings: Settings): Promise<void> {
    if (this.done === 0) this.knownSources = lastSourceId(db);
    const scans = this.takeScopes(db, settings).map((scope) => {
      const found = findDifferences(db, settings, scope, () => this.queue.warmUp());
      const due = found.changed.filter((file) => !this.revisits?.postpones(file, scopeOfFile(file)));
      for (const { path } of this.queue.replace(scope, [...found.added, ...due])) this.outdated.add(path);
      this.revisits?.foundNew(found.added, scope);
      this.recordPlaces(db, scope, found);
      this.parts.onScanned(scope, found);
      return found;
    });
    const removed = scans.flatMap((found) => found.removed);
    const renames = renamesAmong(db, scans);
    const gone = removed.filter((path) => !renames.has(path));
    // Marks go first: the old entries are all that a run after a crash could pair them by.
    await moveMarks(db, this.parts.settings, renames);
    recordDepartures(db, settings, gone, this.knownSources);
    renameSources(db, renames);
    for (const path of renames.keys()) this.parts.notes.forget(path);
    this.parts.notes.remove(db, gone);
    this.queue.pump();
  }

  private recordPlaces(db: Connection, scope: string, found: Differences): void {
    for (const { path, kind } of found.obstacles) if (kind === 'unreadable') this.revisits?.retry(path);
    const below = found.obstacles.filter(({ path }) => isWithin(scope, path));
    replaceObstacles(db, scope, below);
    // The scan has found that a folder above this path is offline.
    for (const above of found.obstacles)
      if (!below.includes(above)) replaceObstacles(db, above.path, [above]);
    saveMounts(db, found.mounts);
  }

  /** The requested paths that are in an added folder, without those that lie below another of them. */
  private takeScopes(db: Connection, { folders }: Settings): string[] {
    // An index that was deleted and made anew needs more than the paths that have just changed.
    if (db.state().revision === 0) for (const folder of folders) this.scopes.add(folder);
    // Life below a folder that was offline or unreadable means that all of it may be back.
    const requested = [...this.scopes];
    for (const { path, kind } of obstacles(db)) {
      const isFolder = kind === 'offline' || (kind === 'unreadable' && !sourceAt(db, path));
      if (isFolder && requested.some((scope) => isWithin(path, scope))) this.scopes.add(path);
    }
    const isBelowAnother = (path: string): boolean =>
      path !== dirname(path) && (this.scopes.has(dirname(path)) || isBelowAnother(dirname(path)));
    for (const path of this.scopes) if (foldersHolding(folders, path).length === 0) this.scopes.delete(path);
    const scopes = [...this.scopes].filter((path) => !isBelowAnother(path));
    this.scopes.clear();
    return scopes;
  }

  private write(db: Connection, { result, ended }: Taken): void {
    const { notes } = this.parts;
    notes.write(db, result);
    this.done += ended.size;
    const reasons = new Map(result.failures.map(({ path, reason }) => [path, reason]));
    for (const [path, file] of ended) {
      const reason = reasons.get(path);
      if (this.outdated.delete(path) || (reason && hasVanished(file))) this.request([scopeOfFile(file)]);
      if (!reason) {
        if (file.changed >= 0) this.revisits?.wasRead(file);
        continue;
      }
      notes.forget(path);
      if (hasVanished(file)) continue;
      this.revisits?.retry(scopeOfFile(file));
      const known = noteAt(db, { path, part: null });
      if (!sourceAt(db, path)) this.queue.add([toBeRetried(file, reason)]);
      else if (!known?.skipped) {
        replaceObstacles(db, path, [
          { path, kind: 'unreadable', reason: `${reason} Its earlier text stays in the index.` },
        ]);
      }
    }
  }
}
