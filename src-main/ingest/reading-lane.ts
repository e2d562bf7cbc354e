import { toErrorData } from '../contract/errors.ts';
import { LIMITS } from '../contract/limits.ts';
import type { Child } from '../runtime/channel.ts';
import { spawnThread } from '../runtime/children.ts';
import { entryPath } from '../runtime/entries.ts';
import { connect, type Remote } from '../runtime/rpc.ts';
import type { FileReader, FileToRead, ReadResult } from './read-files.ts';

export interface ReaderLimits {
  script: string;
  seconds: number;
  memoryBytes: number;
}

export const READER_LIMITS: ReaderLimits = {
  script: entryPath('reader'),
  seconds: LIMITS.secondsPerFile,
  memoryBytes: LIMITS.memoryPerFileBytes,
};

const IDLE_MS = 30_000;
const WATCH_MS = 100;

/** A thread that reads files, and is replaced when a parser hangs, crashes or balloons. */
export class ReadingLane {
  /** The part that the thread last began on. */
  part: string | null = null;
  private readonly limits: ReaderLimits;
  private thread: { child: Child; reader: Remote<FileReader> } | undefined;
  private readonly heapMegabytes: number;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(limits: ReaderLimits, heapMegabytes = Infinity) {
    this.limits = limits;
    this.heapMegabytes = heapMegabytes;
  }

  /** Starts on these files, or without any goes on with the last. Rejects with a reason fit to show the user. */
  async read(files?: FileToRead[]): Promise<ReadResult> {
    if (files) this.part = null;
    clearTimeout(this.idleTimer);
    const { seconds, memoryBytes } = this.limits;
    const tooMuchMemory = `Reading it took more than ${memoryBytes / 2 ** 20} MB of memory.`;
    const { child, reader } = (this.thread ??= this.startThread());
    // Buffers lie outside the heap that the thread's own limit bounds, so the process is watched too.
    const ceiling = process.memoryUsage.rss() + memoryBytes;
    // Counted in ticks, so that time asleep is not held against the file.
    let ticks = 0;
    let verdict: string | undefined;
    const watchdog = setInterval(() => {
      if (++ticks * WATCH_MS > seconds * 1000) verdict = `Reading it took more than ${seconds} seconds.`;
      else if (process.memoryUsage.rss() > ceiling) verdict = tooMuchMemory;
      if (verdict) void child.kill();
    }, WATCH_MS);
    try {
      return await (files ? reader.start(files) : reader.next());
    } catch (error) {
      if (this.thread?.child === child) await this.stop();
      const { message } = toErrorData(error);
      throw new Error(
        verdict ?? (/memory/i.test(message) ? tooMuchMemory : `Its parser crashed: ${message}`),
      );
    } finally {
      clearInterval(watchdog);
      if (this.thread?.child === child) this.stopWhenIdle();
    }
  }

  warmUp(): void {
    if (this.thread) return;
    this.thread = this.startThread();
    this.stopWhenIdle();
  }

  async stop(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    await thread?.child.kill();
  }

  private stopWhenIdle(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => void this.stop(), IDLE_MS).unref();
  }

  private startThread(): NonNullable<ReadingLane['thread']> {
    const megabytes = Math.min(this.limits.memoryBytes / 2 ** 20, this.heapMegabytes);
    const child = spawnThread(this.limits.script, {
      resourceLimits: { maxOldGenerationSizeMb: megabytes, maxYoungGenerationSizeMb: 24 },
    });
    child.onExit(() => {
      if (this.thread?.child === child) this.thread = undefined;
    });
    return { child, reader: connect(child, (part: string) => (this.part = part)) };
  }
}
