import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { app, type BrowserWindow, dialog, Menu, powerMonitor } from 'electron';
import type { EngineApi } from '../contract/engine-api.ts';
import { toErrorData } from '../contract/errors.ts';
import { defaultDataDir, openEngine } from '../engine.ts';
import { autostart, BACKGROUND_SWITCH } from '../platform/autostart.ts';
import { Host } from '../sharing/host.ts';
import { createApi } from './api.ts';
import { SummonShortcut } from './global-shortcut.ts';
import { emit, serveCalls } from './ipc.ts';
import { LOCATIONS } from './locations.ts';
import { buildMenu } from './menu.ts';
import { PartCopies } from './part-copies.ts';
import { serve } from './serve.ts';
import { createSession, hardenApp } from './session.ts';
import { spawnUtilityProcess } from './utility-process.ts';
import { WindowState } from './window-state.ts';
import { Windows } from './windows.ts';

/** The index survives being cut off, so quitting need not wait long for a busy worker. */
const CLOSING_MS = 3000;

/** How long the rest of the app waits for the window and the model. */
const HEAD_START_MS = 3000;

/** Does what the global shortcut does, for desktops that let no app have one. */
const BAR_SWITCH = '--bar';

function closeBeforeQuit(engine: EngineApi): void {
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.race([engine.close(), delay(CLOSING_MS)]).finally(() => app.exit());
  });
}

/** A hidden window would search again at each step of indexing, for nobody. It catches up when it is shown. */
function reportActivity(engine: EngineApi, window: BrowserWindow): void {
  const stop = engine.onActivity((activity) => window.isVisible() && emit(window, 'activity', activity));
  const catchUp = () => emit(window, 'activity', engine.activity());
  window.on('show', catchUp).on('restore', catchUp).on('closed', stop);
}

/** Needs nothing of Electron's, so its thread loads the index while Electron starts. */
function startEngine(): EngineApi {
  const engine = openEngine({
    searchThread: true,
    spawnProcess: spawnUtilityProcess,
    bundledModelDir: app.isPackaged ? join(process.resourcesPath, 'models') : undefined,
  });
  // The filter loads the dates, by which the page first lists the notes. It shows why the index cannot be read.
  engine.search({ query: 'notes after:0001', mode: 'fts', limit: 1 }).catch(() => {});
  return engine;
}

/** The vectors load after the model, since a search by words has to wait while they do. */
async function loadMeaning(engine: EngineApi): Promise<void> {
  await engine.embed('notes');
  await engine.search({ query: 'notes', limit: 1 });
}

function keepCurrent(engine: EngineApi): void {
  engine.setOnBattery(powerMonitor.isOnBatteryPower());
  powerMonitor.on('on-battery', () => engine.setOnBattery(true));
  powerMonitor.on('on-ac', () => engine.setOnBattery(false));
  engine.keepCurrent();
  powerMonitor.on('resume', () => engine.keepCurrent());
}

async function run(engine: EngineApi, dataDir: string): Promise<void> {
  const copies = new PartCopies(engine, app.getPath('userData'));
  const state = new WindowState(join(app.getPath('userData'), 'window.json'));
  const login = autostart(app, [
    ...(app.isPackaged ? [] : [app.getAppPath()]),
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
  ]);
  const shortcut = new SummonShortcut(() => windows.toggleSearch());
  const windows: Windows = new Windows({
    session: createSession((request) => serve(engine, request)),
    state,
    onAttended: (isAttended) => engine.setAttended(isAttended),
    connect(window) {
      const api = createApi({
        engine,
        window,
        windows: () => windows,
        state,
        shortcut,
        login,
        copies,
        dataDir,
      });
      serveCalls(window, api, (paths) => engine.addFolders(paths));
      reportActivity(engine, window);
    },
  });
  const startsInTray = login.startedThisRun() || process.argv.includes(BAR_SWITCH);
  if (startsInTray) engine.setAttended(false);
  const drawn = startsInTray ? undefined : windows.whenListening(windows.open());

  const host = new Host(engine, dataDir);
  app.on('will-quit', () => host.close());
  closeBeforeQuit(engine);
  void Promise.resolve(drawn).then(() => copies.removeAll());
  app.on('will-quit', () => copies.removeAll());
  app.on('second-instance', (_event, argv) => {
    if (argv.includes(BAR_SWITCH)) windows.toggleSearch();
    else if (!argv.includes(BACKGROUND_SWITCH)) windows.summon();
  });
  app.on('activate', () => windows.summon());
  Menu.setApplicationMenu(buildMenu((command) => windows.run(command)));
  app.setAboutPanelOptions({
    applicationName: 'Dowser',
    applicationVersion: app.getVersion(),
    iconPath: LOCATIONS.icon,
  });

  // There may be only two cores, and a person needs the window first, then meaning, then news of the folders.
  const ready = drawn?.then(() => loadMeaning(engine)).catch(() => {});
  void Promise.race([ready, delay(HEAD_START_MS)]).then(() => keepCurrent(engine));

  // The page asks for the settings too, and shows why they cannot be read.
  const settings = await engine.settings().catch(() => windows.summon());
  if (!settings) return;
  shortcut.change(settings.globalShortcut);
  windows.stayInTray(settings.stayInTray);
  if (process.argv.includes(BAR_SWITCH)) windows.toggleSearch();
}

export async function startDesktop(): Promise<void> {
  try {
    // Electron's own files live under the data folder, so each data folder has one instance.
    const dataDir = defaultDataDir();
    const userData = join(dataDir, 'window');
    mkdirSync(userData, { recursive: true, mode: 0o700 });
    app.setName('Dowser');
    app.setPath('userData', userData);
    if (!app.requestSingleInstanceLock()) return app.exit();

    const engine = startEngine();
    hardenApp();
    Menu.setApplicationMenu(null);
    await app.whenReady();
    await run(engine, dataDir);
  } catch (error) {
    dialog.showErrorBox('Dowser cannot start', toErrorData(error).message);
    app.exit(1);
  }
}
