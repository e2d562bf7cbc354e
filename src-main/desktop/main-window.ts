import { type BrowserWindow, type Rectangle, screen, type Session } from 'electron';
import { createPageWindow } from './page-window.ts';
import type { WindowState } from './window-state.ts';

const DEFAULT_SIZE = { width: 1200, height: 800 };

/** Fits remembered bounds to the screens there are now: one may have been unplugged. */
function placement(bounds: Rectangle | null): Partial<Rectangle> {
  const area = (bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()).workArea;
  const width = Math.min((bounds ?? DEFAULT_SIZE).width, area.width);
  const height = Math.min((bounds ?? DEFAULT_SIZE).height, area.height);
  if (!bounds) return { width, height };
  const x = Math.min(Math.max(bounds.x, area.x), area.x + area.width - width);
  const y = Math.min(Math.max(bounds.y, area.y), area.y + area.height - height);
  return { x, y, width, height };
}

export function createMainWindow(session: Session, state: WindowState): BrowserWindow {
  const window = createPageWindow(session, 'window', {
    ...placement(state.current.bounds),
    minWidth: 700,
    minHeight: 480,
    ...(process.platform === 'darwin' && { titleBarStyle: 'hidden', trafficLightPosition: { x: 18, y: 21 } }),
  });
  if (state.current.maximized) window.maximize();

  window.on('close', () => {
    if (window.isVisible() || window.isMinimized())
      state.update({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
  });
  return window;
}
