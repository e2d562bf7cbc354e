import type { AskingApi } from './answer.ts';
import type { FindingApi } from './finding-api.ts';
import type { ModelsApi } from './models.ts';
import type { PartContent } from './note.ts';
import type { OcrApi } from './ocr.ts';
import type { Importance, PreferencesPatch, Settings } from './settings.ts';
import type { Activity, IndexReport, Status } from './status.ts';

/** The folders, the user's choices, and keeping the index true to them. */
export interface LibraryApi {
  /** Takes an indexed part out of its file, as it is on disk now. */
  readPart(path: string, part: string): Promise<PartContent>;

  /** Remembers folders. They are indexed by the next `index`, or at once after `keepCurrent`. */
  addFolders(paths: string[]): Promise<void>;
  /** Forgets a folder and erases its text from the data folder. */
  removeFolder(path: string): Promise<void>;
  /** How many files in the added folders each ignore pattern names. */
  countMatches(patterns: string[]): Promise<number[]>;
  /** Adds an ignore pattern for this file or folder. */
  leaveOut(path: string): Promise<{ pattern: string; files: number }>;
  /**
   * For a command that may find the engine already at work. The next `index` reports what has been done from now on,
   * and an index that is still plain has another chance to be encrypted.
   */
  startRun(): Promise<void>;
  /** Brings the index up to date, fetching the model if `embed` is set and it is missing. */
  index(options: { embed: boolean }): Promise<IndexReport>;
  /** Indexes, watches and embeds in the background until `close`. Call it again after a wake from sleep. */
  keepCurrent(options?: { download?: boolean }): void;
  setPaused(paused: boolean): Promise<void>;
  /** On battery, meaning and scans are worked on more slowly. */
  setOnBattery(isOnBattery: boolean): void;
  /**
   * Has every file read and analysed again by the next `index`, or at once after `keepCurrent`.
   * The vectors are kept, unless `vectors` asks for them to be made again too.
   */
  rebuild(options?: { vectors?: boolean }): Promise<void>;

  settings(): Promise<Settings>;
  updateSettings(patch: PreferencesPatch): Promise<Settings>;
  /** Marks a note or a folder; null takes the mark away. */
  setImportance(path: string, importance: Importance | null, part?: string | null): Promise<void>;
}

/** The calls that only read. Another process's engine can answer them. */
export interface LookupApi
  extends
    Pick<FindingApi, 'search' | 'related' | 'embed' | 'readNote' | 'incomingLinks'>,
    Pick<LibraryApi, 'settings'>,
    AskingApi {
  status(): Promise<Status>;
  activity(): Activity | Promise<Activity>;
  /** Resolves when the searches that were asked for before it have had their turn. */
  ping(): Promise<void>;
}

/** What every door calls. Each method validates its input, and fails with a DowserError. */
export interface EngineApi extends FindingApi, AskingApi, ModelsApi, LibraryApi, OcrApi {
  /** Reads as if the folders that are kept from MCP had never been added. */
  forMcp: LookupApi;
  status: LookupApi['status'];
  ping: LookupApi['ping'];
  activity(): Activity;
  /** Calls the listener at most about ten times a second. Returns the way to stop. */
  onActivity(listener: (activity: Activity) => void): () => void;

  /**
   * Whether a person may type at any moment. If not, the model and what searches keep in memory are let go soon
   * after the last call, and the next call loads them again.
   */
  setAttended(isAttended: boolean): void;

  /** Stops all work; what was indexed so far is kept. */
  close(): Promise<void>;
}
