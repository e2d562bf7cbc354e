import { DowserError } from '../contract/errors.ts';
import type { Indexer } from '../ingest/indexer.ts';
import type { Child } from '../runtime/channel.ts';
import { spawnThread } from '../runtime/children.ts';
import { entryPath } from '../runtime/entries.ts';
import { connect, connectLocally, type Remote } from '../runtime/rpc.ts';
import type { Searcher } from '../search/searcher.ts';
import { setIndexKey } from '../store/cipher.ts';

/** A service on a thread of its own, started on first use and again if the thread dies. */
class ServiceThread<
  Service extends { close(): unknown; useKey(key: Uint8Array | null): void },
  Event = never,
> {
  private running: { child: Child; service: Remote<Service> } | undefined;
  private closed = false;
  private key: Uint8Array | null = null;
  private readonly start: () => Child;
  private readonly onEvent?: (event: Event) => void;
  private readonly onDeath?: (reason: string) => void;

  constructor(start: () => Child, onEvent?: (event: Event) => void, onDeath?: (reason: string) => void) {
    this.onDeath = onDeath;
    this.start = start;
    this.onEvent = onEvent;
  }

  get service(): Remote<Service> {
    if (this.closed) throw new DowserError('cancelled', 'Dowser is closing.');
    if (!this.running) {
      const child = this.start();
      child.onExit((reason) => {
        if (this.running?.child !== child) return;
        this.running = undefined;
        this.onDeath?.(reason);
      });
      this.running = { child, service: connect<Service, Event>(child, this.onEvent) };
      if (this.key) void this.useKey(this.key).catch(() => {});
    }
    return this.running.service;
  }

  async useKey(key: Uint8Array | null): Promise<void> {
    this.key = key;
    await (this.running?.service.useKey as Service['useKey'] | undefined)?.(key);
  }

  async disconnect(): Promise<void> {
    await (this.running?.service.close as (() => Promise<void>) | undefined)?.();
  }

  async letGo(): Promise<void> {
    const { running } = this;
    const disconnected = this.disconnect();
    this.running = undefined;
    await disconnected.catch(() => {});
    await running?.child.kill();
  }

  close(): Promise<void> {
    this.closed = true;
    return this.letGo();
  }
}

export interface Service<T> {
  readonly service: Remote<T>;
  /** For the thread that runs now, and for any that is started later. */
  useKey(key: Uint8Array | null): Promise<void>;
  close(): Promise<void>;
}

export interface SearchService extends Service<Searcher> {
  /** Lets go of the index until the next call. A thread that has not started is not started for it. */
  disconnect(): Promise<void>;
  /** Frees all its memory, its thread's included, until the next call. */
  letGo(): Promise<void>;
}

export interface IndexerListener {
  onWork(): void;
  /** Its watches have ended with it. */
  onDeath(reason: string): void;
}

export function indexerThread(dataDir: string, { onWork, onDeath }: IndexerListener): Service<Indexer> {
  const resourceLimits = { maxYoungGenerationSizeMb: 6 };
  // store/page-gaps.ts keeps a file open that must not be closed when the thread ends.
  const options = { workerData: dataDir, resourceLimits, trackUnmanagedFds: false };
  const start = (): Child => spawnThread(entryPath('indexer'), options);
  return new ServiceThread<Indexer, 'work'>(start, onWork, onDeath);
}

/** Starts sooner than a thread, but has the larger heap of the main one. */
export function localIndexer(dataDir: string, { onWork }: IndexerListener): Service<Indexer> {
  let indexer: Promise<Indexer> | undefined;
  const load = async (): Promise<Indexer> =>
    new (await import('../ingest/indexer.ts')).Indexer(dataDir, onWork);
  return {
    service: connectLocally(() => (indexer ??= load())),
    useKey: async (key) => setIndexKey(dataDir, key),
    close: async () => (await indexer)?.close(),
  };
}

export function searcherThread(dataDir: string, isForMcp: boolean): SearchService {
  // V8 lets less garbage gather in a bounded heap. The longest note's text still fits.
  const resourceLimits = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 24 };
  return new ServiceThread<Searcher>(() =>
    spawnThread(entryPath('searcher'), { workerData: [dataDir, isForMcp], resourceLimits }),
  );
}

/** For a process with nothing else to do, where starting a thread would take longer than the search. */
export function localSearcher(dataDir: string, isForMcp: boolean): SearchService {
  let searcher: Promise<Searcher> | undefined;
  // Loaded late, so that the model's process is started first.
  const load = async (): Promise<Searcher> =>
    new (await import('../search/searcher.ts')).Searcher(dataDir, isForMcp);
  const close = async (): Promise<void> => (await searcher)?.close();
  return {
    service: connectLocally(() => (searcher ??= load())),
    useKey: async (key) => setIndexKey(dataDir, key),
    disconnect: close,
    letGo: close,
    close,
  };
}
