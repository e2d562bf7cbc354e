import { toErrorData } from '../contract/errors.ts';
import type { Stage } from './stage.ts';

const RETRY_MS = { first: 1000, longest: 60_000 };

export interface LaneParts {
  /** Runs the work under the lane's lock, and again after a repair. */
  guard(work: () => Promise<void>): Promise<void>;
  /** Resolves when the next step may start. It is told how long the last one took. */
  pace(lastStepMs: number): Promise<unknown>;
  signal(): AbortSignal;
}

/** Stages that take turns: the first that has work does the next step. */
export class Lane {
  readonly stages: readonly Stage[];
  /** Why the last run left work undone: for a stage, or under null for them all. */
  failures = new Map<Stage | null, string>();
  /** When a run that failed is worth trying again. */
  retryAt = Infinity;
  steps = 0;
  private readonly parts: LaneParts;
  private running: Promise<void> | undefined;
  private isWanted = false;
  private failedRuns = 0;

  constructor(stages: readonly Stage[], parts: LaneParts) {
    this.stages = stages;
    this.parts = parts;
  }

  /** Resolves when no stage has work left. */
  run(): Promise<void> {
    this.isWanted = true;
    return (this.running ??= this.runToEnd());
  }

  async idle(): Promise<void> {
    await this.running?.catch(() => {});
  }

  private async runToEnd(): Promise<void> {
    const signal = this.parts.signal();
    const failures = new Map<Stage | null, string>();
    this.retryAt = Infinity;
    try {
      // Lets the caller store this promise before it can settle.
      await Promise.resolve();
      while (this.isWanted) await this.parts.guard(() => this.takeTurns(signal, failures));
    } catch (error) {
      // Stopping kills threads and processes, which is no failure of theirs.
      signal.throwIfAborted();
      failures.set(null, toErrorData(error).message);
      throw error;
    } finally {
      this.running = undefined;
      this.failures = failures;
      if (failures.size === 0) this.failedRuns = 0;
      else this.retryAt = Date.now() + Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** this.failedRuns++);
    }
  }

  private async takeTurns(signal: AbortSignal, failures: Map<Stage | null, string>): Promise<void> {
    failures.clear();
    const busy = new Set<Stage>();
    const rest = async (stage: Stage): Promise<unknown> => busy.delete(stage) && stage.rest?.();
    try {
      for (let turn = 0, lastStepMs = 0; turn < this.stages.length;) {
        await this.parts.pace(lastStepMs);
        signal.throwIfAborted();
        if (turn === 0) this.isWanted = false;
        const stage = this.stages[turn];
        const started = performance.now();
        busy.add(stage);
        const hadWork =
          !failures.has(stage) &&
          (await stage.step(signal).catch((error: unknown) => {
            if (signal.aborted || toErrorData(error).code !== 'model-unavailable') throw error;
            failures.set(stage, toErrorData(error).message);
          }));
        lastStepMs = performance.now() - started;
        if (hadWork) this.steps++;
        else await rest(stage);
        turn = hadWork ? 0 : turn + 1;
      }
    } finally {
      await Promise.allSettled([...busy].map(rest));
    }
  }
}
