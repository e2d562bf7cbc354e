import './status.css';
import { Languages, Pause, Play, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CommandId, COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import type { Status } from '../../src-main/contract/status.ts';
import { runCommand } from '../commands/registry.ts';
import { useScanLanguages } from '../library/scan-languages.ts';
import { changeLibrary, useLibrary } from '../library/store.ts';
import { hitsOf, useSearch } from '../search/store.ts';
import { openSettings, type SettingsPage } from '../settings/store.ts';
import { api } from '../shared/api.ts';
import { countOf, formatBytes } from '../shared/format.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { Keys } from '../ui/Keys.tsx';
import { JobProgress } from './JobProgress.tsx';

function gravestProblem(status: Status): { text: string; page: SettingsPage } | null {
  const failed = status.problems.find(({ kind }) => kind === 'indexing');
  const offline = status.folders.filter(({ state }) => state === 'offline').length;
  if (failed) return { text: 'Indexing has a problem', page: 'library' };
  if (offline > 0) return { text: `${countOf(offline, 'folder')} offline`, page: 'library' };
  if (status.problems.some(({ kind }) => kind === 'repaired'))
    return { text: 'The index was repaired', page: 'library' };
  if (!['ready', 'downloading'].includes(status.model.state))
    return { text: 'Keyword search only', page: 'model' };
  return status.skipped.length > 0
    ? { text: `${countOf(status.skipped.length, 'file')} skipped`, page: 'library' }
    : null;
}

function Summary(): ReactNode {
  const status = useLibrary((library) => library.status);
  const failure = useLibrary((library) => library.failure);
  const locked = useLibrary((library) => library.locked);
  if (failure) return <span className="status-text truncate">{locked ? 'Locked' : failure}</span>;
  if (!status) return null;
  if (status.folders.length === 0) return <span className="status-text">No folders yet</span>;
  const problem = gravestProblem(status);
  return (
    <>
      <button type="button" className="status-button" onClick={() => openSettings('library')}>
        {countOf(status.notes, 'note')} in {countOf(status.folders.length, 'folder')}
      </button>
      {problem && (
        <button type="button" className="status-button problem" onClick={() => openSettings(problem.page)}>
          <TriangleAlert />
          {problem.text}
        </button>
      )}
    </>
  );
}

/** While scans are being read, a language that they are likely to be in is one click away. */
function LanguageOffer(): ReactNode {
  const likely = useScanLanguages().find(({ suggestedBy }) => suggestedBy !== null);
  if (!likely) return null;
  return (
    <button
      type="button"
      className="status-button"
      title={`Downloads ${formatBytes(likely.bytes)}`}
      onClick={() => changeLibrary(api.installOcrLanguage(likely.code), `${likely.name} added`)}
    >
      <Languages />
      Read {likely.name} too
    </button>
  );
}

function Work(): ReactNode {
  const activity = useLibrary((library) => library.activity);
  const name = (['words', 'download', 'meaning', 'ocr'] as const).find((job) => activity[job]);
  const { paused } = activity;
  if (!name && !paused) return <Summary />;
  return (
    <>
      {(paused || name !== 'download') && (
        <IconButton
          icon={paused ? Play : Pause}
          label={paused ? 'Resume indexing' : 'Pause indexing'}
          onClick={() => changeLibrary(api.setPaused(!paused))}
        />
      )}
      {name ? (
        <JobProgress name={name} job={activity[name]!} paused={paused && name !== 'download'} />
      ) : (
        <span className="job-label">Paused</span>
      )}
      {name === 'ocr' && <LanguageOffer />}
    </>
  );
}

type HintProps = { label: string } & (
  { command: CommandId; keys?: string } | { run: () => void; keys: string }
);

/** A button that teaches its key. */
export function Hint(hint: HintProps): ReactNode {
  const command = 'command' in hint ? hint.command : undefined;
  const run = 'run' in hint ? hint.run : () => runCommand(hint.command);
  return (
    <button type="button" className="status-button" data-hint={command} onClick={run}>
      {hint.label}
      <Keys keys={hint.keys ?? (command && COMMANDS[command].keys)} />
    </button>
  );
}

export function StatusLine(): ReactNode {
  const hasHits = useSearch((search) => hitsOf(search).length > 0);
  return (
    <footer className="status-line">
      <div className="status-work">
        <Work />
      </div>
      {hasHits && <Hint command="open" label="Open" keys="Enter" />}
      {hasHits && <Hint command="actions" label="Actions" />}
      <Hint command="shortcuts" label="Shortcuts" />
    </footer>
  );
}
