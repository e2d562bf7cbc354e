import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isSecretsReason } from '../../src-main/contract/secrets.ts';
import type { FileCount, SkippedFile, Status } from '../../src-main/contract/status.ts';
import { setListed, useLibrary } from '../library/store.ts';
import { api } from '../shared/api.ts';
import { formatNumber } from '../shared/format.ts';
import { baseName, parentOf } from '../shared/paths.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { attempt } from '../ui/Toasts.tsx';
import { Row, Section } from './parts.tsx';

interface Props {
  title: string;
  about: string;
  files: SkippedFile[];
  action?: (path: string) => ReactNode;
}

function FileList({ title, about, files, action }: Props): ReactNode {
  const [shown, setShown] = useState(4);
  if (files.length === 0) return null;
  return (
    <Section title={`${title} (${formatNumber(files.length)})`} about={about}>
      <div className="setting-card">
        {files.slice(0, shown).map(({ path, trail = [], reason }, index) => (
          <Row
            key={`${index} ${path}`}
            title={
              <bdi className="truncate" title={path}>
                {[baseName(path), ...trail].join(' › ')}
              </bdi>
            }
            detail={reason}
          >
            {action?.(path)}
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

function letIn(path: string): ReactNode {
  return (
    <Confirm
      verb="Read anyway"
      label={`Read ${baseName(path)} anyway`}
      question={`Read ${baseName(path)}?`}
      onConfirm={() => setListed('readAnyway', path, true)}
    >
      What it holds is copied into the index. Searches, Ask and MCP clients can then show it.
    </Confirm>
  );
}

function holdBack(path: string): ReactNode {
  return (
    <button type="button" className="button" onClick={() => setListed('readAnyway', path, false)}>
      Hold back
    </button>
  );
}

/** The list's heading gives the reason, so each row says where its file is. */
const withFolder = (file: Omit<SkippedFile, 'reason'>) => ({ ...file, reason: parentOf(file.path) });

function NameOnly({ files }: { files: FileCount[] }): ReactNode {
  const total = files.reduce((sum, { count }) => sum + count, 0);
  if (total === 0) return null;
  return (
    <Section
      title={`Found by name only (${formatNumber(total)})`}
      about="Dowser has no text of these files, and does not count them as notes."
    >
      <ul className="file-types">
        {files.map(({ type, count }) => (
          <li key={type} className="badge">
            {type.toUpperCase() || 'No extension'} <b>{formatNumber(count)}</b>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function FileLists({ status: { skipped, warnings, files } }: { status: Status }): ReactNode {
  const readAnyway = useLibrary((library) => library.settings.readAnyway);
  const held = skipped.filter(({ reason }) => isSecretsReason(reason));
  return (
    <>
      <FileList
        title="Held back"
        about="These seem to hold passwords, keys or recovery codes, so Dowser has only their names."
        files={held.map(withFolder)}
        action={letIn}
      />
      <FileList
        title="Read anyway"
        about="You let these in, although they seem to hold secrets."
        files={readAnyway.map((path) => withFolder({ path }))}
        action={holdBack}
      />
      <FileList
        title="Skipped files"
        about="Their text is not in the index."
        files={skipped.filter(({ reason }) => !isSecretsReason(reason))}
      />
      <FileList
        title="Partly understood"
        about="These are indexed, but something in them was not clear."
        files={warnings}
      />
      <NameOnly files={files} />
    </>
  );
}
