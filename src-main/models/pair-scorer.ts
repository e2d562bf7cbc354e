import { DowserError } from '../contract/errors.ts';
import type { SpawnProcess } from '../runtime/channel.ts';
import { type ModelSource, PAIR_MODEL } from './descriptors.ts';
import { ModelProcess, startProcess } from './model-process.ts';

/** For each text, the logit of its answering the question: from about -11 to 11. */
export type ScorePairs = (question: string, texts: readonly string[]) => Promise<number[]>;

const IDLE_MS = 3 * 60_000;

/** Runs the pair model in a process of its own, so that no query waits for it, and lets it go when idle. */
export class PairScorer {
  private readonly spawn: SpawnProcess;
  private readonly idleMs: number;
  private process: ModelProcess<ModelSource> | undefined;
  /** Moving a slider or turning a page repeats the pairs. */
  private last = { question: '', scores: new Map<string, number>() };
  private closed = false;

  constructor(spawn: SpawnProcess, idleMs = IDLE_MS) {
    this.spawn = spawn;
    this.idleMs = idleMs;
  }

  /** Starts to load the model in this folder. */
  open(folder: string): ScorePairs {
    this.start(folder);
    return (question, texts) => {
      if (this.last.question !== question) this.last = { question, scores: new Map() };
      const { scores } = this.last;
      const score = async (text: string): Promise<number> => {
        if (!scores.has(text)) scores.set(text, await this.start(folder).scorePair(question, text));
        return scores.get(text)!;
      };
      return Promise.all(texts.map(score));
    };
  }

  close(): void {
    this.closed = true;
    this.process?.stop();
  }

  private start(folder: string): ModelProcess<ModelSource> {
    if (this.closed) throw new DowserError('cancelled', 'Dowser is closing.');
    if (!this.process?.alive)
      this.process = new ModelProcess(startProcess(this.spawn), PAIR_MODEL, folder, false);
    this.process.stopWhenIdle(this.idleMs);
    return this.process;
  }
}
