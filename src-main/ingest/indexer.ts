import { existsSync } from 'node:fs';
import { DowserError } from '../contract/errors.ts';
import type { WaitingScan } from '../ocr/page-queue.ts';
import type { PageResult } from '../ocr/recogniser.ts';
import { isWithin } from '../runtime/paths.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import { type Changes, ChangeTally } from '../store/change-tally.ts';
import { setIndexKey } from '../store/cipher.ts';
import { Connection, isDamaged } from '../store/database.ts';
import { encryptIndex } from '../store/encrypt.ts';
import { requestScrub } from '../store/erasure.ts';
import { type FileId, indexFileId } from '../store/files.ts';
import {
  areKeywordsOutdated,
  outdateKeywords,
  refillKeywords,
  requestMerge,
} from '../store/keyword-writes.ts';
import { countDocuments } from '../store/note-reads.ts';
import { NoteWriter } from '../store/note-writes.ts';
import { setDamagedIndexAside } from '../store/repair.ts';
import { countSources, outdateSources, saveUnwatched } from '../store/sources.ts';
import { countNotes } from '../store/summary.ts';
import { resetVectors } from '../store/vectors.ts';
import { Backlog, type EmbeddingBatch, type ModelChoice } from './backlog.ts';
import { IgnoreRules } from './discover/ignore-rules.ts';
import { Revisits } from './discover/revisits.ts';
import { Watcher } from './discover/watcher.ts';
import { Eraser } from './eraser.ts';
import { Extraction, type ExtractionProgress } from './extraction.ts';
import { countMatches, followLinkedFolders, forgetInnerFolder, handOnChoices } from './folders.ts';
import { followDepartures } from './marks.ts';
import { READER_LIMITS, type ReaderLimits } from './reading-lane.ts';
import { saveScan, ScannedText, waitingScans } from './scanned-text.ts';

/** A run that writes this share of the notes ends by merging the keyword index. */
const LARGE_RUN = 0.2;

/**
 * All writing to the index, as short steps that the scheduler calls. It runs on a thread of its own, and
 * searches never wait for it. `onWork` is told when a watched folder or a timer has made work for a step.
 */
export class Indexer {
  private readonly dataDir: string;
  private readonly settings: SettingsFile;
  private readonly notes = new NoteWriter();
  private readonly extraction: Extraction;
  private readonly scannedText = new ScannedText(this.notes);
  private readonly backlog = new Backlog();
  private readonly eraser = new Eraser();
  private readonly onWork: () => void;
  private connection: Connection | undefined;
  private watcher: Watcher | undefined;
  private rules: IgnoreRules | undefined;
  private written = 0;
  private closed = false;

  constructor(dataDir: string, onWork: () => void, limits: ReaderLimits = READER_LIMITS) {
    this.dataDir = dataDir;
    this.onWork = onWork;
    this.settings = new SettingsFile(dataDir);
    this.extraction = new Extraction({
      settings: this.settings,
      notes: this.notes,
      limits,
      connection: () => this.db,
      onScanned: (scope, { removed, ignoredFolders }) => {
        const roots = this.settings.read().folders.filter((root) => isWithin(scope, root));
        for (const root of roots) this.watcher?.scanned(root, ignoredFolders);
        if (this.watcher && removed.some((path) => !existsSync(path))) this.eraser.keepVectorsAWhile(onWork);
      },
    });
  }

  /** Has the next steps look at all the added folders. */
  async rescan(): Promise<void> {
    await this.followLinks();
    const settings = this.settings.read();
    // Settings that have been lost are no wish to forget everything.
    if (this.settings.exists) this.eraser.removeOutside(this.db, this.notes, settings.folders);
    this.settings.keepCopy();
    this.rules = new IgnoreRules(settings);
    void this.watcher?.keepOnly(settings.folders);
    this.extraction.revisits?.clear();
    this.extraction.request(settings.folders);
  }

  /** Each added folder is watched from its next scan on. */
  watch(): void {
    // A native subscription must not outlive this thread.
    if (this.closed) return;
    const onChange = (paths: string[]): void => {
      this.extraction.request(paths);
      this.onWork();
    };
    this.extraction.revisits ??= new Revisits((path) => onChange([path]));
    this.watcher ??= new Watcher({
      onChange,
      isIgnored: (path) => this.rules?.leavesOut(path, false) ?? false,
      onTroubles: (reasons) => {
        try {
          if (this.connection?.isCurrent()) saveUnwatched(this.connection, reasons);
        } catch {
          // The next step meets the same fault, and has someone to tell.
        }
      },
    });
  }

  async extract(): Promise<ExtractionProgress | null> {
    const progress = await this.extraction.step();
    if (!progress && this.written > 100 && this.written > countSources(this.db) * LARGE_RUN)
      requestMerge(this.db);
    this.written = progress?.done ?? 0;
    return progress;
  }

  /** Ends the wait of an `extract` step. */
  interrupt(): void {
    this.extraction.request([]);
  }

  /** Drops what `extract` was doing. */
  abandon(): Promise<void> {
    return this.extraction.abandon();
  }

  followMarks(): Promise<boolean> {
    return followDepartures(this.db, this.settings);
  }

  erase(): boolean {
    return this.eraser.erase(this.db);
  }

  needsAnalysis(): boolean {
    return areKeywordsOutdated(this.db);
  }

  /** Returns whether the new keyword index has taken over. The caller holds the lock on words. */
  analyse(): boolean {
    return refillKeywords(this.db);
  }

  tidy(): boolean {
    return this.eraser.tidy(this.db);
  }

  /** The fingerprint of the model whose vectors answer. */
  vectorModel(): string | null {
    return this.db.state().model;
  }

  nextToEmbed(choice: ModelChoice): EmbeddingBatch | null {
    return this.backlog.next(this.db, this.settings.read(), choice);
  }

  saveVectors(model: string, batch: Omit<EmbeddingBatch, 'texts'>, vectors: Float32Array[]): void {
    this.backlog.save(this.db, model, batch, vectors);
  }

  waitingScans(stamp: string): WaitingScan[][] {
    return waitingScans(this.db, this.settings.read(), stamp);
  }

  /** Returns whether that has made work for `writeScannedText`. */
  saveScan(scan: WaitingScan, page: number, stamp: string, result: PageResult): boolean {
    return saveScan(this.db, scan, page, stamp, result);
  }

  writeScannedText(): boolean {
    return this.scannedText.step(this.db, this.settings.read());
  }

  forgetChanges(): void {
    this.notes.tally = new ChangeTally();
  }

  /** What has been written since they were last forgotten, and how many notes that leaves as they were. */
  changes(): Changes & { unchanged: number } {
    const { changes } = this.notes.tally;
    return { ...changes, unchanged: Math.max(0, countNotes(this.db) - changes.added - changes.updated) };
  }

  followLinks(): Promise<void> {
    return followLinkedFolders(this.db, this.settings);
  }

  /** If one of these folders holds what another held, the user's choices for that one hold there too. */
  async handOnChoices(from: string[], to: string[]): Promise<void> {
    for (const folder of from) await handOnChoices(this.db, this.settings, folder, to);
  }

  countMatches(patterns: string[]): number[] {
    return countMatches(this.settings.read(), this.dataDir, patterns);
  }

  /** Takes a folder that has left the settings out of the results. The steps then erase it. */
  async forgetFolder(removed: string): Promise<void> {
    const { db } = this;
    this.eraser.endVectorGrace();
    await forgetInnerFolder(db, this.settings, this.notes, removed);
    this.eraser.removeOutside(db, this.notes, this.settings.read().folders);
  }

  /** Has all that comes from the files made again. The old entries answer until then. */
  outdate(withVectors: boolean): void {
    const { db } = this;
    if (countDocuments(db) === 0) return;
    db.write(() => {
      outdateSources(db);
      outdateKeywords(db);
      requestScrub(db);
    });
    if (withVectors) resetVectors(db, null);
  }

  useKey(key: Uint8Array | null): void {
    setIndexKey(this.dataDir, key);
  }

  encrypt(): void {
    encryptIndex(this.dataDir);
  }

  /** Reads the whole index. */
  isDamaged(): boolean {
    return isDamaged(this.dataDir);
  }

  /** Sets a damaged index aside, unless another process has already replaced that file. */
  async discard(fileId: FileId): Promise<boolean> {
    if (indexFileId(this.dataDir) !== fileId) return false;
    await this.extraction.abandon();
    this.disconnect();
    return setDamagedIndexAside(this.dataDir, fileId);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.extraction.abandon();
    await this.watcher?.close();
    this.eraser.endVectorGrace();
    this.extraction.revisits?.clear();
    this.disconnect();
  }

  disconnect(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  private get db(): Connection {
    if (this.closed) throw new DowserError('cancelled', 'Dowser is closing.');
    if (this.connection && !this.connection.isCurrent()) {
      this.disconnect();
      // What was under way was for a file that is no more.
      void this.extraction.abandon();
      this.extraction.request(this.settings.read().folders);
    }
    return (this.connection ??= Connection.forWriting(this.dataDir));
  }
}
