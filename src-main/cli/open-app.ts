import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { DowserError } from '../contract/errors.ts';
import { appDir, isPackaged } from './installation.ts';
import { cachedTool, handOver } from './tools.ts';

const HOW_TO_GET_IT =
  'Set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds it; the other commands work without.';

/** Electron's npm package downloads the program when it is first asked for its path. */
function findElectron(): string {
  const require = createRequire(import.meta.url);
  const downloaded = existsSync(join(dirname(require.resolve('electron')), 'path.txt'));
  if (!downloaded && !process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    const cached = cachedTool('electron-41.1.0/electron');
    if (cached) return cached;
    if (process.env.DOWSER_OFFLINE === '1') {
      throw new DowserError(
        'failed',
        `The window needs Electron, and downloads are forbidden. ${HOW_TO_GET_IT}`,
      );
    }
  }
  try {
    return require('electron');
  } catch {
    throw new DowserError('download-failed', `Could not download Electron. ${HOW_TO_GET_IT}`);
  }
}

/** Opens the window, and returns the app's exit status once it is closed. */
export function openApp(switches: string[]): Promise<number> {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    throw new DowserError('failed', 'There is no display to open the window on. See `dowser --help`.');
  }
  // Chromium's sandbox refuses to start as root.
  const args = process.getuid?.() === 0 ? ['--no-sandbox', ...switches] : switches;
  // The packaged command is the app's own program, run as Node.
  if (isPackaged) return handOver(process.execPath, args, env);
  return handOver(findElectron(), [appDir, ...args], env);
}
