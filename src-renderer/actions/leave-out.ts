import { changeLibrary } from '../library/store.ts';
import { api } from '../shared/api.ts';
import { countOf } from '../shared/format.ts';
import { offer } from '../ui/Toasts.tsx';

async function letBackIn(pattern: string): Promise<void> {
  const { ignore } = await api.settings();
  await api.updateSettings({ ignore: ignore.filter((other) => other !== pattern) });
}

/** Takes a file or a folder out of the index, and says how much went. */
export function leaveOut(path: string): Promise<void> {
  const leaving = api.leaveOut(path).then(({ pattern, files }) => {
    offer(`Left out ${countOf(files, 'file')}.`, 'Undo', () => changeLibrary(letBackIn(pattern)));
  });
  return changeLibrary(leaving);
}
