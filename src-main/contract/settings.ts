import * as v from 'valibot';
import { AnswerServerSchema } from './answer-server.ts';
import { Flag, numberBetween, Text } from './validate.ts';
import { DEFAULT_WINDOW_PREFERENCES, WindowPreferencesSchema } from './window-preferences.ts';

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

/** What the user may set directly. Folders, marks and the model have calls of their own. */
const preferences = {
  /** Patterns in the form of .gitignore, applied from each folder's top. */
  ignore: v.array(Text),
  /** Forbids all network use. */
  offline: Flag,
  answerServer: v.nullable(AnswerServerSchema),
  /** More extensions to read as plain text, in lower case and without the dot. */
  textExtensions: v.array(v.pipe(Text, v.regex(/^[^\s./\\A-Z]+$/, 'must be an extension, such as py'))),
  /** Files that are read although they seem to hold passwords or keys. */
  readAnyway: v.array(Text),
  /** Folders that MCP clients cannot see. */
  hiddenFromMcp: v.array(Text),
  /** Folders whose pictures and scans are not read. */
  withoutOcr: v.array(Text),
  /** Tesseract's names of the languages that scans are read in, beside English. */
  ocrLanguages: v.array(Text),
  ...WindowPreferencesSchema.entries,
};

export const PreferencesPatchSchema = v.partial(v.strictObject(preferences));
export type PreferencesPatch = v.InferInput<typeof PreferencesPatchSchema>;

export const SettingsSchema = v.object({
  folders: v.array(Text),
  /** By absolute path, of a note or of a folder. */
  marks: v.record(Text, ImportanceSchema),
  /** Null for the default model. */
  model: v.nullable(Text),
  /** As stored beside an encrypted index: the recent and the saved searches. */
  sealedSearches: v.nullable(Text),
  ...preferences,
});
export type Settings = v.InferOutput<typeof SettingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  folders: [],
  marks: {},
  model: null,
  sealedSearches: null,
  ignore: [],
  offline: false,
  answerServer: null,
  textExtensions: [],
  readAnyway: [],
  hiddenFromMcp: [],
  withoutOcr: [],
  ocrLanguages: [],
  ...DEFAULT_WINDOW_PREFERENCES,
};
