import type { Activity, Progress } from '../contract/status.ts';

export type Job = 'words' | 'meaning' | 'ocr' | 'download';

const NOTIFY_MS = 100;
/** A rate taken over less time than this is noise. */
const SHORTEST_SAMPLE_MS = 1500;

/** What the engine is doing, for whoever shows progress. */
export class ActivityTracker {
  current: Activity = { words: null, meaning: null, ocr: null, download: null, paused: false, revision: 0 };
  private readonly listeners = new Set<(activity: Activity) => void>();
  private readonly started: Partial<Record<Job, { at: number; done: number }>> = {};
  private timer: NodeJS.Timeout | undefined;

  subscribe(listener: (activity: Activity) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  progress(job: Job, done: number, total: number): void {
    const start = (this.started[job] ??= { at: Date.now(), done });
    const elapsed = Date.now() - start.at;
    const canEstimate = elapsed > SHORTEST_SAMPLE_MS && done > start.done;
    const secondsLeft = canEstimate
      ? Math.ceil(((total - done) * elapsed) / (done - start.done) / 1000)
      : null;
    const progress: Progress = { done, total, secondsLeft };
    this.update({ [job]: progress });
  }

  finish(job: Job): void {
    delete this.started[job];
    if (this.current[job]) this.update({ [job]: null });
  }

  setPaused(paused: boolean): void {
    this.update({ paused });
  }

  resultsChanged(): void {
    this.update({ revision: this.current.revision + 1 });
  }

  close(): void {
    clearTimeout(this.timer);
    this.listeners.clear();
  }

  private update(change: Partial<Activity>): void {
    this.current = { ...this.current, ...change };
    if (this.listeners.size === 0) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const listener of this.listeners) listener(this.current);
    }, NOTIFY_MS);
  }
}
