import * as v from 'valibot';
import { DEFAULTS, MODES, WeightsSchema } from './request.ts';
import { Text } from './validate.ts';

/** The window's own; the command line and MCP start from the defaults. */
export const WindowPreferencesSchema = v.object({
  mode: v.picklist(MODES),
  weights: WeightsSchema,
  recentSearches: v.array(Text),
  savedSearches: v.array(Text),
  /** An Electron accelerator that summons the window; empty for none. */
  globalShortcut: Text,
  openWith: v.picklist(['default', 'obsidian', 'vscode']),
});

export const DEFAULT_WINDOW_PREFERENCES: v.InferOutput<typeof WindowPreferencesSchema> = {
  mode: DEFAULTS.mode,
  weights: DEFAULTS.weights,
  recentSearches: [],
  savedSearches: [],
  globalShortcut: 'CommandOrControl+Shift+Space',
  openWith: 'default',
};
