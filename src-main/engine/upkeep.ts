import { DowserError, toErrorData } from '../contract/errors.ts';
import type { IndexReport } from '../contract/status.ts';
import { fingerprint } from '../models/descriptors.ts';
import type { ReadyModel } from '../models/embedder.ts';
import type { Indexer, IndexerEvent } from '../ingest/indexer.ts';
import type { Remote } from '../runtime/rpc.ts';
import { indexFileId } from '../store/files.ts';
import { withLock } from '../store/lock.ts';
import type { ActivityTracker } from './activity.ts';
import type { Models } from './models.ts';
import type { indexerThread, Service } from './threads.ts';

type Report = Omit<IndexReport, 'skipped'>;

/** Fills the index: words first, then meaning. */
export class Upkeep {
  /** Why the last run in the background failed, for `status`. */
  readonly failures: { words: string | null; meaning: string | null } = { words: null, meaning: null };
  /** False when only documents and very large files are left, which embedding need not wait for. */
  isReadingNotes = false;
  /** Called when there may be new passages to embed. */
  onNotesRead = (): void => {};
  private readonly dataDir: string;
  private readonly models: Models;
  private readonly activity: ActivityTracker;
  private readonly thread: Service<Indexer>;
  private stopping = new AbortController();

  constructor(dataDir: string, models: Models, activity: ActivityTracker, start: typeof indexerThread) {
    this.dataDir = dataDir;
    this.models = models;
    this.activity = activity;
    this.thread = start(dataDir, (event) => this.receive(event));
  }

  get indexer(): Remote<Indexer> {
    return this.thread.service;
  }

  /** Starts the indexer's thread ahead of its first work. */
  warmUp(): void {
    void this.thread.service;
  }

  get indexFileId(): number | null {
    return indexFileId(this.dataDir);
  }

  async index(embed: boolean): Promise<Report> {
    const { signal } = this.stopping;
    // The model downloads while the words are indexed.
    const installed = embed ? this.models.install(this.models.inUse()).catch(toErrorData) : undefined;
    const report: Report = { ...(await this.indexer.reconcile()), embedded: 0, notices: [] };
    if (!embed) return report;
    let whyNot = (await installed)?.message;
    try {
      const availability = await this.models.availability();
      if (availability.state === 'ready') report.embedded = await this.embedBacklog(availability);
      else whyNot ??= availability.message;
    } catch (error) {
      signal.throwIfAborted();
      if (toErrorData(error).code !== 'model-unavailable') throw error;
      whyNot = toErrorData(error).message;
    }
    signal.throwIfAborted();
    if (whyNot) report.notices.push(`${whyNot} The notes can be searched by keyword.`);
    return report;
  }

  /** Embeds until no passage is left, or another model is chosen. Returns how many went through the model. */
  async embedBacklog(ready: ReadyModel): Promise<number> {
    const { signal } = this.stopping;
    const space = { fingerprint: fingerprint(ready.model), dimensions: ready.model.dimensions };
    const isStillChosen = (): boolean => fingerprint(this.models.inUse()) === space.fingerprint;
    let embedded = 0;
    let done = 0;
    const embedAll = async (): Promise<void> => {
      // The index may have been emptied or replaced between two batches, so the model is adopted for each.
      while (isStillChosen() && (await this.indexer.adoptModel(space)) > 0) {
        signal.throwIfAborted();
        const { texts, ...batch } = await this.indexer.nextToEmbed();
        this.activity.progress('meaning', done, done + batch.remaining);
        const vectors = await this.models.embedder.embedPassages(ready, texts, batch.remaining);
        done += batch.remaining - (await this.indexer.saveVectors(space.fingerprint, batch, vectors));
        done = Math.max(0, done);
        embedded += texts.length;
        this.activity.resultsChanged();
      }
    };
    try {
      if (isStillChosen() && (await this.indexer.adoptModel(space)) > 0)
        await withLock(this.dataDir, 'meaning', embedAll, signal);
      return embedded;
    } catch (error) {
      // Closing kills the model and the thread, which is no failure of theirs.
      signal.throwIfAborted();
      throw error;
    } finally {
      this.models.embedder.stopBackground();
      this.activity.finish('meaning');
    }
  }

  async setPaused(paused: boolean): Promise<void> {
    if (paused) this.stop();
    else if (this.stopping.signal.aborted) this.stopping = new AbortController();
    this.activity.setPaused(paused);
    await this.indexer.setPaused(paused);
  }

  async close(): Promise<void> {
    this.stop();
    await this.thread.close();
  }

  private stop(): void {
    this.stopping.abort(new DowserError('cancelled', 'Indexing was stopped.'));
  }

  private receive(event: IndexerEvent): void {
    this.activity.resultsChanged();
    if (event.type === 'progress') this.activity.progress('words', event.done, event.total);
    else {
      this.activity.finish('words');
      this.failures.words = event.error?.code === 'cancelled' ? null : (event.error?.message ?? null);
    }
    this.isReadingNotes = event.type === 'progress' && event.isReadingNotes;
    if (!this.isReadingNotes) this.onNotesRead();
  }
}
