import { type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import * as v from 'valibot';
import { COMMANDS } from '../contract/desktop-commands.ts';
import {
  APP_ORIGIN,
  CHANNELS,
  type DesktopApi,
  type DesktopEvents,
  type Reply,
} from '../contract/desktop.ts';
import { DowserError, toErrorData } from '../contract/errors.ts';
import { FACET_KINDS } from '../contract/finding-api.ts';
import { QueryText, SearchRequestSchema } from '../contract/request.ts';
import { ImportanceSchema, PreferencesPatchSchema, SettingsSchema } from '../contract/settings.ts';
import { Flag, Text, validate } from '../contract/validate.ts';
import { LayoutSchema } from '../contract/window-preferences.ts';
import { Address, type Arguments, Count } from './arguments.ts';
import { READING_ARGUMENTS } from './reading-calls.ts';

const Spot = v.object({ ...Address.entries, line: Count, page: v.nullable(Count) }, 'must name a place');
const TextSearch = v.omit(SearchRequestSchema, ['refs', 'vector']);
const Handover = v.strictObject({
  query: QueryText,
  note: v.nullable(Address),
  command: v.optional(v.picklist(Object.keys(COMMANDS))),
});
const Dropped = v.array(v.pipe(Text, v.nonEmpty('must be a folder on this computer')));

const ARGUMENTS: Arguments<DesktopApi> = {
  ...READING_ARGUMENTS,
  search: [TextSearch],
  ask: [Count, TextSearch],
  cancelAsk: [],
  facets: [v.picklist(FACET_KINDS), Text],
  propertyKeys: [Text],
  propertyValues: [Text, Text],
  noteText: [Address],
  noteMark: [Address],
  editorsFor: [Address],
  openNote: [Spot, SettingsSchema.entries.openWith],
  dragNote: [Address],
  reveal: [Text],
  openLink: [Text],
  copyText: [Text],
  copyLink: [Address],
  chooseFolders: [],
  addSampleNotes: [],
  removeFolder: [Text],
  leaveOut: [Text],
  countMatches: [v.array(Text)],
  catchUp: [],
  setPaused: [Flag],
  rebuild: [],
  status: [],
  activity: [],
  settings: [],
  updateSettings: [PreferencesPatchSchema],
  setImportance: [Text, v.nullable(ImportanceSchema), v.nullish(Text)],
  models: [],
  modelOffer: [],
  installModel: [v.optional(Text)],
  useModel: [Text],
  chooseModelFolder: [],
  ocrLanguages: [],
  installOcrLanguage: [Text],
  removeOcrLanguage: [Text],
  layout: [],
  setLayout: [LayoutSchema],
  globalShortcutWorks: [],
  startsAtLogin: [],
  setStartAtLogin: [Flag],
  listening: [],
  hideBar: [],
  growBar: [Handover],
};

const Method = v.picklist(Object.keys(ARGUMENTS) as (keyof DesktopApi)[], 'is not known');

/** The one place where a message from the page is accepted. */
function handle(window: BrowserWindow, channel: string, run: (...args: unknown[]) => unknown): void {
  window.webContents.ipc.handle(channel, async (event: IpcMainInvokeEvent, ...args): Promise<Reply> => {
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
