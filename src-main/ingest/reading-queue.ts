import { availableParallelism } from 'node:os';
import { formatOf } from '../extract/formats.ts';
import { isWithin } from '../runtime/paths.ts';
import type { ReadResult } from './read-files.ts';
import { type ReaderLimits, ReadingLane } from './reading-lane.ts';
import type { FoundFile } from './scan.ts';

const QUICK_LANES = Math.min(3, Math.max(1, availableParallelism() - 1));
/** A single reader would keep the writer waiting, so the writer takes over a part of its work. */
const WRITER_ANALYSES = QUICK_LANES === 1;
/** V8 lets less garbage gather in a small heap. A note that needs more time or room goes to the slow lane. */
const QUICK = { seconds: 10, heapMegabytes: 256 };
const LARGEST_IN_BATCH = 2 ** 19;
const LARGEST_QUICK = 2 * 2 ** 20;
const BATCH = { files: 2000, bytes: 3 * 2 ** 20 };

export interface ReadingListener {
  onRead(result: ReadResult): void;
  /** The file changed again while it was being read. */
  onOutdated(file: FoundFile): void;
  onFailure(error: unknown): void;
}

/** Files waiting to be read. The last one added is the first one taken, so an edit passes a long backlog. */
class Stack {
  private files: FoundFile[] = [];

  push(file: FoundFile): void {
    this.files.push(file);
  }

  take(most: number, isWanted: (file: FoundFile) => boolean): FoundFile[] {
    const batch: FoundFile[] = [];
    let bytes = 0;
    while (this.files.length > 0 && batch.length < most && bytes < BATCH.bytes) {
      const file = this.files.pop()!;
      if (!isWanted(file)) continue;
      batch.push(file);
      bytes += file.size;
    }
    return batch;
  }
}

/**
 * Ordinary notes are read in batches. Documents and very large files go one at a time on a lane of
 * their own, so they hold up no note.
 */
export class ReadingQueue {
  private readonly waiting = new Map<string, FoundFile>();
  /** True once a scan has passed over the file while it was being read. */
  private readonly reading = new Map<string, boolean>();
  private readonly quick = new Stack();
  /** Read one by one, after the others: long notes, and those of a failed batch, one of which is to blame. */
  private readonly singles = new Stack();
  private readonly slow = new Stack();
  private readonly quickLanes: ReadingLane[];
  private readonly slowLane: ReadingLane;
  /** A lane is listed once for each batch that it has. */
  private busy: ReadingLane[] = [];
  private readonly listener: ReadingListener;
  private generation = 0;

  constructor(limits: ReaderLimits, listener: ReadingListener) {
    const quickLimits = { ...limits, seconds: Math.min(limits.seconds, QUICK.seconds) };
    this.quickLanes = Array.from(
      { length: QUICK_LANES },
      () => new ReadingLane(quickLimits, QUICK.heapMegabytes),
    );
    this.slowLane = new ReadingLane(limits);
    this.listener = listener;
  }

  get size(): number {
    return this.waiting.size + this.reading.size;
  }

  get isReadingNotes(): boolean {
    return this.quickLanes.some((lane) => this.busy.includes(lane));
  }

  /** Makes these the files to read at and below the path. */
  replace(scope: string, files: FoundFile[]): void {
    for (const path of this.waiting.keys()) if (isWithin(scope, path)) this.waiting.delete(path);
    for (const path of this.reading.keys()) if (isWithin(scope, path)) this.reading.set(path, true);
    this.add(files.filter((file) => !this.reading.has(file.path)).sort((a, b) => a.modified - b.modified));
  }

  add(files: FoundFile[]): void {
    for (const file of files) {
      const isSlow = !file.refusal && (file.size > LARGEST_QUICK || formatOf(file.path)?.kind === 'document');
      this.enqueue(file, isSlow ? this.slow : file.size > LARGEST_IN_BATCH ? this.singles : this.quick);
    }
  }

  /** Gives work to each lane that has none. */
  pump(): void {
    for (const lane of this.quickLanes) {
      this.feed(lane, this.quick, BATCH.files);
      this.feed(lane, this.singles, 1);
    }
    // With a second batch at hand, a lane need not wait while the writer is busy.
    for (const lane of this.quickLanes) this.feed(lane, this.quick, BATCH.files, 1);
    this.feed(this.slowLane, this.slow, 1);
  }

  /** Starts the threads for notes ahead of their first work. */
  warmUp(): void {
    for (const lane of this.quickLanes) lane.warmUp();
  }

  /** Forgets all work and stops the threads. */
  async clear(): Promise<void> {
    this.generation++;
    this.waiting.clear();
    this.reading.clear();
    this.busy = [];
    await Promise.all([...this.quickLanes, this.slowLane].map((lane) => lane.stop()));
  }

  private enqueue(file: FoundFile, stack: Stack): void {
    this.waiting.set(file.path, file);
    stack.push(file);
  }

  private feed(lane: ReadingLane, stack: Stack, most: number, ahead = 0): void {
    if (this.busy.filter((each) => each === lane).length > ahead) return;
    const files = stack.take(most, (file) => this.waiting.get(file.path) === file);
    if (files.length === 0) return;
    for (const { path } of files) {
      this.waiting.delete(path);
      this.reading.set(path, false);
    }
    this.busy.push(lane);
    this.read(lane, files).catch((error) => this.listener.onFailure(error));
  }

  private async read(lane: ReadingLane, files: FoundFile[]): Promise<void> {
    const { generation } = this;
    const result = await lane
      .read(files, files.length === 1 || !WRITER_ANALYSES)
      .catch((error: Error) => error);
    if (generation !== this.generation) return;
    const outdated = files.filter(({ path }) => this.reading.get(path));
    for (const { path } of files) this.reading.delete(path);
    this.busy.splice(this.busy.indexOf(lane), 1);
    if (result instanceof Error) {
      if (files.length > 1) for (const file of files) this.enqueue(file, this.singles);
      else if (lane !== this.slowLane) this.enqueue(files[0], this.slow);
      else if (files[0].refusal) throw result;
      else this.enqueue({ ...files[0], refusal: result.message }, this.slow);
    }
    // The lane starts on its next batch before this one is written.
    this.pump();
    for (const file of outdated) this.listener.onOutdated(file);
    if (!(result instanceof Error)) this.listener.onRead(result);
  }
}
