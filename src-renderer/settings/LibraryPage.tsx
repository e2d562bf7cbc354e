import { FolderOpen, FolderPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FolderStatus, SkippedFile } from '../../src-main/contract/status.ts';
import { mark } from '../actions/marks.ts';
import { changeLibrary, MARKS, useLibrary } from '../library/store.ts';
import { api } from '../shared/api.ts';
import { countOf, formatBytes, formatNumber } from '../shared/format.ts';
import { baseName } from '../shared/paths.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { attempt } from '../ui/Toasts.tsx';
import { Row, Section, Warning } from './parts.tsx';

function Folder({ folder: { path, state, notes, importance } }: { folder: FolderStatus }): ReactNode {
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
          <div className="truncate" title={path}>
            {path}
          </div>
          {state === 'offline' && 'Missing or empty just now. Its notes can still be searched.'}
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
    </Row>
  );
}

function FileList({
  title,
  about,
  files,
}: {
  title: string;
  about: string;
  files: SkippedFile[];
}): ReactNode {
  const [shown, setShown] = useState(4);
  if (files.length === 0) return null;
  return (
    <Section title={`${title} (${formatNumber(files.length)})`} about={about}>
      <div className="setting-card">
        {files.slice(0, shown).map(({ path, reason }) => (
          <Row
            key={path + reason}
            title={
              <bdi className="truncate" title={path}>
                {baseName(path)}
              </bdi>
            }
            detail={reason}
          >
            <IconButton
              icon={FolderOpen}
              label="Reveal in folder"
              onClick={() => attempt(api.reveal(path))}
            />
          </Row>
        ))}
      </div>
      {files.length > shown && (
        <button type="button" className="button" onClick={() => setShown(shown + 100)}>
          Show more
        </button>
      )}
    </Section>
  );
}

function IgnorePatterns(): ReactNode {
  const saved = useLibrary((library) => library.settings.ignore.join('\n'));
  const [draft, setDraft] = useState(saved);
  const ignore = draft.split('\n').filter((line) => line.trim() !== '');
  return (
    <Section
      title="Ignore"
      about="One pattern a line, as in .gitignore. Hidden folders are left out already."
    >
      <textarea
        className="input"
        aria-label="Ignore patterns"
        placeholder={'Archive/\n*.log'}
        spellCheck={false}
        value={draft}
        onChange={({ target }) => setDraft(target.value)}
      />
      <button
        type="button"
        className="button"
        aria-disabled={ignore.join('\n') === saved}
        onClick={() => changeLibrary(api.updateSettings({ ignore }), 'Patterns saved')}
      >
        Save patterns
      </button>
    </Section>
  );
}

export function LibraryPage(): ReactNode {
  const status = useLibrary((library) => library.status);
  const failure = useLibrary((library) => library.failure);
  if (!status) return failure && <Warning>{failure}</Warning>;
  const problems = status.problems.filter(({ kind }) => kind === 'indexing');
  return (
    <>
      <Section title="Folders" about="Dowser watches these for changes, and never writes to them.">
        {problems.map(({ message }) => (
          <Warning key={message}>{message}</Warning>
        ))}
        <div className="setting-card">
          {status.folders.map((folder) => (
            <Folder key={folder.path} folder={folder} />
          ))}
        </div>
        <button type="button" className="button" onClick={() => changeLibrary(api.chooseFolders())}>
          <FolderPlus />
          Add a folder
        </button>
      </Section>
      <FileList title="Skipped files" about="Their text is not in the index." files={status.skipped} />
      <FileList
        title="Partly understood"
        about="These are indexed, but something in them was not clear."
        files={status.warnings}
      />
      <IgnorePatterns />
      <Section title="Index">
        <div className="setting-card">
          <Row
            title={`${formatBytes(status.indexBytes)} for ${countOf(status.notes, 'note')}`}
            detail={
              <>
                {formatNumber(status.embedded)} of {countOf(status.passages, 'passage')} read for meaning
                <div className="truncate" title={status.dataDir}>
                  {status.dataDir}
                </div>
              </>
            }
          >
            <Confirm
              verb="Rebuild"
              question="Rebuild the index?"
              onConfirm={() => changeLibrary(api.rebuild(), 'Rebuilding the index')}
            >
              Every note is read again, which takes a while in a large library. Your folders, marks and
              settings are kept.
            </Confirm>
          </Row>
        </div>
      </Section>
    </>
  );
}
