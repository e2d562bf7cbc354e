import { FolderOpen, Hourglass, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useKnownProperties } from '../filters/known-properties.ts';
import { withoutFilters } from '../filters/query-text.ts';
import { useLibrary } from '../library/store.ts';
import { setRanking, useRanking } from '../ranking/store.ts';
import { searchField, writeQuery } from '../search/field.ts';
import type { Shown } from '../search/store.ts';
import { openSettings } from '../settings/store.ts';
import { formatShare } from '../shared/format.ts';
import { EmptyState } from '../ui/EmptyState.tsx';

function Suggestion({ children, run }: { children: string; run: () => void }): ReactNode {
  return (
    <button type="button" className="button" onClick={run}>
      {children}
    </button>
  );
}

function NoNotes(): ReactNode {
  const reading = useLibrary(({ activity, status }) => activity.words !== null || status?.notes !== 0);
  if (reading) {
    return (
      <EmptyState icon={Hourglass} title="Reading your notes">
        They appear here as they are read. You can search already.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={FolderOpen}
      title="No notes yet"
      actions={<Suggestion run={() => openSettings('library')}>Open the library</Suggestion>}
    >
      Dowser reads Markdown, text, PDF, Word and more, and has found none in your folders.
    </EmptyState>
  );
}

export function NoResults({ shown: { query, browsing, response } }: { shown: Shown }): ReactNode {
  const mode = useRanking((ranking) => ranking.mode);
  const indexing = useLibrary(({ activity }) => activity.words !== null);
  const isProperty = useKnownProperties((known) => known.isProperty);
  if (browsing) return <NoNotes />;

  const unfiltered = withoutFilters(query, isProperty);
  const unquoted = unfiltered.replace(/["“”]/g, '');
  const tryHybrid = () => {
    setRanking({ mode: 'hybrid' });
    searchField().focus();
  };
  const { coverage, modeUsed } = response;
  const partlyByMeaning = coverage !== null && coverage < 1;
  const unread = indexing || (partlyByMeaning && modeUsed === 'vector');
  return (
    <EmptyState
      icon={unread ? Hourglass : SearchX}
      title={unread ? 'No match in the notes read so far' : 'No note matches'}
      actions={
        <>
          {unfiltered !== query && (
            <Suggestion run={() => writeQuery(unfiltered)}>Remove the filters</Suggestion>
          )}
          {unquoted !== unfiltered && (
            <Suggestion run={() => writeQuery(unquoted)}>Search without quotes</Suggestion>
          )}
          {mode !== 'hybrid' && <Suggestion run={tryHybrid}>Search by words and meaning</Suggestion>}
        </>
      }
    >
      {!unread && 'Try other words, or describe what the note is about. '}
      {indexing && 'Some notes have not been read yet. '}
      {partlyByMeaning && `Meaning covers ${formatShare(coverage)} of your notes so far.`}
    </EmptyState>
  );
}
