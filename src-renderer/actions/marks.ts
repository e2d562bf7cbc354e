import type { NoteAddress } from '../../src-main/contract/note.ts';
import type { ImportanceLevel } from '../../src-main/contract/settings.ts';
import { changeLibrary } from '../library/store.ts';
import { PRESETS, setRanking, useRanking } from '../ranking/store.ts';
import { api } from '../shared/api.ts';
import { offer } from '../ui/Toasts.tsx';

function turnImportanceOn(): void {
  const { importance } = PRESETS.presetImportant.weights;
  setRanking({ weights: { ...useRanking.getState().weights, importance } });
}

/** Marks a note or a folder. While Importance is off that would seem to do nothing, so it offers the remedy. */
export function mark({ path, part }: NoteAddress, level: ImportanceLevel | null): Promise<void> {
  const marking = api.setImportance(path, level, part).then(() => {
    if (level === null || level === 'standard' || useRanking.getState().weights.importance > 0) return;
    offer(
      `Marked ${level}. Marks change the order only while Importance is on.`,
      'Turn it on',
      turnImportanceOn,
    );
  });
  return changeLibrary(marking);
}
