import * as v from 'valibot';
import { DEFAULTS, MODES, WeightsSchema } from './request.ts';
import { Flag, numberBetween, Text } from './validate.ts';

/** The window's own; the command line and MCP start from the defaults. */
export const WindowPreferencesSchema = v.object({
  mode: v.picklist(MODES),
  weights: WeightsSchema,
  rerank: Flag,
  recentSearches: v.array(Text),
  savedSearches: v.array(Text),
  /** An Electron accelerator that summons the window; empty for none. */
  globalShortcut: Text,
  /** `auto` is the editor whose vault or graph the note is in, and else the default app. */
  openWith: v.picklist(['auto', 'default', 'obsidian', 'logseq', 'vscode']),
  /** Closing the window leaves Dowser running, and the global shortcut shows the compact bar. */
  stayInTray: Flag,
});

export const DEFAULT_WINDOW_PREFERENCES: v.InferOutput<typeof WindowPreferencesSchema> = {
  mode: DEFAULTS.mode,
  weights: DEFAULTS.weights,
  rerank: false,
  recentSearches: [],
  savedSearches: [],
  globalShortcut: 'CommandOrControl+Shift+Space',
  openWith: 'auto',
  stayInTray: false,
};

/** What the window remembers of its own arrangement. */
export const LayoutSchema = v.strictObject({
  rankingOpen: v.optional(Flag, true),
  /** The links and the outline, beside a note. */
  connectionsOpen: v.optional(Flag, true),
  /** The results' share of the window's width, in percent. */
  resultsWidth: v.optional(numberBetween(0, 100), 41),
});
export type Layout = v.InferOutput<typeof LayoutSchema>;

export const DEFAULT_LAYOUT: Layout = v.getDefaults(LayoutSchema);
