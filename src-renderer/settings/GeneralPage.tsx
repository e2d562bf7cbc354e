import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { EDITORS, type Opener } from '../../src-main/contract/desktop.ts';
import { savePreferences, useLibrary } from '../library/store.ts';
import { clearRecentSearches } from '../search/history.ts';
import { api } from '../shared/api.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { Keys } from '../ui/Keys.tsx';
import { attempt } from '../ui/Toasts.tsx';
import { Toggle } from '../ui/Toggle.tsx';
import { Row, Section } from './parts.tsx';

/** Null until the keys make a shortcut that would not get in the way of typing in other apps. */
function acceleratorOf(event: KeyboardEvent): string | null {
  const place = /^(?:Key|Digit|Arrow)(\w+)$|^(F\d+|Space|Enter)$/.exec(event.code);
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : (place?.[1] ?? place?.[2]);
  const held = [event.ctrlKey && 'Control', event.metaKey && 'Super', event.altKey && 'Alt'].filter(Boolean);
  if (!key || (held.length === 0 && !/^F\d/.test(key))) return null;
  return [...held, event.shiftKey && 'Shift', key].filter(Boolean).join('+');
}

function GlobalShortcut(): ReactNode {
  const shortcut = useLibrary((library) => library.settings.globalShortcut);
  const inTray = useLibrary((library) => library.settings.stayInTray);
  const [recording, setRecording] = useState(false);
  const { value: works = true } = useLoaded(shortcut, () => api.globalShortcutWorks());
  const save = (globalShortcut: string) => attempt(savePreferences({ globalShortcut }));

  function record(event: KeyboardEvent): void {
    if (!recording || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    const accelerator = acceleratorOf(event);
    if (accelerator) void save(accelerator);
    if (accelerator || event.key === 'Escape') setRecording(false);
  }

  const usual = works
    ? `${inTray ? 'Shows the search bar over' : 'Brings Dowser forward from'} any app, while Dowser runs.`
    : 'The system refused this shortcut. Choose another.';
  return (
    <Row title="Summon the search" detail={recording ? 'Press the new keys, or Esc to keep the old.' : usual}>
      <button
        type="button"
        className="button"
        title="Change the global shortcut"
        aria-pressed={recording}
        onClick={() => setRecording(true)}
        onBlur={() => setRecording(false)}
        onKeyDown={record}
      >
        {recording ? 'Press keys…' : shortcut ? <Keys keys={shortcut} /> : 'Set a shortcut'}
      </button>
      {shortcut && (
        <button type="button" className="button" onClick={() => save('')}>
          Turn off
        </button>
      )}
    </Row>
  );
}

function Presence(): ReactNode {
  const stayInTray = useLibrary((library) => library.settings.stayInTray);
  const [changes, setChanges] = useState(0);
  const { value: atLogin = false } = useLoaded(String(changes), () => api.startsAtLogin());

  /** Starting at login means starting in the tray, so the one needs the other. */
  async function change(tray: boolean, login: boolean): Promise<void> {
    await savePreferences({ stayInTray: tray });
    if (login !== atLogin) await api.setStartAtLogin(login);
    setChanges((count) => count + 1);
  }
  return (
    <>
      <Row
        title="Stay in the tray"
        detail="Dowser runs on when its window is closed, and the shortcut shows a compact search bar."
      >
        <Toggle
          label="Stay in the tray"
          checked={stayInTray}
          onChange={(on) => attempt(change(on, on && atLogin))}
        />
      </Row>
      <Row title="Start at login" detail="In the tray, with no window.">
        <Toggle
          label="Start at login"
          checked={atLogin}
          onChange={(on) => attempt(change(on || stayInTray, on))}
        />
      </Row>
    </>
  );
}

export function GeneralPage(): ReactNode {
  const { openWith, recentSearches } = useLibrary((library) => library.settings);
  return (
    <Section title="General" about="Light and dark follow your system.">
      <div className="setting-card">
        <GlobalShortcut />
        <Presence />
        <Row
          title="Open notes in"
          detail="At the match, where the app allows. What it cannot show opens in the default app."
        >
          <select
            className="input"
            aria-label="Open notes in"
            value={openWith}
            onChange={({ target }) => attempt(savePreferences({ openWith: target.value as Opener }))}
          >
            <option value="auto">The app of their vault</option>
            <option value="default">The default app</option>
            {Object.entries(EDITORS).map(([editor, { name }]) => (
              <option key={editor} value={editor}>
                {name}
              </option>
            ))}
          </select>
        </Row>
        <Row title="Recent searches" detail="Kept on this computer when a search leads to a note.">
          <button
            type="button"
            className="button"
            aria-disabled={recentSearches.length === 0}
            onClick={clearRecentSearches}
          >
            Clear
          </button>
        </Row>
      </div>
    </Section>
  );
}
