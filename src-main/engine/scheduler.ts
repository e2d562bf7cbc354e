import { setTimeout as delay } from 'node:timers/promises';
import { DowserError, toErrorData } from '../contract/errors.ts';
import type { Settings } from '../contract/settings.ts';
import type { IndexReport } from '../contract/status.ts';
import type { Indexer } from '../ingest/indexer.ts';
import type { Remote } from '../runtime/rpc.ts';
import { ensurePrivateFolder, type FileId, indexFileId } from '../store/files.ts';
import { withLock } from '../store/lock.ts';
import type { Encryption } from './encryption.ts';
import { Lane } from './lane.ts';
import type { Repair } from './repair.ts';
import type { StageParts } from './stage.ts';
import { embedStage } from './stages/embed.ts';
import { ocrStage, scannedTextStage } from './stages/ocr.ts';
import { analyseStage, eraseStage, extractStage, marksStage, tidyStage } from './stages/words.ts';
import type { indexerThread, Service } from './threads.ts';

/** In order of precedence. Quick stages keep the words current; slow ones run models beside them. */
const QUICK_STAGES = [extractStage, marksStage, scannedTextStage, eraseStage, analyseStage, tidyStage];
const SLOW_STAGES = [embedStage, ocrStage];

/** How often to look for what another process has done: changed the settings, or installed the model. */
const TICK_MS = 1000;
const DOWNLOAD_RETRY_MS = 5 * 60_000;
const WAIT_FOR_NOTES_MS = 100;
/** On battery, a slow stage rests this many times as long as it has worked. */
const BATTERY_REST = 3;
const RESCANNED_SETTINGS = ['folders', 'ignore', 'textExtensions', 'readAnyway'] as const;

export interface SchedulerParts extends Omit<StageParts, 'indexer' | 'wakeQuickStages' | 'tally'> {
  startIndexer: typeof indexerThread;
  repair: Repair;
  encryption: Encryption;
}

/** Decides what runs next: once for a command, or for as long as the app or an MCP server keeps the index current. */
export class Scheduler {
  isOnBattery = false;
  private readonly parts: SchedulerParts;
  private readonly dataDir: string;
  readonly thread: Service<Indexer>;
  private readonly quick: Lane;
  private readonly slow: Lane;
  private readonly tally = { embedded: 0 };
  /** Set from `startRun` until `index`: how many passages had been embedded before it. */
  private runStart: Promise<number> | undefined;
  private stopping = new AbortController();
  private needsRescan = false;
  /** Set in the background. */
  private timer: NodeJS.Timeout | undefined;
  private downloadAt = Infinity;
  private mayDownload = false;
  private seen: { settings?: Settings; fileId?: FileId } = {};

  constructor(parts: SchedulerParts) {
    this.parts = parts;
    this.dataDir = parts.settings.dataDir;
    this.thread = parts.startIndexer(this.dataDir, {
      onWork: () => this.wake(this.quick),
      onDeath: () => (this.needsRescan = true),
    });
    const stageParts: StageParts = {
      ...parts,
      indexer: () => this.indexer,
      wakeQuickStages: () => void this.quick.run().catch(() => {}),
      tally: this.tally,
    };
    const signal = (): AbortSignal => this.stopping.signal;
    this.quick = new Lane(
      QUICK_STAGES.map((make) => make(stageParts)),
      {
        signal,
        guard: (work) => this.guard('words', () => this.rescanIfNeeded().then(work)),
        pace: () => this.betweenQuickSteps(),
      },
    );
    this.slow = new Lane(
      SLOW_STAGES.map((make) => make(stageParts)),
      {
        signal,
        guard: (work) => this.guard('meaning', work),
        pace: (lastStepMs) => this.betweenSlowSteps(lastStepMs),
      },
    );
  }

  get indexer(): Remote<Indexer> {
    return this.thread.service;
  }

  get failures(): string[] {
    return [...this.quick.failures.values(), ...this.slow.failures.values()];
  }

  /** Resolves when the words are those of the files. */
  indexWords(): Promise<void> {
    this.needsRescan = true;
    return this.quick.run();
  }

  /** The next report counts from here. */
  startRun(): Promise<number> {
    const { embedded } = this.tally;
    return (this.runStart = this.indexer.forgetChanges().then(() => embedded));
  }

  /** Runs every stage to its end, or only the quick ones. */
  async index(withSlowStages: boolean): Promise<Omit<IndexReport, 'skipped'>> {
    const { models } = this.parts;
    const { signal } = this.stopping;
    signal.throwIfAborted();
    // The model downloads while the words are indexed.
    const installed = withSlowStages ? models.install(models.inUse()).catch(toErrorData) : undefined;
    const embeddedBefore = await (this.runStart ?? this.startRun()).finally(
      () => (this.runStart = undefined),
    );
    await this.indexWords();
    const failedInstall = await installed;
    // Text that a slow stage finds goes through the quick ones, and then needs embedding.
    for (let steps = -1; withSlowStages && steps !== this.quick.steps;) {
      steps = this.quick.steps;
      await this.slow.run();
      await this.quick.run();
    }
    signal.throwIfAborted();
    const [ofMeaning, ...others] = withSlowStages
      ? this.slow.stages.map((stage) => this.slow.failures.get(stage))
      : [];
    // A failed download says more than the model that is then missing.
    const noMeaning = failedInstall?.message ?? ofMeaning;
    const notices = [noMeaning && `${noMeaning} The notes can be searched by keyword.`, ...others];
    return {
      ...(await this.indexer.changes()),
      embedded: this.tally.embedded - embeddedBefore,
      notices: notices.filter((notice) => notice !== undefined),
    };
  }

  /** Erases what has left the results, now: even while paused, or while another process is indexing. */
  async eraseNow(): Promise<void> {
    const { indexer } = this;
    while (await indexer.erase());
    if (await indexer.needsAnalysis()) {
      await withLock(this.dataDir, 'words', async () => {
        while (await indexer.needsAnalysis()) await indexer.analyse();
      });
    }
    while (await indexer.tidy());
  }

  keepCurrent(mayDownload: boolean): void {
    this.mayDownload ||= mayDownload;
    this.timer ??= setInterval(() => this.tick(), TICK_MS);
    this.catchUp();
  }

  get isInBackground(): boolean {
    return this.timer !== undefined;
  }

  /** Assumes nothing of what happened before: at start, after sleep, after a pause or a repair. */
  catchUp(): void {
    this.needsRescan = true;
    this.seen = {};
    this.tick();
  }

  /** Acts on whatever has changed outside. */
  tick(): void {
    if (!this.timer) return;
    try {
      this.noticeSettings();
      this.parts.encryption.claimKey();
    } catch (error) {
      this.quick.failures = new Map([[null, toErrorData(error).message]]);
      this.seen = {};
      return;
    }
    if (this.needsRescan && this.quick.retryAt === Infinity) this.wake(this.quick);
    for (const lane of [this.quick, this.slow]) {
      if (Date.now() >= lane.retryAt) this.wake(lane);
      for (const stage of lane.stages)
        stage.poll?.().then(
          (hasWork) => hasWork && this.wake(lane),
          () => {},
        );
    }
    if (this.mayDownload && Date.now() >= this.downloadAt) this.download();
  }

  /** While paused it holds no lock, so that the command line can index. */
  async setPaused(paused: boolean): Promise<void> {
    this.parts.activity.setPaused(paused);
    if (paused) this.stop();
    // A run that is stopping would drop any request made of it, so resuming waits for its end too.
    if (this.stopping.signal.aborted)
      await Promise.all([this.indexer.abandon(), this.quick.idle(), this.slow.idle()]);
    if (this.parts.activity.current.paused || !this.stopping.signal.aborted) return;
    this.stopping = new AbortController();
    this.catchUp();
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.timer = undefined;
    this.stop();
    this.parts.encryption.dropClaim();
    await this.thread.close();
  }

  private stop(): void {
    this.stopping.abort(new DowserError('cancelled', 'Indexing was stopped.'));
    for (const stage of this.slow.stages) stage.rest?.();
  }

  /** In the background, where a failure is told by `status`. */
  private wake(lane: Lane): void {
    if (this.timer && !this.stopping.signal.aborted) lane.run().catch(() => {});
  }

  private noticeSettings(): void {
    const { activity, models } = this.parts;
    const settings = this.parts.settings.read();
    const fileId = indexFileId(this.dataDir);
    const { seen } = this;
    this.seen = { settings, fileId };
    const differs = (key: keyof Settings): boolean =>
      JSON.stringify(settings[key]) !== JSON.stringify(seen.settings?.[key]);
    if (settings === seen.settings && fileId === seen.fileId) return;
    if (RESCANNED_SETTINGS.some(differs) || fileId !== seen.fileId) {
      this.needsRescan = true;
      this.wake(this.quick);
      // A step that waits for a slow file ends now.
      if (!this.stopping.signal.aborted) this.indexer.interrupt().catch(() => {});
    }
    if (differs('model') || differs('offline')) this.downloadAt = 0;
    if (differs('withoutOcr') || differs('ocrLanguages')) this.wake(this.quick);
    if (differs('marks')) activity.resultsChanged();
    if (differs('offline') && settings.offline) void models.stopDownloads();
  }

  private download(): void {
    const { models } = this.parts;
    this.downloadAt = Infinity;
    // The model's own state tells of a failure.
    models.install(models.inUse()).then(
      () => this.tick(),
      () => (this.downloadAt = Date.now() + DOWNLOAD_RETRY_MS),
    );
  }

  private async guard(lock: string, work: () => Promise<void>): Promise<void> {
    try {
      await this.parts.encryption.ensure();
      ensurePrivateFolder(this.dataDir);
      await this.parts.repair.retrying(
        () => withLock(this.dataDir, lock, work, this.stopping.signal),
        () => (this.needsRescan = true),
      );
    } catch (error) {
      if (lock === 'words') this.needsRescan = true;
      throw error;
    }
    if (lock === 'words') this.wake(this.slow);
  }

  private async rescanIfNeeded(): Promise<void> {
    if (!this.needsRescan) return;
    this.needsRescan = false;
    if (this.timer) {
      // Its binary registers once for the process, and is lost to later threads if only a thread has held it.
      await import('@parcel/watcher').catch(() => {});
      await this.indexer.watch();
    }
    await this.indexer.rescan();
  }

  private get isReadingNotes(): boolean {
    return this.quick.stages.some((stage) => stage.holdsOthersUp);
  }

  private async betweenQuickSteps(): Promise<void> {
    await this.rescanIfNeeded();
    // Embedding need not wait for documents and very large files.
    if (this.parts.activity.current.words && !this.isReadingNotes) this.wake(this.slow);
  }

  private async betweenSlowSteps(lastStepMs: number): Promise<void> {
    const { signal } = this.stopping;
    if (this.isOnBattery) await delay(BATTERY_REST * lastStepMs, null, { signal });
    while (this.isReadingNotes) await delay(WAIT_FOR_NOTES_MS, null, { signal });
  }
}
