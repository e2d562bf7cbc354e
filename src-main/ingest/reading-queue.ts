import { availableParallelism } from 'node:os';
import { formatOf } from '../extract/formats.ts';
import { isWithin } from '../runtime/paths.ts';
import type { FileToRead, ReadResult } from './read-files.ts';
import { type ReaderLimits, ReadingLane } from './reading-lane.ts';

const NOTE_LANES = Math.min(3, Math.max(2, availableParallelism() - 1));
const MB = 2 ** 20;
/** V8 lets less garbage gather in a small heap. A file that needs more time or room goes to the slow lane. */
const QUICK = { seconds: 10, heapMegabytes: 256 };
const STREAM_HEAP_MEGABYTES = 384;
const LARGEST = { inBatch: MB / 2, quick: 2 * MB, besideDocuments: 16 * MB };
const JOB_BYTES = 3 * MB;
const JOB_FILES = { notes: 2000, documents: 100 };
/** A reader waits while this many of its results do. */
const MOST_AHEAD = 2;
const MOST_REFUSED_PARTS = 20;

/** Some files that one lane reads in a row. */
interface Job {
  lane: ReadingLane;
  /** By path: those that are not yet written to their end. */
  files: Map<string, FileToRead>;
  isWaiting: boolean;
}

type Outcome = { job: Job; result: ReadResult } | { job: Job; crash: Error; part: string | null };

export interface Taken {
  result: ReadResult;
  /** The files that end with this result, read or not. */
  ended: Map<string, FileToRead>;
}

export interface QueueListener {
  /** The digests of the file's parts in the index. */
  knownParts(path: string): Map<string, string>;
  onResult(): void;
}

/**
 * Files waiting to be read, on three kinds of lane: notes, documents, and large containers. So a mailbox holds
 * up no PDF, and a PDF no note. The last file added is the first taken, so an edit passes a long backlog.
 */
export class ReadingQueue {
  private readonly waiting = new Map<string, FileToRead>();
  private readonly reading = new Map<string, Job>();
  private readonly stacks = {
    notes: [] as FileToRead[],
    /** Long notes, and those of a failed job, one of which is to blame. */
    singleNotes: [] as FileToRead[],
    documents: [] as FileToRead[],
    shortDocuments: [] as FileToRead[],
    singleDocuments: [] as FileToRead[],
    containers: [] as FileToRead[],
  };
  private readonly noteLanes: ReadingLane[];
  private readonly slowLane: ReadingLane;
  /** Shares the short documents with the slow lane. */
  private readonly shortLane: ReadingLane;
  private readonly containerLane: ReadingLane;
  private readonly jobs = new Map<ReadingLane, Job>();
  private outcomes: Outcome[] = [];
  private readonly listener: QueueListener;

  constructor(limits: ReaderLimits, listener: QueueListener) {
    const quick = { ...limits, seconds: Math.min(limits.seconds, QUICK.seconds) };
    this.noteLanes = Array.from({ length: NOTE_LANES }, () => new ReadingLane(quick, QUICK.heapMegabytes));
    this.slowLane = new ReadingLane(limits);
    this.shortLane = new ReadingLane(quick, QUICK.heapMegabytes);
    this.containerLane = new ReadingLane(limits, STREAM_HEAP_MEGABYTES);
    this.listener = listener;
  }

  get size(): number {
    return this.waiting.size + this.reading.size;
  }

  get isReadingNotes(): boolean {
    const jobs = [...this.jobs.values(), ...this.outcomes.map(({ job }) => job)];
    return jobs.some(({ lane }) => this.noteLanes.includes(lane));
  }

  /** Makes these the files to read at and below the path. Returns those that are being read as they were before. */
  replace(scope: string, files: FileToRead[]): FileToRead[] {
    const wanted = new Set(files.map(({ path }) => path));
    this.cancel((path) => isWithin(scope, path) && !wanted.has(path));
    const [busy, free] = [
      files.filter(({ path }) => this.reading.has(path)),
      files.filter(({ path }) => !this.reading.has(path)),
    ];
    this.add(free.sort((a, b) => a.modified - b.modified));
    return busy.filter(({ path, changed, reader }) => {
      const earlier = this.reading.get(path)!.files.get(path)!;
      return earlier.changed !== changed || earlier.reader !== reader;
    });
  }

  add(files: FileToRead[]): void {
    for (const file of files) this.enqueue(file, this.stackFor(file));
  }

  /** Nothing more of these files is read or handed on. */
  cancel(isUnwanted: (path: string) => boolean): void {
    for (const [path, job] of this.reading) {
      if (!isUnwanted(path)) continue;
      // A result counts the words of all its files together, so the others are read again.
      this.outcomes = this.outcomes.filter((outcome) => outcome.job !== job);
      if (this.jobs.get(job.lane) === job) {
        this.jobs.delete(job.lane);
        void job.lane.stop();
      }
      this.add(this.release(job));
    }
    for (const path of this.waiting.keys()) if (isUnwanted(path)) this.waiting.delete(path);
  }

  /** Gives work to each lane that has none. */
  pump(): void {
    const { stacks } = this;
    for (const lane of this.noteLanes) {
      this.feed(lane, stacks.notes, JOB_FILES.notes);
      this.feed(lane, stacks.singleNotes, 1);
    }
    this.feed(this.slowLane, stacks.documents, JOB_FILES.documents);
    this.feed(this.slowLane, stacks.shortDocuments, JOB_FILES.documents);
    this.feed(this.slowLane, stacks.singleDocuments, 1);
    this.feed(this.shortLane, stacks.shortDocuments, JOB_FILES.documents);
    this.feed(this.containerLane, stacks.containers, 1);
    for (const job of this.jobs.values()) if (job.isWaiting && this.hasRoom(job.lane)) this.pull(job);
  }

  /** The next result to write, if there is one. */
  take(): Taken | undefined {
    for (let outcome; (outcome = this.outcomes.shift());) {
      const { job } = outcome;
      if ('crash' in outcome) {
        this.retry(job, outcome.crash, outcome.part);
        continue;
      }
      const { result } = outcome;
      const ends = [...result.entries.filter((entry) => 'stamp' in entry && entry.stamp), ...result.failures];
      const ended = new Map(ends.map(({ path }) => [path, job.files.get(path)!]));
      for (const path of ended.keys()) {
        job.files.delete(path);
        this.reading.delete(path);
      }
      return { result, ended };
    }
    return undefined;
  }

  /** Starts a thread for notes ahead of its first work. */
  warmUp(): void {
    this.noteLanes[0].warmUp();
  }

  /** Forgets all work and stops the threads. */
  async clear(): Promise<void> {
    for (const map of [this.waiting, this.reading, this.jobs]) map.clear();
    for (const stack of Object.values(this.stacks)) stack.length = 0;
    this.outcomes = [];
    const lanes = [...this.noteLanes, this.slowLane, this.shortLane, this.containerLane];
    await Promise.all(lanes.map((lane) => lane.stop()));
  }

  private stackFor({ path, size, settings, refusal }: FileToRead): FileToRead[] {
    const { stacks } = this;
    const kind = refusal ? undefined : formatOf(path, settings.textExtensions)?.kind;
    if (!kind) return stacks.notes;
    if (kind === 'container' && size > LARGEST.besideDocuments) return stacks.containers;
    if (kind !== 'note') return size > LARGEST.quick ? stacks.documents : stacks.shortDocuments;
    if (size > LARGEST.quick) return stacks.singleDocuments;
    return size > LARGEST.inBatch ? stacks.singleNotes : stacks.notes;
  }

  private enqueue(file: FileToRead, stack: FileToRead[]): void {
    this.waiting.set(file.path, file);
    stack.push(file);
  }

  private release(job: Job): FileToRead[] {
    for (const path of job.files.keys()) this.reading.delete(path);
    return [...job.files.values()];
  }

  private hasRoom(lane: ReadingLane): boolean {
    return this.outcomes.filter(({ job }) => job.lane === lane).length < MOST_AHEAD;
  }

  private feed(lane: ReadingLane, stack: FileToRead[], most: number): void {
    if (this.jobs.has(lane) || !this.hasRoom(lane)) return;
    const job: Job = { lane, files: new Map(), isWaiting: false };
    for (let bytes = 0; stack.length > 0 && job.files.size < most && bytes < JOB_BYTES;) {
      const file = stack.pop()!;
      if (this.waiting.get(file.path) !== file) continue;
      this.waiting.delete(file.path);
      this.reading.set(file.path, job);
      job.files.set(file.path, file);
      if (file.reader) bytes += file.size;
    }
    if (job.files.size === 0) return;
    this.jobs.set(lane, job);
    const hasParts = ({ path }: FileToRead): boolean => formatOf(path)?.kind === 'container';
    this.pull(
      job,
      [...job.files.values()].map((file) =>
        hasParts(file) ? { ...file, known: this.listener.knownParts(file.path) } : file,
      ),
    );
  }

  private pull(job: Job, files?: FileToRead[]): void {
    job.isWaiting = false;
    const arrive = (outcome: Outcome): void => {
      if (this.jobs.get(job.lane) !== job) return;
      if ('crash' in outcome || outcome.result.isLast) this.jobs.delete(job.lane);
      job.isWaiting = true;
      this.outcomes.push(outcome);
      this.listener.onResult();
    };
    job.lane.read(files).then(
      (result) => arrive({ job, result }),
      (crash: Error) => arrive({ job, crash, part: job.lane.part }),
    );
  }

  /** Narrows the blame down: to a file, then to one that fails with all the room there is, then to its part. */
  private retry(job: Job, crash: Error, part: string | null): void {
    const files = this.release(job);
    const { singleNotes, singleDocuments } = this.stacks;
    if (files.length > 1 || job.lane !== this.slowLane) {
      const isQuick = files.length > 1 && this.noteLanes.includes(job.lane);
      for (const file of files) this.enqueue(file, isQuick ? singleNotes : singleDocuments);
      return;
    }
    for (const file of files) {
      // With nothing to parse, it is the reader that is broken.
      if (file.refusal) throw crash;
      const refused = new Map(file.refused);
      const blamesPart = part !== null && !refused.has(part) && refused.size < MOST_REFUSED_PARTS;
      const verdict = blamesPart ? { refused: refused.set(part, crash.message) } : { refusal: crash.message };
      this.enqueue({ ...file, ...verdict }, singleDocuments);
    }
  }
}
