import { BrowserWindow, Menu, nativeTheme, type Rectangle, screen, type Session } from 'electron';
import { APP_ORIGIN } from '../contract/desktop.ts';
import { LOCATIONS } from './locations.ts';
import type { WindowState } from './window-state.ts';

const DEFAULT_SIZE = { width: 1200, height: 800 };

/** The page's own background, so that neither a start nor a resize flashes. */
const background = () => (nativeTheme.shouldUseDarkColors ? '#17181b' : '#ffffff');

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
  const window = new BrowserWindow({
    ...placement(state.current.bounds),
    minWidth: 700,
    minHeight: 480,
    title: 'Dowser',
    icon: LOCATIONS.icon,
    backgroundColor: background(),
    autoHideMenuBar: true,
    ...(process.platform === 'darwin' && { titleBarStyle: 'hidden', trafficLightPosition: { x: 18, y: 21 } }),
    webPreferences: {
      session,
      preload: LOCATIONS.preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (state.current.maximized) window.maximize();

  nativeTheme.on('updated', () => window.isDestroyed() || window.setBackgroundColor(background()));
  window.on('close', () =>
    state.update({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }),
  );
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });

  void window.loadURL(`${APP_ORIGIN}/index.html`);
  return window;
}
