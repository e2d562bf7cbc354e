import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { app, dialog, Menu, powerMonitor } from 'electron';
import type { CommandId } from '../contract/desktop-commands.ts';
import type { EngineApi } from '../contract/engine-api.ts';
import { toErrorData } from '../contract/errors.ts';
import { defaultDataDir, openEngine } from '../engine.ts';
import { createApi } from './api.ts';
import { SummonShortcut } from './global-shortcut.ts';
import { emit, serveCalls } from './ipc.ts';
import { LOCATIONS } from './locations.ts';
import { createMainWindow } from './main-window.ts';
import { buildMenu } from './menu.ts';
import { serve } from './serve.ts';
import { createSession, hardenApp } from './session.ts';
import { spawnUtilityProcess } from './utility-process.ts';
import { WindowState } from './window-state.ts';

/** The index survives being cut off, so quitting need not wait long for a busy worker. */
const CLOSING_MS = 3000;

function closeBeforeQuit(engine: EngineApi): void {
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.race([engine.close(), delay(CLOSING_MS)]).finally(() => app.exit());
  });
}

/** On macOS an app outlives its window, and the global shortcut brings it back. */
function hideOnClose(window: Electron.BrowserWindow): void {
  let quitting = false;
  app.on('before-quit', () => (quitting = true));
  window.on('close', (event) => {
    if (quitting) return;
    event.preventDefault();
    if (!window.isFullScreen()) return window.hide();
    window.once('leave-full-screen', () => window.hide()).setFullScreen(false);
  });
}

function run(dataDir: string): void {
  const engine = openEngine({
    searchThread: true,
    spawnProcess: spawnUtilityProcess,
    bundledModelDir: app.isPackaged ? join(process.resourcesPath, 'models') : undefined,
  });
  closeBeforeQuit(engine);

  const state = new WindowState(join(app.getPath('userData'), 'window.json'));
  const session = createSession((request) => serve(engine, request));
  const window = createMainWindow(session, state);
  if (process.platform === 'darwin') hideOnClose(window);

  const summon = (command: CommandId = 'focusSearch') => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.show();
    window.focus();
    app.focus({ steal: true });
    emit(window, 'command', command);
  };
  const shortcut = new SummonShortcut(summon);
  app.on('second-instance', () => summon());
  app.on('activate', () => summon());
  Menu.setApplicationMenu(buildMenu(summon));
  app.setAboutPanelOptions({
    applicationName: 'Dowser',
    applicationVersion: app.getVersion(),
    iconPath: LOCATIONS.icon,
  });

  const api = createApi({ engine, window, state, shortcut, dataDir });
  serveCalls(window, api, (paths) => engine.addFolders(paths));
  engine.onActivity((activity) => emit(window, 'activity', activity));
  engine.keepCurrent();
  powerMonitor.on('resume', () => engine.keepCurrent());
  engine.settings().then(
    (settings) => shortcut.change(settings.globalShortcut),
    // The page asks for the settings too, and shows why they cannot be read.
    () => {},
  );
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

    hardenApp();
    Menu.setApplicationMenu(null);
    await app.whenReady();
    run(dataDir);
  } catch (error) {
    dialog.showErrorBox('Dowser cannot start', toErrorData(error).message);
    app.exit(1);
  }
}
