import { toErrorData } from '../contract/errors.ts';
import type { Settings } from '../contract/settings.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { ActivityTracker } from './activity.ts';
import type { Models } from './models.ts';
import type { Upkeep } from './upkeep.ts';

/** How often to look for what another process has done: changed the settings, or installed the model. */
const TICK_MS = 1000;
const DOWNLOAD_RETRY_MS = 5 * 60_000;
const RETRY_MS = { first: 1000, longest: 60_000 };

/** When to try a failing job again: later after each failure in a row. */
class Backoff {
  private failures = 0;

  nextTry(): number {
    return Date.now() + Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** this.failures++);
  }

  reset(): void {
    this.failures = 0;
  }
}

export interface BackgroundParts {
  settings: SettingsFile;
  models: Models;
  upkeep: Upkeep;
  activity: ActivityTracker;
  /** Sets a damaged index aside and fills a new one. */
  repairing<T>(work: () => Promise<T>): Promise<T>;
}

/** Keeps the index current for as long as the app or the MCP server runs. */
export class Background {
  private readonly parts: BackgroundParts;
  private readonly mayDownload: boolean;
  private readonly timer: NodeJS.Timeout;
  private seen: Settings | undefined;
  private modelLook = '';
  private downloadAt = 0;
  private rescanAt = 0;
  private embedAt = 0;
  private readonly backoff = { words: new Backoff(), meaning: new Backoff() };
  private indexFileId: number | null = null;
  private hasBacklog = false;
  private isEmbedding = false;
  private closed = false;

  constructor(parts: BackgroundParts, mayDownload: boolean) {
    this.parts = parts;
    this.mayDownload = mayDownload;
    this.timer = setInterval(() => this.tick(), TICK_MS);
    parts.upkeep.onNotesRead = () => {
      this.hasBacklog = true;
      this.tick();
    };
  }

  /** Assumes nothing of what happened before: at start, after sleep, after a pause. */
  catchUp(): void {
    this.downloadAt = this.rescanAt = this.embedAt = 0;
    this.tick();
  }

  tick(): void {
    if (this.closed) return;
    const { failures } = this.parts.upkeep;
    const report = (job: keyof typeof failures) => (error: unknown) => {
      const { code, message } = toErrorData(error);
      if (code !== 'cancelled') failures[job] = message;
    };
    this.keepWords().catch(report('words'));
    this.keepMeaning().catch(report('meaning'));
  }

  close(): void {
    this.closed = true;
    clearInterval(this.timer);
  }

  private async keepWords(): Promise<void> {
    const { upkeep, activity, models } = this.parts;
    const settings = this.parts.settings.read();
    const differs = (key: keyof Settings): boolean =>
      JSON.stringify(settings[key]) !== JSON.stringify(this.seen?.[key]);
    if (differs('folders') || differs('ignore')) this.rescanAt = 0;
    if (differs('model') || differs('offline')) this.downloadAt = this.embedAt = 0;
    if (differs('marks')) activity.resultsChanged();
    if (differs('offline') && settings.offline) void models.stopDownloads();
    this.seen = settings;
    const { indexFileId } = upkeep;
    if (this.indexFileId !== null && indexFileId !== this.indexFileId) this.rescanAt = 0;
    this.indexFileId = indexFileId;
    if (upkeep.failures.words && this.rescanAt === Infinity) this.rescanAt = this.backoff.words.nextTry();
    if (activity.current.paused || Date.now() < this.rescanAt) return;
    this.rescanAt = Infinity;
    upkeep.failures.words = null;
    await upkeep.indexer.watch();
    await upkeep.indexer.reconcile();
    this.backoff.words.reset();
  }

  private async keepMeaning(): Promise<void> {
    const { upkeep, activity, models } = this.parts;
    const model = models.inUse();
    const availability = await models.availability(model);
    if (this.closed) return;
    if (this.modelLook !== `${model.id} ${availability.state}`) {
      this.modelLook = `${model.id} ${availability.state}`;
      activity.resultsChanged();
      this.hasBacklog = true;
    }
    if (availability.state === 'ready') models.embedder.keepLoaded(availability);
    if (this.mayDownload && Date.now() >= this.downloadAt) {
      this.downloadAt = Infinity;
      // The model's own state tells of a failure.
      models.install(model).then(
        () => this.tick(),
        () => (this.downloadAt = Date.now() + DOWNLOAD_RETRY_MS),
      );
    }
    const mustWait = this.isEmbedding || activity.current.paused || upkeep.isReadingNotes;
    if (availability.state !== 'ready' || !this.hasBacklog || mustWait || Date.now() < this.embedAt) return;
    this.hasBacklog = false;
    this.isEmbedding = true;
    try {
      await this.parts.repairing(() => upkeep.embedBacklog(availability));
      upkeep.failures.meaning = null;
      this.backoff.meaning.reset();
    } catch (error) {
      this.hasBacklog = true;
      if (toErrorData(error).code !== 'cancelled') this.embedAt = this.backoff.meaning.nextTry();
      throw error;
    } finally {
      this.isEmbedding = false;
    }
    if (this.hasBacklog) this.tick();
  }
}
