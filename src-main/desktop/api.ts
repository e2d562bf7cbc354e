import { type BrowserWindow, clipboard, dialog } from 'electron';
import type { DesktopApi } from '../contract/desktop.ts';
import type { EngineApi } from '../contract/engine-api.ts';
import { DowserError } from '../contract/errors.ts';
import type { SummonShortcut } from './global-shortcut.ts';
import { emit } from './ipc.ts';
import { markdownLink, openLink, openNote, reveal } from './open.ts';
import { readingCalls } from './reading-calls.ts';
import { copySampleNotes } from './sample-notes.ts';
import type { WindowState } from './window-state.ts';

interface Parts {
  engine: EngineApi;
  window: BrowserWindow;
  state: WindowState;
  shortcut: SummonShortcut;
  dataDir: string;
}

export function createApi({ engine, window, state, shortcut, dataDir }: Parts): DesktopApi {
  let asking: AbortController | undefined;

  return {
    ...readingCalls(engine),
    search: (request) => engine.search(request),
    facets: (kind, text) => engine.facets(kind, text),
    ask(id, request) {
      asking?.abort();
      asking = new AbortController();
      const onText = (text: string) => emit(window, 'answerText', { id, text });
      return engine.ask(request, { onText, signal: asking.signal });
    },
    cancelAsk: async () => asking?.abort(),

    noteText: async ({ path, part }) => (await engine.readNote(path, part)).text,
    openNote: ({ path, line }, opener) => openNote(engine, path, line, opener),
    reveal: (path) => reveal(engine, path),
    openLink,
    copyText: async (text) => clipboard.writeText(text),
    copyLink: async ({ path }) => clipboard.writeText(await markdownLink(engine, path)),

    async chooseFolders() {
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        title: 'Choose a folder of notes',
        buttonLabel: 'Add',
        properties: ['openDirectory', 'multiSelections'],
      });
      if (!canceled) await engine.addFolders(filePaths);
    },
    addSampleNotes: async () => engine.addFolders([await copySampleNotes(dataDir)]),
    removeFolder: (path) => engine.removeFolder(path),
    setImportance: (path, importance, part) => engine.setImportance(path, importance, part),
    setPaused: (paused) => engine.setPaused(paused),
    rebuild: () => engine.rebuild(),
    status: () => engine.status(),
    activity: async () => engine.activity(),

    models: () => engine.models(),
    installModel: (id) => engine.installModel(id),
    useModel: (id) => engine.useModel(id),
    async chooseModelFolder() {
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        title: 'Choose the folder that holds the model',
        buttonLabel: 'Import',
        properties: ['openDirectory'],
      });
      return canceled ? null : engine.importModel(filePaths[0]);
    },

    settings: () => engine.settings(),
    async updateSettings(patch) {
      if (patch.globalShortcut !== undefined && !shortcut.change(patch.globalShortcut)) {
        throw new DowserError('invalid-request', 'That shortcut is not free. Try another.');
      }
      return engine.updateSettings(patch);
    },
    globalShortcutWorks: async () => shortcut.holds((await engine.settings()).globalShortcut),
    layout: async () => state.current.layout,
    setLayout: async (layout) => state.update({ layout }),
  };
}
