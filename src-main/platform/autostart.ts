import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';

/** Starts the app in the tray, with no window. */
export const BACKGROUND_SWITCH = '--background';

/** Whether the app starts at login. The system keeps the answer, as the user may change it there too. */
export interface Autostart {
  isOn(): boolean;
  set(on: boolean): Promise<void>;
  /** Whether the system started this run at login. */
  startedThisRun(): boolean;
}

/** The part of Electron's `app` that macOS and Windows have for this. */
interface LoginItems {
  getLoginItemSettings(item: { args: string[] }): { openAtLogin: boolean; wasOpenedAtLogin: boolean };
  setLoginItemSettings(item: { args: string[]; openAtLogin: boolean }): void;
}

/** The Desktop Entry Specification escapes an argument for its quotes, and then again as a string. */
function execArgument(argument: string): string {
  const quoted = /^[\w./=-]+$/.test(argument) ? argument : `"${argument.replace(/["`$\\]/g, '\\$&')}"`;
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');
}

function desktopEntry(args: string[]): string {
  const folders = ['DOWSER_DATA_DIR', 'DOWSER_MODEL_DIR']
    .filter((name) => process.env[name])
    .map((name) => `${name}=${resolve(process.env[name]!)}`);
  const command = [...(folders.length > 0 ? ['env', ...folders] : []), process.execPath, ...args];
  return [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Dowser',
    'Icon=dowser',
    // The desktop passes over the entry once the app has been uninstalled.
    `TryExec=${process.execPath.replaceAll('\\', '\\\\')}`,
    `Exec=${command.map(execArgument).join(' ')}\n`,
  ].join('\n');
}

function xdgAutostart(args: string[]): Autostart {
  const { XDG_CONFIG_HOME = '' } = process.env;
  const config = isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : join(homedir(), '.config');
  const file = join(config, 'autostart', 'app.dowser.Dowser.desktop');
  return {
    // Desktops turn an entry off by adding a line to it.
    isOn: () =>
      existsSync(file) && !/^(Hidden=true|X-GNOME-Autostart-enabled=false)/m.test(readFileSync(file, 'utf8')),
    async set(on) {
      if (!on) return rm(file, { force: true });
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, desktopEntry(args));
    },
    startedThisRun: () => process.argv.includes(BACKGROUND_SWITCH),
  };
}

/** `appArgs` is what this program needs on its command line to be Dowser. */
export function autostart(system: LoginItems, appArgs: string[]): Autostart {
  const args = [...appArgs, BACKGROUND_SWITCH];
  if (process.platform === 'linux') return xdgAutostart(args);
  return {
    isOn: () => system.getLoginItemSettings({ args }).openAtLogin,
    set: async (openAtLogin) => system.setLoginItemSettings({ args, openAtLogin }),
    // macOS passes no arguments to a login item.
    startedThisRun: () =>
      process.argv.includes(BACKGROUND_SWITCH) || system.getLoginItemSettings({ args }).wasOpenedAtLogin,
  };
}
