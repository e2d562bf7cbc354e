import {
  BrowserWindow,
  type BrowserWindowConstructorOptions,
  Menu,
  nativeTheme,
  type Session,
} from 'electron';
import { APP_ORIGIN, type View } from '../contract/desktop.ts';
import { LOCATIONS } from './locations.ts';

/** The page's own background, so that neither a start nor a resize flashes. */
const background = () => (nativeTheme.shouldUseDarkColors ? '#17181b' : '#ffffff');

/** A sandboxed window on the app's page. */
export function createPageWindow(
  session: Session,
  view: View,
  options: BrowserWindowConstructorOptions,
): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Dowser',
    icon: LOCATIONS.icon,
    backgroundColor: background(),
    autoHideMenuBar: true,
    ...options,
    webPreferences: {
      ...options.webPreferences,
      session,
      preload: LOCATIONS.preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });

  const followTheme = () => window.setBackgroundColor(background());
  nativeTheme.on('updated', followTheme);
  window.on('closed', () => nativeTheme.off('updated', followTheme));
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });

  // Loading is cut short if the window is closed at once.
  window.loadURL(`${APP_ORIGIN}/index.html?${view}`).catch(() => {});
  return window;
}
