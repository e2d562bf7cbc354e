import { dirname } from 'node:path';
import { app, type BrowserWindow, clipboard, dialog, type OpenDialogOptions } from 'electron';
import type { DesktopApi } from '../contract/desktop.ts';
import type { EngineApi } from '../contract/engine-api.ts';
import { DowserError } from '../contract/errors.ts';
import type { Autostart } from '../platform/autostart.ts';
import { editorsFor } from './editor-links.ts';
import type { SummonShortcut } from './global-shortcut.ts';
import { emit } from './ipc.ts';
import { noteFile } from './note-files.ts';
import { dragFile, markdownLink, openFile, openLink, outsideFile, reveal } from './open.ts';
import type { PartCopies } from './part-copies.ts';
import { readingCalls } from './reading-calls.ts';
import { copySampleNotes } from './sample-notes.ts';
import type { WindowState } from './window-state.ts';
import type { Windows } from './windows.ts';

interface Parts {
  engine: EngineApi;
  /** The window that calls. */
  window: BrowserWindow;
  windows: () => Windows;
  state: WindowState;
  shortcut: SummonShortcut;
  login: Autostart;
  copies: PartCopies;
  dataDir: string;
}

export function createApi(parts: Parts): DesktopApi {
  const { engine, window, windows, state, shortcut, login, copies, dataDir } = parts;
  let asking: AbortController | undefined;
  window.on('closed', () => asking?.abort());

  /** The dialog opens where the last such folder was chosen. */
  async function chooseDirectories(
    purpose: 'notes' | 'model',
    options: OpenDialogOptions,
  ): Promise<string[]> {
    const { lastChosen } = state.current;
    const defaultPath = lastChosen[purpose] ?? app.getPath(purpose === 'notes' ? 'documents' : 'home');
    const { canceled, filePaths } = await dialog.showOpenDialog(window, { ...options, defaultPath });
    if (canceled || filePaths.length === 0) return [];
    state.update({ lastChosen: { ...lastChosen, [purpose]: dirname(filePaths[0]) } });
    return filePaths;
  }

  return {
    ...readingCalls(engine),
    search: (request) => engine.search(request),
    facets: (kind, text) => engine.facets(kind, text),
    propertyKeys: (text) => engine.propertyKeys(text),
    propertyValues: (key, text) => engine.propertyValues(key, text),
    ask(id, request) {
      asking?.abort();
      asking = new AbortController();
      const onText = (text: string) => emit(window, 'answerText', { id, text });
      return engine.ask(request, { onText, signal: asking.signal });
    },
    cancelAsk: async () => asking?.abort(),

    noteText: async ({ path, part }) => (await engine.readNote(path, part)).text,
    noteMark: async ({ path, part }) => (await engine.readNote(path, part)).mark,
    editorsFor: async ({ path, part }) => editorsFor({ path: await noteFile(engine, path), part }),
    openNote: async (spot, opener) => openFile(await outsideFile(engine, copies, spot), spot, opener),
    dragNote: async (note) => dragFile(window.webContents, await outsideFile(engine, copies, note)),
    reveal: (path) => reveal(engine, path),
    openLink,
    copyText: async (text) => clipboard.writeText(text),
    copyLink: async (note) => clipboard.writeText(await markdownLink(engine, note)),

    async chooseFolders() {
      const folders = await chooseDirectories('notes', {
        title: 'Choose a folder of notes',
        buttonLabel: 'Add',
        properties: ['openDirectory', 'multiSelections'],
      });
      if (folders.length > 0) await engine.addFolders(folders);
    },
    addSampleNotes: async () => engine.addFolders([await copySampleNotes(dataDir)]),
    removeFolder: (path) => engine.removeFolder(path),
    setImportance: (path, importance, part) => engine.setImportance(path, importance, part),
    leaveOut: (path) => engine.leaveOut(path),
    countMatches: (patterns) => engine.countMatches(patterns),
    catchUp: async () => engine.keepCurrent(),
    setPaused: (paused) => engine.setPaused(paused),
    rebuild: () => engine.rebuild(),
    status: () => engine.status(),
    activity: async () => engine.activity(),

    models: () => engine.models(),
    modelOffer: () => engine.modelOffer(),
    installModel: (id) => engine.installModel(id),
    useModel: (id) => engine.useModel(id),
    async chooseModelFolder() {
      const [folder] = await chooseDirectories('model', {
        title: 'Choose the folder that holds the model',
        buttonLabel: 'Import',
        properties: ['openDirectory'],
      });
      return folder ? engine.importModel(folder) : null;
    },
    ocrLanguages: () => engine.ocrLanguages(),
    installOcrLanguage: (code) => engine.installOcrLanguage(code),
    removeOcrLanguage: (code) => engine.removeOcrLanguage(code),

    settings: () => engine.settings(),
    async updateSettings(patch) {
      if (patch.globalShortcut !== undefined && !shortcut.change(patch.globalShortcut)) {
        throw new DowserError('invalid-request', 'That shortcut is not free. Try another.');
      }
      const settings = await engine.updateSettings(patch);
      if (patch.stayInTray !== undefined) windows().stayInTray(patch.stayInTray);
      return settings;
    },
    startsAtLogin: async () => login.isOn(),
    setStartAtLogin: (on) => login.set(on),
    listening: async () => windows().onListening(window),
    hideBar: async () => windows().hideBar(),
    growBar: (handover) => windows().growBar(handover),
    globalShortcutWorks: async () => shortcut.holds((await engine.settings()).globalShortcut),
    layout: async () => state.current.layout,
    setLayout: async (layout) => state.update({ layout }),
  };
}
