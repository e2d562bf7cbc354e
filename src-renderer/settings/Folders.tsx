import { FolderPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FolderStatus, Status } from '../../src-main/contract/status.ts';
import { mark } from '../actions/marks.ts';
import { changeLibrary, MARKS, setListed, useLibrary } from '../library/store.ts';
import { api } from '../shared/api.ts';
import { countOf } from '../shared/format.ts';
import { baseName, rootOf } from '../shared/paths.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Toggle } from '../ui/Toggle.tsx';
import { Row, Section, Warning } from './parts.tsx';

/** Each setting lists the folders for which something is turned off. */
const PERMISSIONS = { hiddenFromMcp: 'Visible to MCP clients', withoutOcr: 'Read scans and pictures' };
const LISTS = Object.keys(PERMISSIONS) as (keyof typeof PERMISSIONS)[];

function Permissions({ path }: { path: string }): ReactNode {
  const settings = useLibrary((library) => library.settings);
  return (
    <div className="setting-switches">
      {LISTS.map((list) => {
        const offAbove = rootOf(path, settings[list]) !== undefined;
        return (
          <label key={list} title={offAbove ? 'Turned off for a folder that holds this one' : undefined}>
            <Toggle
              label={`${PERMISSIONS[list]}: ${baseName(path)}`}
              checked={!offAbove && !settings[list].includes(path)}
              disabled={offAbove}
              onChange={(on) => setListed(list, path, !on)}
            />
            <span aria-hidden>{PERMISSIONS[list]}</span>
          </label>
        );
      })}
    </div>
  );
}

function Place({ path }: { path: string }): ReactNode {
  return (
    <div className="truncate" title={path}>
      {path}
    </div>
  );
}

function Folder({
  folder: { path, state, notes, importance, unwatched },
}: {
  folder: FolderStatus;
}): ReactNode {
  const name = baseName(path);
  const choose = (chosen: string) =>
    mark({ path, part: null }, MARKS.find(({ value }) => value === chosen)?.value ?? null);
  return (
    <Row
      title={
        <>
          <bdi className="truncate">{name}</bdi>
          <span className="count">{countOf(notes, 'note')}</span>
          {state === 'offline' && <span className="badge warning">Offline</span>}
        </>
      }
      detail={
        <>
          <Place path={path} />
          {state === 'offline' && 'Cannot be reached just now. Its notes can still be searched.'}
          {state === 'ready' && unwatched && `Changes show only at the next rescan. ${unwatched}`}
        </>
      }
    >
      <select
        className="input"
        aria-label={`Importance of ${name}`}
        value={importance ?? ''}
        onChange={({ target }) => choose(target.value)}
      >
        {MARKS.map(({ value, label }) => (
          <option key={label} value={value ?? ''}>
            {value ? `${label} importance` : 'No importance set'}
          </option>
        ))}
        {typeof importance === 'number' && <option>{importance}</option>}
      </select>
      <Confirm
        verb="Remove"
        label={`Remove ${name}`}
        question={`Remove ${name} from Dowser?`}
        onConfirm={() => changeLibrary(api.removeFolder(path))}
      >
        Its text is erased from the index. The files themselves stay as they are.
      </Confirm>
      <Permissions path={path} />
    </Row>
  );
}

export function Folders({ status }: { status: Status }): ReactNode {
  const settings = useLibrary((library) => library.settings);
  const inner = [...new Set(LISTS.flatMap((list) => settings[list]))].filter(
    (path) => !settings.folders.includes(path) && rootOf(path, settings.folders),
  );
  return (
    <Section title="Folders" about="Dowser watches these for changes, and never writes to them.">
      {status.problems
        .filter(({ kind }) => kind === 'indexing' || kind === 'repaired')
        .map(({ message }) => (
          <Warning key={message}>{message}</Warning>
        ))}
      <div className="setting-card">
        {status.folders.map((folder) => (
          <Folder key={folder.path} folder={folder} />
        ))}
        {inner.map((path) => (
          <Row
            key={path}
            title={<bdi className="truncate">{baseName(path)}</bdi>}
            detail={<Place path={path} />}
          >
            <Permissions path={path} />
          </Row>
        ))}
      </div>
      <button type="button" className="button" onClick={() => changeLibrary(api.chooseFolders())}>
        <FolderPlus />
        Add a folder
      </button>
    </Section>
  );
}
