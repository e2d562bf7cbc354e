export interface Command {
  label: string;
  /** An Electron accelerator. */
  keys?: string;
}

const commands = {
  focusSearch: { label: 'Search', keys: 'CmdOrCtrl+F' },
  ask: { label: 'Ask', keys: 'CmdOrCtrl+Enter' },
  saveSearch: { label: 'Save this search', keys: 'CmdOrCtrl+S' },
  clearRecentSearches: { label: 'Clear recent searches' },

  modeKeyword: { label: 'Keyword', keys: 'CmdOrCtrl+1' },
  modeHybrid: { label: 'Hybrid', keys: 'CmdOrCtrl+2' },
  modeMeaning: { label: 'Meaning', keys: 'CmdOrCtrl+3' },
  toggleRerank: { label: 'Careful search', keys: 'CmdOrCtrl+4' },
  presetBest: { label: 'Best match', keys: 'CmdOrCtrl+Shift+B' },
  presetExact: { label: 'Exact words', keys: 'CmdOrCtrl+Shift+X' },
  presetRecent: { label: 'Recent', keys: 'CmdOrCtrl+Shift+R' },
  presetImportant: { label: 'Important', keys: 'CmdOrCtrl+Shift+I' },
  toggleRanking: { label: 'Show or hide the sliders', keys: 'CmdOrCtrl+T' },

  open: { label: 'Open note', keys: 'CmdOrCtrl+O' },
  actions: { label: 'Actions', keys: 'CmdOrCtrl+K' },
  reveal: { label: 'Reveal in folder', keys: 'CmdOrCtrl+Shift+F' },
  copyPath: { label: 'Copy path', keys: 'CmdOrCtrl+Shift+C' },
  copyLink: { label: 'Copy link', keys: 'CmdOrCtrl+Shift+L' },
  copyText: { label: 'Copy text' },
  morePassages: { label: 'Further passages', keys: 'CmdOrCtrl+E' },
  nextMatch: { label: 'Next match', keys: 'CmdOrCtrl+G' },
  previousMatch: { label: 'Previous match', keys: 'CmdOrCtrl+Shift+G' },
  back: { label: 'Back from a link', keys: 'CmdOrCtrl+[' },
  forward: { label: 'Forward', keys: 'CmdOrCtrl+]' },
  toggleConnections: { label: 'Show or hide links and outline', keys: 'CmdOrCtrl+I' },
  togglePreview: { label: 'Move to the preview and back', keys: 'F6' },

  addFolder: { label: 'Add folder…', keys: 'CmdOrCtrl+Shift+O' },
  settings: { label: 'Library and settings…', keys: 'CmdOrCtrl+,' },
  shortcuts: { label: 'Keyboard shortcuts', keys: 'CmdOrCtrl+/' },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof commands;

/** One table feeds the native menus, the window's key handling and the shortcut sheet. */
export const COMMANDS: Record<CommandId, Command> = commands;
