import { create } from 'zustand';
import { toErrorData } from '../../src-main/contract/errors.ts';
import type { NoteAddress } from '../../src-main/contract/note.ts';
import {
  DEFAULT_SETTINGS,
  type Importance,
  type ImportanceLevel,
  type PreferencesPatch,
  type Settings,
} from '../../src-main/contract/settings.ts';
import type { Activity, Status } from '../../src-main/contract/status.ts';
import { api, messageOf } from '../shared/api.ts';
import { oneAtATime, sleep } from '../shared/pacing.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { attempt } from '../ui/Toasts.tsx';

/** While indexing runs, counts and results catch up this often: lively, but still readable. */
const CATCH_UP_MS = 700;
/** In a very large library that takes long, and the user's own searches wait behind it. */
const REST_PER_MS_OF_CATCHING_UP = 8;
const LONGEST_REST_MS = 3000;

interface Library {
  settings: Settings;
  status: Status | null;
  /** Why there is no status. */
  failure: string | null;
  /** That is because the index's key cannot be had. */
  locked: boolean;
  activity: Activity;
  /** Goes up when results may have changed. */
  revision: number;
  /** Goes up when the text of a note may have changed, but not at every step of a long job. */
  textRevision: number;
}

export const useLibrary = create<Library>(() => ({
  settings: DEFAULT_SETTINGS,
  status: null,
  failure: null,
  locked: false,
  activity: { words: null, meaning: null, ocr: null, download: null, paused: false, revision: 0 },
  revision: 0,
  textRevision: 0,
}));

const readLibrary = oneAtATime(async () => {
  useLibrary.setState(({ revision }) => ({ revision: revision + 1 }));
  try {
    useLibrary.setState({ settings: await api.settings() });
    useLibrary.setState({ status: await api.status(), failure: null, locked: false });
  } catch (error) {
    useLibrary.setState({ failure: messageOf(error), locked: toErrorData(error).code === 'locked' });
  }
});

const catchUp = oneAtATime(async () => {
  const started = performance.now();
  await readLibrary();
  const took = performance.now() - started;
  await sleep(Math.min(LONGEST_REST_MS, Math.max(CATCH_UP_MS - took, REST_PER_MS_OF_CATCHING_UP * took)));
});

function onActivity(activity: Activity): void {
  const { activity: before, textRevision } = useLibrary.getState();
  const changed = activity.revision !== before.revision;
  const jobChanged = (['words', 'meaning', 'ocr', 'download'] as const).some(
    (job) => !activity[job] !== !before[job],
  );
  const textChanged = !activity.words && (before.words || (changed && !activity.meaning));
  useLibrary.setState({ activity, textRevision: textRevision + (textChanged ? 1 : 0) });
  if (changed || jobChanged) void catchUp();
}

export function followLibrary(settings: Settings): void {
  useLibrary.setState({ settings });
  window.dowser.on('activity', onActivity);
  void api.activity().then(onActivity);
  void catchUp();
  // The command line may have changed the library while the window was in the background.
  window.addEventListener('focus', () => void catchUp());
}

/** Waits for a change to the library, says so if it failed, and shows the library as it then is. */
export async function changeLibrary(change: Promise<unknown>, done?: string): Promise<void> {
  await attempt(change, done);
  await readLibrary();
}

export async function savePreferences(patch: PreferencesPatch): Promise<void> {
  useLibrary.setState({ settings: await api.updateSettings(patch) });
}

/** Puts a path on one of the settings' lists, or takes it off. */
export function setListed(
  list: 'hiddenFromMcp' | 'withoutOcr' | 'readAnyway',
  path: string,
  listed: boolean,
): Promise<void> {
  const saving = api.settings().then((settings) => {
    const others = settings[list].filter((other) => other !== path);
    return savePreferences({ [list]: listed ? [...others, path] : others });
  });
  return changeLibrary(saving);
}

/** The user's own mark on a note or a folder. */
export function useMark({ path, part }: NoteAddress): Importance | null {
  const marks = useLibrary((library) => library.settings.marks);
  // How a part is named among the marks is the engine's own affair.
  const key = JSON.stringify(part === null ? null : [path, part, marks]);
  const { value } = useLoaded(key, async () => ({
    key,
    mark: part === null ? null : await api.noteMark({ path, part }),
  }));
  if (part === null) return marks[path] ?? null;
  return value?.key === key ? value.mark : null;
}

export const MARKS: { value: ImportanceLevel | null; label: string }[] = [
  { value: 'vital', label: 'Vital' },
  { value: 'standard', label: 'Standard' },
  { value: 'trivial', label: 'Trivial' },
  { value: null, label: 'Not marked' },
];
