import './preview.css';
import { FileQuestion, Info, Unplug } from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense } from 'react';
import { useNoteCommands } from '../actions/note-actions.ts';
import { useCommand } from '../commands/registry.ts';
import { useLibrary } from '../library/store.ts';
import { goBack, usePlace, useSelection } from '../search/selection.ts';
import { searchedText, useSearch } from '../search/store.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { loadNote } from './load.ts';
import { PreviewHeader } from './PreviewHeader.tsx';
import { RelatedNotes } from './RelatedNotes.tsx';
import type { Viewing } from './viewing.ts';

const DocumentView = lazy(() => import('./document/DocumentView.tsx'));
const PdfView = lazy(() => import('./pdf/PdfView.tsx'));

/** The preview waits for a pause, so that it takes no time from typing or from a held arrow key. */
const PAUSE_MS = { typing: 140, choosing: 25 };

const NoteView = memo(function NoteView({ viewing }: { viewing: Viewing }): ReactNode {
  const { preview } = viewing;
  const text = <DocumentView key={preview.path} {...viewing} />;
  const caveat = preview.offline
    ? 'This file cannot be reached just now. This is its text as it was indexed.'
    : (preview.skipped ??
      (preview.partial && 'This note is very long, so only the part around the match is shown.'));
  return (
    <>
      <PreviewHeader preview={preview} />
      {caveat && (
        <div className="notice">
          {preview.offline ? <Unplug /> : <Info />}
          <span className="grow">{caveat}</span>
        </div>
      )}
      <div className="preview-body">
        <Suspense>
          {preview.format === 'pdf' ? <PdfView key={preview.path} {...viewing} fallback={text} /> : text}
        </Suspense>
      </div>
      <RelatedNotes path={preview.path} />
    </>
  );
});

export function PreviewPane(): ReactNode {
  const place = usePlace();
  const visit = useSelection((selection) => selection.visit);
  const chosen = useSelection((selection) => selection.path !== null || selection.trail.length > 0);
  const query = useSearch(({ shown }) => (shown ? searchedText(shown) : ''));
  const revision = useLibrary((library) => library.textRevision);
  useNoteCommands();
  useCommand('back', goBack);

  const goal = JSON.stringify([place, query, visit]);
  const { value: viewing, error } = useLoaded(
    `${goal} ${revision}`,
    async () => place && { ...(await loadNote(place, revision)), place, query, goal },
    chosen ? PAUSE_MS.choosing : PAUSE_MS.typing,
  );

  return (
    <section className="preview" aria-label="Preview">
      {error && (
        <EmptyState icon={FileQuestion} title="This note cannot be shown">
          {error}
        </EmptyState>
      )}
      {viewing && <NoteView viewing={viewing} />}
      {viewing === null && <div className="ripples" />}
    </section>
  );
}
