import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type CommandId, COMMANDS } from '../contract/desktop-commands.ts';

export function buildMenu(run: (command: CommandId) => void): Menu {
  const mac = process.platform === 'darwin';
  const line: MenuItemConstructorOptions = { type: 'separator' };
  const items = (...ids: CommandId[]): MenuItemConstructorOptions[] =>
    ids.map((id) => ({
      id,
      label: COMMANDS[id].label,
      accelerator: COMMANDS[id].keys,
      // The page handles the keys, because it knows when a dialog or an input method has them.
      registerAccelerator: false,
      click: () => run(id),
    }));

  const appMenu: MenuItemConstructorOptions = {
    role: 'appMenu',
    submenu: [
      { role: 'about' },
      line,
      ...items('settings'),
      line,
      { role: 'services' },
      line,
      { role: 'hide' },
      { role: 'hideOthers' },
      { role: 'unhide' },
      line,
      { role: 'quit' },
    ],
  };

  return Menu.buildFromTemplate([
    ...(mac ? [appMenu] : []),
    {
      label: '&File',
      submenu: [
        ...(mac ? items('addFolder') : items('addFolder', 'settings')),
        line,
        ...items('open', 'reveal', 'copyPath', 'copyLink', 'copyText', 'actions'),
        line,
        { role: mac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&Search',
      submenu: [
        ...items('focusSearch', 'ask'),
        line,
        ...items('modeKeyword', 'modeHybrid', 'modeMeaning', 'toggleRerank'),
        line,
        ...items('presetBest', 'presetExact', 'presetRecent', 'presetImportant'),
        line,
        ...items('saveSearch', 'clearRecentSearches'),
      ],
    },
    {
      label: '&View',
      submenu: [
        ...items('toggleRanking', 'toggleConnections', 'morePassages'),
        line,
        ...items('nextMatch', 'previousMatch', 'back', 'forward', 'togglePreview'),
        line,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        line,
        { role: 'togglefullscreen' },
      ],
    },
    { role: 'windowMenu' },
    { role: 'help', submenu: [...items('shortcuts'), ...(mac ? [] : [{ role: 'about' as const }])] },
  ]);
}
