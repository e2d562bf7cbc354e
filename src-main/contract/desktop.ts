import type { CommandId } from './desktop-commands.ts';
import type { EngineApi } from './engine-api.ts';
import type { ErrorData } from './errors.ts';
import type { NoteAddress } from './note.ts';
import type { ReadingApi } from './reading.ts';
import type { SearchRequest } from './request.ts';
import type { AskResponse } from './answer.ts';
import type { SearchResponse } from './response.ts';
import type { Importance, Settings } from './settings.ts';
import type { ModelInfo } from './models.ts';
import type { Activity } from './status.ts';
import type { Layout } from './window-preferences.ts';

/** The window's page and the files that it may read all come from here. */
export const APP_ORIGIN = 'dowser://app';

export const CHANNELS = { call: 'dowser:call', drop: 'dowser:drop', event: 'dowser:event' } as const;

/** The name of the folder into which the sample notes are copied. */
export const SAMPLE_FOLDER = 'Sample notes';

export type TextSearch = Omit<SearchRequest, 'refs' | 'vector'>;
export type Opener = Settings['openWith'];
export type Editor = Exclude<Opener, 'auto' | 'default'>;

/** Each editor is also the scheme of its links. */
export const EDITORS: Record<Editor, { name: string; shows: RegExp }> = {
  obsidian: { name: 'Obsidian', shows: /\.(md|canvas|base|pdf)$/i },
  logseq: { name: 'Logseq', shows: /\.(md|markdown|org)$/i },
  vscode: {
    name: 'VS Code',
    shows: /(?<!\.(pdf|(doc|xls|pp[st])[xm]?|od[tps]|rtf|epub|msg|zip|heic|tiff?))$/i,
  },
};

/** The page is either the full window or the compact bar. */
export type View = 'window' | 'bar';

/** What the compact bar passes on as it grows into the full window. */
export interface Handover {
  query: string;
  note: NoteAddress | null;
  /** What the user asked of the bar that only the full window can do. */
  command?: CommandId;
}

/** Where in a note to open it. */
export interface Spot extends NoteAddress {
  line: number;
  page: number | null;
}

type EngineCalls = Pick<
  EngineApi,
  | 'facets'
  | 'propertyKeys'
  | 'propertyValues'
  | 'removeFolder'
  | 'leaveOut'
  | 'countMatches'
  | 'setPaused'
  | 'rebuild'
  | 'status'
  | 'settings'
  | 'updateSettings'
  | 'setImportance'
  | 'models'
  | 'modelOffer'
  | 'installModel'
  | 'useModel'
  | 'ocrLanguages'
  | 'installOcrLanguage'
  | 'removeOcrLanguage'
>;

/** All that the renderer can ask for. No call takes the path of a folder to add: only the user names one. */
export interface DesktopApi extends EngineCalls, ReadingApi {
  search(request: TextSearch): Promise<SearchResponse>;
  /** A written answer arrives meanwhile as `answerText` events with this id. A new question cancels the last. */
  ask(id: number, request: TextSearch): Promise<AskResponse>;
  cancelAsk(): Promise<void>;
  activity(): Promise<Activity>;
  /** Looks at the index and the folders again. */
  catchUp(): Promise<void>;

  /** The note's text as the index holds it. */
  noteText(note: NoteAddress): Promise<string>;
  noteMark(note: NoteAddress): Promise<Importance | null>;
  /** The editors that can show the note. */
  editorsFor(note: NoteAddress): Promise<Editor[]>;
  openNote(spot: Spot, opener: Opener): Promise<void>;
  /** Turns the drag that the user has begun into a drag of the note's file. */
  dragNote(note: NoteAddress): Promise<void>;
  /** Shows a note, a skipped file or an added folder in the file manager. */
  reveal(path: string): Promise<void>;
  openLink(url: string): Promise<void>;
  copyText(text: string): Promise<void>;
  copyLink(note: NoteAddress): Promise<void>;

  chooseFolders(): Promise<void>;
  addSampleNotes(): Promise<void>;
  /** Null when the user chose nothing. */
  chooseModelFolder(): Promise<ModelInfo | null>;

  layout(): Promise<Layout>;
  setLayout(layout: Layout): Promise<void>;
  /** False when another app holds the global shortcut. */
  globalShortcutWorks(): Promise<boolean>;
  startsAtLogin(): Promise<boolean>;
  setStartAtLogin(on: boolean): Promise<void>;
  /** The page has drawn itself, and takes commands from now on. */
  listening(): Promise<void>;
  hideBar(): Promise<void>;
  growBar(handover: Handover): Promise<void>;
}

export interface DesktopEvents {
  activity: Activity;
  command: CommandId;
  handover: Handover;
  /** The compact bar has left the screen. */
  hidden: null;
  answerText: { id: number; text: string };
}

/** Errors cross as data, because Electron keeps only a mangled message of a thrown one. */
export type Reply = { value: unknown } | { error: ErrorData };

/** What the preload gives the page, as `window.dowser`. */
export interface Bridge {
  platform: string;
  call(method: keyof DesktopApi, args: unknown[]): Promise<Reply>;
  addDropped(files: File[]): Promise<Reply>;
  on<Name extends keyof DesktopEvents>(
    name: Name,
    listener: (payload: DesktopEvents[Name]) => void,
  ): () => void;
}

/** Whether a link in a note may be handed to the browser or the mail app. */
export function isExternalLink(url: string): boolean {
  return /^(https?|mailto):$/.test(URL.parse(url)?.protocol ?? '');
}
