import { DowserError, type ErrorData, toErrorData } from '../contract/errors.ts';
import { isWithin } from '../runtime/paths.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import { Connection, isDamaged } from '../store/database.ts';
import {
  ensurePrivateFile,
  ensurePrivateFolder,
  indexFileId,
  indexPath,
  setIndexAside,
} from '../store/files.ts';
import { withLock } from '../store/lock.ts';
import { countNotes, countWithin, hasNotesWithin, obstacles, pathsOutside } from '../store/note-reads.ts';
import {
  mergeKeywordIndex,
  needsScrub,
  removeAllNotes,
  removeNotes,
  replaceObstacles,
  requestScrub,
  scrub,
} from '../store/note-writes.ts';
import { countUnembedded, dropUnusedVectors, resetVectors } from '../store/vectors.ts';
import { Backlog, type EmbeddingBatch } from './backlog.ts';
import { findDifferences } from './differences.ts';
import { READER_LIMITS, type ReaderLimits } from './reading-lane.ts';
import { type Counts, Reconciler } from './reconciler.ts';
import { Revisits } from './revisits.ts';
import type { Watcher } from './watcher.ts';

export type IndexerEvent =
  | { type: 'progress'; done: number; total: number; isReadingNotes: boolean }
  | { type: 'idle'; error: ErrorData | null };

export interface VectorSpace {
  fingerprint: string;
  dimensions: number;
}

/** While watching, a deleted note's vectors are kept this long, as it may be on its way to another name. */
const VECTOR_GRACE_MS = 30_000;
/** A run that writes this share of the notes ends by merging the keyword index. */
const LARGE_RUN = 0.2;

const isNew = (db: Connection): boolean => db.state().revision === 0;

/** All writing to the index. It runs on a thread of its own, and searches never wait for it. */
export class Indexer {
  private readonly dataDir: string;
  private readonly settings: SettingsFile;
  private readonly reconciler: Reconciler;
  private readonly backlog = new Backlog();
  private readonly emit: (event: IndexerEvent) => void;
  private connection: Connection | undefined;
  private running: Promise<Counts> | undefined;
  private stopping = new AbortController();
  private watcher: Watcher | undefined;
  private vectorTimer: NodeJS.Timeout | undefined;
  private paused = false;
  private closed = false;

  constructor(dataDir: string, emit: (event: IndexerEvent) => void, limits: ReaderLimits = READER_LIMITS) {
    this.dataDir = dataDir;
    this.emit = emit;
    this.settings = new SettingsFile(dataDir);
    this.reconciler = new Reconciler(this.settings, limits, {
      onProgress: (done, total, isReadingNotes) => emit({ type: 'progress', done, total, isReadingNotes }),
    });
  }

  /** Resolves when the index matches these paths, or all the folders. */
  async reconcile(paths?: string[]): Promise<Counts> {
    this.stopping.signal.throwIfAborted();
    if (!paths) this.reconciler.revisits?.clear();
    this.reconciler.request(paths ?? this.settings.read().folders);
    return (this.running ??= this.runToEnd());
  }

  /** Watches the folders that are in the settings now. */
  async watch(): Promise<void> {
    const { Watcher } = await import('./watcher.ts');
    // A native subscription must not outlive this thread.
    if (this.closed) return;
    // A failure is reported by the idle event.
    const rescan = (paths: string[]): void => void this.reconcile(paths).catch(() => {});
    this.watcher ??= new Watcher(rescan);
    this.reconciler.revisits ??= new Revisits((path) => rescan([path]));
    await this.watcher.setRoots(this.settings.read().folders);
  }

  /** While paused it holds no lock, so that the command line can index. */
  async setPaused(paused: boolean): Promise<void> {
    this.paused = paused || this.closed;
    if (paused) {
      this.stopping.abort(new DowserError('cancelled', 'Indexing was stopped.'));
      await this.reconciler.abandon();
    }
    // A run that is stopping would drop any request made of it, so resuming waits for its end too.
    if (this.stopping.signal.aborted) await this.running?.catch(() => {});
    if (!this.paused && this.stopping.signal.aborted) this.stopping = new AbortController();
  }

  /** Erases all that lies outside the added folders. If it is cut short, the next run finishes it. */
  eraseRemovedFolders(): void {
    const { db } = this;
    const { folders } = this.settings.read();
    const outermost = folders.filter((a) => !folders.some((b) => a !== b && isWithin(b, a)));
    const belonging = outermost.reduce((sum, folder) => sum + countWithin(db, folder), 0);
    if (belonging < countNotes(db)) {
      requestScrub(db);
      if (belonging === 0) this.empty();
      else removeNotes(db, pathsOutside(db, outermost));
    }
    for (const { path } of obstacles(db)) {
      if (!folders.some((folder) => isWithin(folder, path))) replaceObstacles(db, path, []);
    }
    if (!needsScrub(db)) return;
    dropUnusedVectors(db);
    scrub(db);
  }

  /** Also removes any trace of what was edited or deleted earlier. */
  async eraseAndScrub(removedFolder: string): Promise<void> {
    const { db } = this;
    const settings = this.settings.read();
    requestScrub(db);
    // Inside another added folder, only the notes that a scan of that one would find stay.
    if (settings.folders.some((folder) => isWithin(folder, removedFolder))) {
      const found = findDifferences(db, settings, removedFolder);
      removeNotes(db, found.removed);
      replaceObstacles(db, removedFolder, found.obstacles);
      const stays = ([path]: [string, unknown]): boolean =>
        !isWithin(removedFolder, path) || hasNotesWithin(db, path);
      await this.settings.update(({ marks }) => ({
        marks: Object.fromEntries(Object.entries(marks).filter(stays)),
      }));
    }
    this.eraseRemovedFolders();
  }

  clear(): void {
    this.empty();
    scrub(this.db);
  }

  /** Sets a damaged index aside, unless another process has already replaced that file. */
  async discard(fileId: number | null): Promise<void> {
    await withLock(this.dataDir, 'repair', () => {
      if (indexFileId(this.dataDir) !== fileId) return;
      this.disconnect();
      setIndexAside(this.dataDir);
    });
  }

  /** Damage can surface as any error, so one that does not name its cause has the whole file checked. */
  isDamage({ code }: ErrorData): boolean {
    return code === 'index-corrupt' || (code === 'failed' && isDamaged(this.dataDir));
  }

  /** Makes the index take this model's vectors. Returns how many passages lack one. */
  adoptModel(space: VectorSpace): number {
    const { db } = this;
    const problem = db.whyNoVectors();
    if (problem) throw new DowserError('model-unavailable', problem);
    // An empty index waits, since its first notes are written sooner with no model.
    if (db.state().model !== space.fingerprint && countNotes(db) > 0) resetVectors(db, space);
    return countUnembedded(db);
  }

  nextToEmbed(): EmbeddingBatch {
    return this.backlog.next(this.db, this.settings.read());
  }

  /** Returns how many passages still lack a vector. */
  saveVectors(model: string, batch: Omit<EmbeddingBatch, 'texts'>, vectors: Float32Array[]): number {
    const { db } = this;
    if (db.whyNoVectors() === null) this.backlog.save(db, model, batch, vectors);
    return countUnembedded(db);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.setPaused(true);
    await this.watcher?.close();
    clearTimeout(this.vectorTimer);
    this.reconciler.revisits?.clear();
    this.disconnect();
  }

  private disconnect(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  private get db(): Connection {
    if (this.closed) throw new DowserError('cancelled', 'Dowser is closing.');
    if (!this.connection?.isCurrent()) this.disconnect();
    return (this.connection ??= Connection.forWriting(this.dataDir));
  }

  private empty(): void {
    removeAllNotes(this.db);
    resetVectors(this.db, null);
  }

  private async runToEnd(): Promise<Counts> {
    const { signal } = this.stopping;
    let error: ErrorData | null = null;
    try {
      // Lets the caller store this promise before it can settle.
      await Promise.resolve();
      ensurePrivateFolder(this.dataDir);
      let counts: Counts;
      do counts = await withLock(this.dataDir, 'words', () => this.runOrRebuild(), signal);
      while (this.reconciler.hasRequests);
      signal.throwIfAborted();
      return counts;
    } catch (cause) {
      error = toErrorData(cause);
      await this.reconciler.abandon();
      throw cause;
    } finally {
      this.running = undefined;
      this.emit({ type: 'idle', error });
    }
  }

  private async runOrRebuild(): Promise<Counts> {
    ensurePrivateFile(indexPath(this.dataDir));
    const fileId = indexFileId(this.dataDir);
    const wasReplaced = (): boolean => indexFileId(this.dataDir) !== fileId;
    try {
      const counts = await this.run();
      if (!wasReplaced()) return counts;
    } catch (error) {
      if (!wasReplaced() && !this.isDamage(toErrorData(error))) throw error;
    }
    await this.reconciler.abandon();
    await this.discard(fileId);
    this.stopping.signal.throwIfAborted();
    this.reconciler.request(this.settings.read().folders);
    return this.run();
  }

  private async run(): Promise<Counts> {
    this.eraseRemovedFolders();
    // An index that was deleted and made anew needs more than the paths that have just changed.
    if (isNew(this.db)) this.reconciler.request(this.settings.read().folders);
    const counts = await this.reconciler.run(this.db);
    if (this.stopping.signal.aborted) return counts;
    const written = counts.added + counts.updated + counts.removed;
    if (written > 100 && written > countNotes(this.db) * LARGE_RUN) mergeKeywordIndex(this.db);
    clearTimeout(this.vectorTimer);
    if (!this.watcher) dropUnusedVectors(this.db);
    else this.vectorTimer = setTimeout(() => this.dropVectorsIfIdle(), VECTOR_GRACE_MS);
    return counts;
  }

  private dropVectorsIfIdle(): void {
    try {
      if (!this.running) dropUnusedVectors(this.db);
    } catch (error) {
      this.emit({ type: 'idle', error: toErrorData(error) });
    }
  }
}
