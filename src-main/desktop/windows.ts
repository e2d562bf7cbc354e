import { app, type BrowserWindow, type Session, type Tray } from 'electron';
import type { CommandId } from '../contract/desktop-commands.ts';
import type { Handover } from '../contract/desktop.ts';
import { createBarWindow, showBar } from './bar-window.ts';
import { emit } from './ipc.ts';
import { createMainWindow } from './main-window.ts';
import { createTray } from './tray.ts';
import type { WindowState } from './window-state.ts';

interface Parts {
  session: Session;
  state: WindowState;
  /** Connects a new window to the engine. */
  connect(window: BrowserWindow): void;
  hidden: boolean;
}

/** The full window and, while Dowser stays in the tray, the icon there and the compact bar. */
export class Windows {
  readonly main: BrowserWindow;
  readonly #parts: Parts;
  #resident: { tray: Tray; bar: BrowserWindow } | undefined;
  #quitting = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    app.on('before-quit', () => (this.#quitting = true));
    this.main = createMainWindow(parts.session, parts.state, !parts.hidden);
    // On macOS an app always outlives its window.
    this.#hideOnClose(this.main, () => this.#resident !== undefined || process.platform === 'darwin');
    parts.connect(this.main);
  }

  #hideOnClose(window: BrowserWindow, stays: () => boolean): void {
    window.on('close', (event) => {
      if (this.#quitting || !stays()) return;
      event.preventDefault();
      if (!window.isFullScreen()) return window.hide();
      window.once('leave-full-screen', () => window.hide()).setFullScreen(false);
    });
  }

  stayInTray(stay: boolean): void {
    if (stay && !this.#resident) {
      const bar = createBarWindow(this.#parts.session);
      this.#hideOnClose(bar, () => true);
      this.#parts.connect(bar);
      const tray = createTray({
        search: () => this.toggleSearch(),
        open: () => this.summon(),
        settings: () => this.summon('settings'),
      });
      this.#resident = { tray, bar };
    } else if (!stay) {
      this.#resident?.tray.destroy();
      this.#resident?.bar.destroy();
      this.#resident = undefined;
      // Or the app would be running with nothing to show for it.
      if (!this.main.isVisible()) this.summon();
    }
  }

  /** Brings the full window forward. */
  summon(command: CommandId = 'focusSearch'): void {
    if (this.main.isDestroyed()) return;
    this.hideBar();
    if (this.main.isMinimized()) this.main.restore();
    this.main.show();
    this.main.focus();
    app.focus({ steal: true });
    emit(this.main, 'command', command);
  }

  /** What the global shortcut does. */
  toggleSearch(): void {
    const bar = this.#resident?.bar;
    if (!bar) return this.summon();
    if (bar.isVisible()) return bar.hide();
    showBar(bar);
    emit(bar, 'command', 'focusSearch');
  }

  /** A command from the native menu goes to the window that the user is in. */
  run(command: CommandId): void {
    const bar = this.#resident?.bar;
    if (bar?.isVisible()) emit(bar, 'command', command);
    else this.summon(command);
  }

  hideBar(): void {
    this.#resident?.bar.hide();
  }

  growBar(handover: Handover): void {
    this.summon();
    emit(this.main, 'handover', handover);
  }
}
