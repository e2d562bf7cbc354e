import type { AskingApi } from './answer.ts';
import type { FindingApi } from './finding-api.ts';
import type { ModelsApi } from './models.ts';
import type { PartContent } from './note.ts';
import type { Importance, PreferencesPatch, Settings } from './settings.ts';
import type { Activity, IndexReport, Status } from './status.ts';

/** What every door calls. Each method validates its input, and fails with a DowserError. */
export interface EngineApi extends FindingApi, AskingApi, ModelsApi {
  /** Takes an indexed part out of its file, as it is on disk now. */
  readPart(path: string, part: string): Promise<PartContent>;

  /** Remembers folders. They are indexed by the next `index`, or at once after `keepCurrent`. */
  addFolders(paths: string[]): Promise<void>;
  /** Forgets a folder and erases its text from the data folder. */
  removeFolder(path: string): Promise<void>;
  /** Brings the index up to date, fetching the model if `embed` is set and it is missing. */
  index(options: { embed: boolean }): Promise<IndexReport>;
  /** Indexes, watches and embeds in the background until `close`. Call it again after a wake from sleep. */
  keepCurrent(options?: { download?: boolean }): void;
  setPaused(paused: boolean): Promise<void>;
  /** Empties the index. It is filled again by the next `index`, or at once after `keepCurrent`. */
  rebuild(): Promise<void>;

  status(): Promise<Status>;
  activity(): Activity;
  /** Calls the listener at most about ten times a second. Returns the way to stop. */
  onActivity(listener: (activity: Activity) => void): () => void;

  settings(): Promise<Settings>;
  updateSettings(patch: PreferencesPatch): Promise<Settings>;
  /** Marks a note or a folder; null takes the mark away. */
  setImportance(path: string, importance: Importance | null, part?: string | null): Promise<void>;

  /** Stops all work; what was indexed so far is kept. */
  close(): Promise<void>;
}
