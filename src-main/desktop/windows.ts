import { app, type BrowserWindow, type Session } from 'electron';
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
  /** Told whether the full window is open or the bar is showing. */
  onAttended(isAttended: boolean): void;
}

/** The full window and, while Dowser stays in the tray, the icon there and the compact bar. */
export class Windows {
  readonly #parts: Parts;
  /** A closed window is let go, as its page is the larger part of an idle app's memory. */
  #main: BrowserWindow | undefined;
  #bar: BrowserWindow | undefined;
  readonly #listening = new WeakMap<BrowserWindow, PromiseWithResolvers<void>>();
  #quitting = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    app.on('before-quit', () => (this.#quitting = true));
    // The bar counts as a window. On macOS an app outlives them all.
    app.on('window-all-closed', () => process.platform !== 'darwin' && app.quit());
  }

  #adopt(window: BrowserWindow): BrowserWindow {
    const report = () => this.#parts.onAttended(this.#main !== undefined || this.#bar?.isVisible() === true);
    this.#listening.set(window, Promise.withResolvers());
    this.#parts.connect(window);
    window.on('closed', () => {
      if (window === this.#main) this.#main = undefined;
      else this.#bar = undefined;
      report();
    });
    return window.on('show', report).on('hide', report);
  }

  /** The window's page can now take commands. */
  onListening(window: BrowserWindow): void {
    this.#listening.get(window)?.resolve();
  }

  async whenListening(window: BrowserWindow): Promise<void> {
    await this.#listening.get(window)?.promise;
  }

  async #command(window: BrowserWindow, command: CommandId): Promise<void> {
    await this.whenListening(window);
    emit(window, 'command', command);
  }

  stayInTray(stay: boolean): void {
    if (stay && !this.#bar) {
      const bar = this.#adopt(createBarWindow(this.#parts.session));
      bar.on('close', (event) => {
        if (this.#quitting) return;
        event.preventDefault();
        bar.hide();
      });
      const tray = createTray({
        search: () => this.toggleSearch(),
        open: () => this.summon(),
        settings: () => this.summon('settings'),
      });
      bar.on('closed', () => tray.destroy());
      this.#bar = bar;
    } else if (!stay) {
      // Or the app would be running with nothing to show for it.
      this.open();
      this.#bar?.destroy();
    }
  }

  open(): BrowserWindow {
    if (!this.#main) {
      this.#main = this.#adopt(createMainWindow(this.#parts.session, this.#parts.state));
      this.#parts.onAttended(true);
    }
    return this.#main;
  }

  #bringForward(): BrowserWindow {
    const main = this.open();
    this.hideBar();
    if (main.isMinimized()) main.restore();
    main.show();
    main.focus();
    app.focus({ steal: true });
    return main;
  }

  /** Brings the full window forward. */
  summon(command?: CommandId): void {
    if (this.#quitting) return;
    // A new window's field has the focus already, and must not have what is being typed selected.
    const wanted = command ?? (this.#main && 'focusSearch');
    const main = this.#bringForward();
    if (wanted) void this.#command(main, wanted);
  }

  /** What the global shortcut does. */
  toggleSearch(): void {
    const bar = this.#bar;
    if (!bar) return this.summon();
    if (bar.isVisible()) return bar.hide();
    showBar(bar);
  }

  /** A command from the native menu goes to the window that the user is in. */
  run(command: CommandId): void {
    const bar = this.#bar;
    if (bar?.isVisible()) void this.#command(bar, command);
    else this.summon(command);
  }

  hideBar(): void {
    this.#bar?.hide();
  }

  async growBar(handover: Handover): Promise<void> {
    const main = this.#bringForward();
    await this.whenListening(main);
    emit(main, 'handover', handover);
  }
}
