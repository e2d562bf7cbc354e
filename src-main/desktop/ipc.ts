import { type BrowserWindow, ipcMain, type IpcMainInvokeEvent } from 'electron';
import * as v from 'valibot';
import {
  APP_ORIGIN,
  CHANNELS,
  type DesktopApi,
  type DesktopEvents,
  type Reply,
} from '../contract/desktop.ts';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { QueryText, SearchRequestSchema } from '../contract/request.ts';
import { ImportanceSchema, PreferencesPatchSchema, SettingsSchema } from '../contract/settings.ts';
import { Flag, Text, validate, wholeNumberBetween } from '../contract/validate.ts';
import { LayoutSchema } from './window-state.ts';

const Count = wholeNumberBetween(1, Number.MAX_SAFE_INTEGER);
const TextSearch = v.omit(SearchRequestSchema, ['refs', 'vector']);
const Dropped = v.array(v.pipe(Text, v.nonEmpty('must be a folder on this computer')));

const ARGUMENTS: Record<keyof DesktopApi, v.GenericSchema[]> = {
  search: [TextSearch],
  related: [Text],
  ask: [Count, TextSearch],
  cancelAsk: [],
  highlight: [QueryText, v.array(Text)],
  resolveLink: [Text, Text],
  facets: [v.picklist(['tag', 'path', 'ext']), Text],
  preview: [Text, Count],
  openNote: [Text, Count, SettingsSchema.entries.openWith],
  reveal: [Text],
  openLink: [Text],
  copyText: [Text],
  copyLink: [Text],
  chooseFolders: [],
  addSampleNotes: [],
  removeFolder: [Text],
  setPaused: [Flag],
  rebuild: [],
  status: [],
  activity: [],
  settings: [],
  updateSettings: [PreferencesPatchSchema],
  setImportance: [Text, v.nullable(ImportanceSchema)],
  models: [],
  installModel: [v.optional(Text)],
  useModel: [Text],
  chooseModelFolder: [],
  layout: [],
  setLayout: [LayoutSchema],
  globalShortcutWorks: [],
};

const Method = v.picklist(Object.keys(ARGUMENTS) as (keyof DesktopApi)[], 'is not known');

/** The one place where a message from the page is accepted. */
function handle(window: BrowserWindow, channel: string, run: (...args: unknown[]) => unknown): void {
  ipcMain.handle(channel, async (event: IpcMainInvokeEvent, ...args): Promise<Reply> => {
    try {
      const frame = event.senderFrame;
      if (frame !== window.webContents.mainFrame || !frame.url.startsWith(`${APP_ORIGIN}/`)) {
        throw new DowserError('invalid-request', 'Only the Dowser window may call.');
      }
      return { value: await run(...args) };
    } catch (error) {
      return { error: toErrorData(error) };
    }
  });
}

export function serveCalls(
  window: BrowserWindow,
  api: DesktopApi,
  addDropped: (paths: string[]) => Promise<void>,
): void {
  handle(window, CHANNELS.call, (name, args) => {
    const method = validate(Method, name, 'the call');
    const given = validate(v.array(v.unknown(), 'must be a list'), args, 'the arguments');
    const checked = ARGUMENTS[method].map((schema, index) =>
      validate(schema, given[index], `argument ${index + 1} of ${method}`),
    );
    return Reflect.apply(api[method], api, checked);
  });
  handle(window, CHANNELS.drop, (paths) => addDropped(validate(Dropped, paths, 'what was dropped')));
}

export function emit<Name extends keyof DesktopEvents>(
  window: BrowserWindow,
  name: Name,
  payload: DesktopEvents[Name],
): void {
  if (!window.isDestroyed()) window.webContents.send(`${CHANNELS.event}:${name}`, payload);
}
