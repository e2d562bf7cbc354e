import type { Indexer } from '../ingest/indexer.ts';
import type { SpawnProcess } from '../runtime/channel.ts';
import type { Remote } from '../runtime/rpc.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { ActivityTracker } from './activity.ts';
import type { Models } from './models.ts';
import type { OcrLanguages } from './ocr-languages.ts';
import type { Resting } from './resting.ts';

/** One kind of work on the index. What it has left to do is in the index, so it can be stopped at any step. */
export interface Stage {
  /**
   * Does a short piece of work, and returns whether there was any. After a `model-unavailable` error the other
   * stages go on without this one; any other error ends the run.
   */
  step(signal: AbortSignal): Promise<boolean>;
  /** It is out of work or has been stopped: it lets go of its processes and ends its progress. */
  rest?(): unknown;
  /** Called about once a second in the background. Returns whether something outside has made work for it. */
  poll?(): Promise<boolean>;
  /** While true, the slow stages wait. */
  holdsOthersUp?: boolean;
}

/** What stages have to work with. */
export interface StageParts {
  indexer(): Remote<Indexer>;
  settings: SettingsFile;
  activity: ActivityTracker;
  models: Models;
  ocrLanguages: OcrLanguages;
  resting: Resting;
  spawnProcess: SpawnProcess;
  /** A slow stage has made work for the quick ones. */
  wakeQuickStages(): void;
  /** What this run has done besides writing notes. */
  tally: { embedded: number };
}
