import { Menu, nativeImage, Tray } from 'electron';
import { COMMANDS } from '../contract/desktop-commands.ts';
import { LOCATIONS } from './locations.ts';

interface Actions {
  search(): void;
  open(): void;
  settings(): void;
}

export function createTray({ search, open, settings }: Actions): Tray {
  const width = process.platform === 'darwin' ? 18 : 32;
  const tray = new Tray(nativeImage.createFromPath(LOCATIONS.icon).resize({ width }));
  tray.setToolTip('Dowser');
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: 'Search', click: search },
      { label: 'Open Dowser', click: open },
      { label: COMMANDS.settings.label, click: settings },
      { type: 'separator' },
      { role: 'quit' },
    ]),
  );
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', open);
  return tray;
}
