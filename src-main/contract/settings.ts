import * as v from 'valibot';
import { DEFAULTS, MODES, WeightsSchema } from './request.ts';
import { Flag, numberBetween, Text } from './validate.ts';

export const IMPORTANCE = { vital: 0.9, standard: 0.5, trivial: 0.2 } as const;
export type ImportanceLevel = keyof typeof IMPORTANCE;

export const ImportanceSchema = v.union(
  [v.picklist(['vital', 'standard', 'trivial']), numberBetween(0, 1)],
  'must be vital, standard, trivial or a number from 0 to 1',
);
export type Importance = v.InferOutput<typeof ImportanceSchema>;

export function importanceValue(importance: Importance): number {
  return typeof importance === 'number' ? importance : IMPORTANCE[importance];
}

function isLoopbackUrl(text: string): boolean {
  const url = URL.parse(text);
  return (
    url !== null && /^https?:$/.test(url.protocol) && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)
  );
}

export const AnswerServerSchema = v.strictObject({
  url: v.pipe(Text, v.check(isLoopbackUrl, 'must be on this computer, such as http://127.0.0.1:11434/v1')),
  model: v.pipe(Text, v.nonEmpty('must name a model')),
});
export type AnswerServer = v.InferOutput<typeof AnswerServerSchema>;

/** What the user may set directly. Folders, marks and the model have calls of their own. */
const preferences = {
  /** Patterns in the form of .gitignore, applied from each folder's top. */
  ignore: v.array(Text),
  /** Forbids all network use. */
  offline: Flag,
  answerServer: v.nullable(AnswerServerSchema),
  /** The window's own; the command line and MCP start from the defaults. */
  mode: v.picklist(MODES),
  weights: WeightsSchema,
  recentSearches: v.array(Text),
  /** An Electron accelerator that summons the window; empty for none. */
  globalShortcut: Text,
  openWith: v.picklist(['default', 'obsidian', 'vscode']),
};

export const PreferencesPatchSchema = v.partial(v.strictObject(preferences));
export type PreferencesPatch = v.InferInput<typeof PreferencesPatchSchema>;

export const SettingsSchema = v.object({
  folders: v.array(Text),
  /** By absolute path, of a note or of a folder. */
  marks: v.record(Text, ImportanceSchema),
  /** Null for the default model. */
  model: v.nullable(Text),
  ...preferences,
});
export type Settings = v.InferOutput<typeof SettingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  folders: [],
  marks: {},
  model: null,
  ignore: [],
  offline: false,
  answerServer: null,
  mode: DEFAULTS.mode,
  weights: DEFAULTS.weights,
  recentSearches: [],
  globalShortcut: 'CommandOrControl+Shift+Space',
  openWith: 'default',
};
