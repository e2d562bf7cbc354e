import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { DowserError, toErrorData } from '../../contract/errors.ts';
import { ocrStamp } from '../../ocr/languages.ts';
import { OcrProcess } from '../../ocr/ocr-process.ts';
import { type PageJob, PageQueue } from '../../ocr/page-queue.ts';
import type { PageResult } from '../../ocr/recogniser.ts';
import type { Stage, StageParts } from '../stage.ts';

/** Each takes some 300 MB. A file has one to itself, and a second is started only for a backlog of files. */
const PROCESSES = Math.min(2, availableParallelism());
const FILES_FOR_ANOTHER_PROCESS = 4;
/** So that a new receipt need not wait for the end of a long backlog. */
const RELIST_MS = 10_000;

/** Writes what OCR has found into the documents. */
export function scannedTextStage({ indexer, activity }: StageParts): Stage {
  return {
    async step() {
      const hadWork = await indexer().writeScannedText();
      if (hadWork) activity.resultsChanged();
      return hadWork;
    },
  };
}

/** A page that brings its process down twice is given up. */
async function readPage(
  process: OcrProcess,
  job: PageJob,
  isOver: () => boolean,
): Promise<PageResult | null> {
  for (let tries = 1; ; tries++) {
    try {
      return await process.call((recogniser) => recogniser.readPage(job));
    } catch (error) {
      const { code, message } = toErrorData(error);
      if (isOver()) return null;
      if (code === 'model-unavailable') throw error;
      if (tries === 2) return { failure: `Its text could not be recognised (${message}).` };
    }
  }
}

/** From the first page that waits until the last, or until the settings change. */
class Run {
  readonly choice: string;
  private readonly parts: StageParts;
  private readonly stamp: string;
  private readonly queue = new PageQueue();
  private readonly lanes: { process: OcrProcess; reading?: Promise<void> }[];
  private listedAt = -Infinity;
  private isOver = false;

  constructor(parts: StageParts, choice: string) {
    this.parts = parts;
    this.choice = choice;
    const { ocrLanguages } = parts.settings.read();
    this.stamp = ocrStamp(ocrLanguages);
    this.lanes = Array.from({ length: PROCESSES }, () => ({
      process: new OcrProcess(parts.spawnProcess, async (recogniser) => {
        const { codes, folder } = await parts.ocrLanguages.ready(ocrLanguages);
        await recogniser.start(codes, folder).catch((error: Error) => {
          throw new DowserError('model-unavailable', `Scans cannot be read (${error.message}).`);
        });
      }),
    }));
  }

  /** Gives each idle process a page, and waits for one to finish. */
  async step(): Promise<boolean> {
    const { queue, lanes, parts } = this;
    if (Date.now() - this.listedAt > RELIST_MS || queue.left === 0) {
      queue.fill(await parts.indexer().waitingScans(this.stamp), existsSync);
      this.listedAt = Date.now();
    }
    if (this.isOver) return false;
    lanes.forEach((lane, index) => {
      if (lane.reading) return;
      const job = queue.take(
        index,
        index === 0 || queue.files >= FILES_FOR_ANOTHER_PROCESS || lane.process.isRunning,
      );
      if (!job) return;
      // One that fails stays, so that the next step hears of it.
      lane.reading = this.read(lane.process, job).then(() => (lane.reading = undefined));
      lane.reading.catch(() => {});
    });
    const reading = lanes.flatMap((lane) => lane.reading ?? []);
    if (reading.length === 0) return false;
    parts.activity.progress('ocr', queue.done, queue.done + queue.left);
    await Promise.race(reading);
    return true;
  }

  end(): void {
    this.isOver = true;
    for (const { process } of this.lanes) process.stop();
  }

  private async read(process: OcrProcess, job: PageJob): Promise<void> {
    const result = await readPage(process, job, () => this.isOver);
    if (this.isOver) return;
    if (result && (await this.parts.indexer().saveScan(job, job.page, this.stamp, result)))
      this.parts.wakeQuickStages();
    this.queue.finish(job, result !== null);
  }
}

/** Reads the pages that wait. Each result is saved at once, so a kill loses a page at most. */
export function ocrStage(parts: StageParts): Stage {
  let run: Run | undefined;
  return {
    step() {
      const { ocrLanguages, withoutOcr } = parts.settings.read();
      const choice = JSON.stringify([ocrLanguages, withoutOcr]);
      if (run?.choice !== choice) {
        run?.end();
        run = new Run(parts, choice);
      }
      return run.step();
    },
    rest() {
      run?.end();
      run = undefined;
      parts.activity.finish('ocr');
    },
  };
}
