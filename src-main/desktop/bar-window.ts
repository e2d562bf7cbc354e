import { type BrowserWindow, screen, type Session } from 'electron';
import { emit } from './ipc.ts';
import { createPageWindow } from './page-window.ts';

const SIZE = { width: 700, height: 452 };

/** The compact search bar. It is loaded and drawn while hidden, so that showing it is all there is to do. */
export function createBarWindow(session: Session): BrowserWindow {
  const bar = createPageWindow(session, 'bar', {
    ...SIZE,
    show: false,
    frame: false,
    resizable: false,
    minimizable: false,
    maximizable: false,
    fullscreenable: false,
    alwaysOnTop: true,
    skipTaskbar: true,
    // A panel takes the keys without bringing the app's other window forward, and floats over full-screen apps.
    ...(process.platform === 'darwin' && { type: 'panel' }),
    webPreferences: { backgroundThrottling: false },
  });
  bar.on('blur', () => bar.hide());
  bar.on('hide', () => emit(bar, 'hidden', null));
  return bar;
}

/** Shows it high on the screen that the pointer is on. */
export function showBar(bar: BrowserWindow): void {
  const area = screen.getDisplayNearestPoint(screen.getCursorScreenPoint()).workArea;
  const [width, height] = [Math.min(SIZE.width, area.width), Math.min(SIZE.height, area.height)];
  const x = area.x + Math.round((area.width - width) / 2);
  const y = area.y + Math.round((area.height - height) / 3);
  bar.setBounds({ x, y, width, height });
  bar.show();
  bar.focus();
}
