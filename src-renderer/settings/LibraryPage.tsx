import { LockKeyhole, LockKeyholeOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Status } from '../../src-main/contract/status.ts';
import { changeLibrary, useLibrary } from '../library/store.ts';
import { api } from '../shared/api.ts';
import { countOf, formatBytes, formatNumber } from '../shared/format.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { FileLists } from './FileLists.tsx';
import { Folders } from './Folders.tsx';
import { Row, Section, Warning } from './parts.tsx';
import { ScanLanguages } from './ScanLanguages.tsx';

function TextExtensions(): ReactNode {
  const saved = useLibrary((library) => library.settings.textExtensions.join(', '));
  const [draft, setDraft] = useState(saved);
  // People write them as py, .py or *.py.
  const textExtensions = [...new Set(draft.toLowerCase().match(/[^\s,;*.]+(?=[\s,;]|$)/g))];
  return (
    <Section title="More text files" about="Other extensions to read as plain text, such as those of code.">
      <form
        className="setting-line"
        onSubmit={(event) => {
          event.preventDefault();
          void changeLibrary(api.updateSettings({ textExtensions }), 'Extensions saved');
        }}
      >
        <input
          className="input grow"
          aria-label="Extensions to read as text"
          placeholder="py, yaml, conf"
          spellCheck={false}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
        <button type="submit" className="button" aria-disabled={textExtensions.join(', ') === saved}>
          Save extensions
        </button>
      </form>
    </Section>
  );
}

function IgnorePatterns(): ReactNode {
  const saved = useLibrary((library) => library.settings.ignore.join('\n'));
  const [draft, setDraft] = useState(saved);
  const { value: counts = [] } = useLoaded(saved, async () => {
    const patterns = saved.split('\n').filter((line) => /^[^#!]/.test(line));
    return (await api.countMatches(patterns)).map((files, index) => ({ pattern: patterns[index], files }));
  });
  const ignore = draft.split('\n').filter((line) => line.trim() !== '');
  return (
    <Section
      title="Ignore"
      about="One pattern a line, as in .gitignore, or a path. Hidden folders are left out already."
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
      <div className="pattern-counts" role="status">
        {counts.map(({ pattern, files }, index) => (
          <div key={index}>
            <code>{pattern}</code> {files === 0 ? 'matches no file' : `leaves out ${countOf(files, 'file')}`}
          </div>
        ))}
      </div>
    </Section>
  );
}

function Encryption({ status: { encrypted, whyUnencrypted } }: { status: Status }): ReactNode {
  const Icon = encrypted ? LockKeyhole : LockKeyholeOpen;
  return (
    <Row
      title={
        <>
          <Icon />
          {encrypted ? 'Encrypted' : 'Not encrypted'}
        </>
      }
      detail={
        whyUnencrypted ?? 'The text, words, paths and vectors of your notes cannot be read without its key.'
      }
    />
  );
}

export function LibraryPage(): ReactNode {
  const status = useLibrary((library) => library.status);
  const failure = useLibrary((library) => library.failure);
  if (!status) return failure && <Warning>{failure}</Warning>;
  return (
    <>
      <Folders status={status} />
      <FileLists status={status} />
      <IgnorePatterns />
      <TextExtensions />
      <ScanLanguages />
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
              settings are kept, and so is what was read for meaning.
            </Confirm>
          </Row>
          <Encryption status={status} />
        </div>
      </Section>
    </>
  );
}
