import './preview.css';
import { Cloud, Info, Unplug } from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense } from 'react';
import type { Preview } from '../../src-main/contract/reading.ts';
import { useCommand } from '../commands/registry.ts';
import { changeLayout, useLayout } from '../layout/store.ts';
import { noteKey } from '../shared/notes.ts';
import { Connections } from './Connections.tsx';
import { travel } from './history.ts';
import { Attachments, NameView } from './PartsView.tsx';
import { PreviewHeader } from './PreviewHeader.tsx';
import { useViewing } from './use-viewing.ts';
import { CannotShow, ViewBoundary } from './ViewBoundary.tsx';
import type { Viewing } from './viewing.ts';

const DocumentView = lazy(() => import('./document/DocumentView.tsx'));
const PdfView = lazy(() => import('./pages/PdfView.tsx'));
const PictureView = lazy(() => import('./pages/PictureView.tsx'));

const CAVEATS = {
  offline: [Unplug, 'This file cannot be reached just now. This is its text as it was indexed.'],
  'in-cloud': [
    Cloud,
    'This file is kept in the cloud, and was not downloaded. This is its text as it was indexed.',
  ],
  most: [Info, 'This note is very long, so only the part around the match is shown.'],
} as const;

function Caveat({ preview: { unreachable, extent, skipped, nameOnly } }: { preview: Preview }): ReactNode {
  // Without text there is no indexed copy to speak of.
  const known = !nameOnly && (unreachable ?? (extent === 'most' && extent));
  const [Icon, words] = known ? CAVEATS[known] : [Info, skipped];
  if (!words) return null;
  return (
    <div className="notice">
      <Icon />
      <span className="grow">{words}</span>
    </div>
  );
}

const NoteView = memo(function NoteView({ viewing }: { viewing: Viewing }): ReactNode {
  const { preview } = viewing;
  const text = preview.nameOnly ? <NameView preview={preview} /> : <DocumentView {...viewing} />;
  if (preview.format === 'pdf') return <PdfView {...viewing} fallback={text} />;
  return preview.format === 'picture' ? <PictureView {...viewing} fallback={text} /> : text;
});

export function PreviewPane(): ReactNode {
  const { value: viewing, error } = useViewing();
  const connectionsOpen = useLayout((layout) => layout.connectionsOpen);
  useCommand('back', () => travel('back'));
  useCommand('forward', () => travel('forward'));
  useCommand('toggleConnections', () => changeLayout({ connectionsOpen: !connectionsOpen }));

  return (
    <section className="preview" aria-label="Preview">
      {viewing && (
        <>
          <PreviewHeader preview={viewing.preview} />
          <Caveat preview={viewing.preview} />
          {!viewing.preview.nameOnly && <Attachments parts={viewing.preview.parts} />}
        </>
      )}
      <div className="preview-columns">
        <div className="preview-body">
          {/* It outlasts every note, so that it can keep the focus. */}
          <div className="preview-scroller" tabIndex={0} role="group" aria-label="Note text">
            {error && <CannotShow reason={error} />}
            <Suspense>
              {viewing && (
                <ViewBoundary key={noteKey(viewing.preview)}>
                  <NoteView viewing={viewing} />
                </ViewBoundary>
              )}
            </Suspense>
            {viewing === null && <div className="ripples" />}
          </div>
        </div>
        {viewing && connectionsOpen && (
          <Connections preview={viewing.preview} outline={viewing.document.outline} />
        )}
      </div>
    </section>
  );
}
