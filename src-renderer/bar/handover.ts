import type { CommandId } from '../../src-main/contract/desktop-commands.ts';
import { runCommand } from '../commands/registry.ts';
import { writeQuery } from '../search/field.ts';
import { currentPlace, selectNote, useSelection } from '../search/selection.ts';
import { expectColdStart, searchSettled, setQuery, setSort, useSearch } from '../search/store.ts';
import { useSettingsDialog } from '../settings/store.ts';
import { api } from '../shared/api.ts';
import { VIEW } from '../shared/view.ts';
import { attempt } from '../ui/Toasts.tsx';

/** The bar is emptied as it goes, so that it comes back ready for another search. */
export async function putBarAway(): Promise<void> {
  await attempt(api.hideBar());
  setQuery('');
}

export async function growBar(command?: CommandId): Promise<void> {
  const note = useSelection.getState().path === null ? null : currentPlace();
  await attempt(api.growBar({ query: useSearch.getState().query, note, command }));
  setQuery('');
}

/** Done as the bar goes: done as it comes back, it could select the first letters typed. */
function readyBarForNextTime(): void {
  window.dowser.on('hidden', () => {
    runCommand('focusSearch');
    // The engine rests while the bar is away.
    expectColdStart();
  });
}

/** In the full window: carries on where the bar left off. */
function takeHandovers(): void {
  window.dowser.on('handover', async ({ query, note, command }) => {
    useSettingsDialog.setState({ open: false });
    setSort(null);
    writeQuery(query);
    await searchSettled();
    if (note) selectNote(note);
    if (command) runCommand(command);
  });
}

export const followBar = VIEW === 'bar' ? readyBarForNextTime : takeHandovers;
