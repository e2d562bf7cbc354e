import './panes.css';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useCommand } from '../commands/registry.ts';
import { searchField } from '../search/field.ts';
import { useSearch } from '../search/store.ts';
import { changeLayout, useLayout } from './store.ts';

const NARROWEST_PX = 220;

function togglePreviewFocus(): void {
  if (document.activeElement?.closest('.preview')) searchField().focus();
  else document.querySelector<HTMLElement>('.preview .preview-scroller')?.focus();
}

/** After a query that cannot be read, the note still shown is the last query's. */
function PreviewFrame({ children }: { children: ReactNode }): ReactNode {
  const stale = useSearch((search) => search.error !== null);
  return (
    <div className="preview-frame" inert={stale} data-stale={stale || undefined}>
      {children}
    </div>
  );
}

export function Panes({ results, preview }: { results: ReactNode; preview: ReactNode }): ReactNode {
  const width = useLayout((layout) => layout.resultsWidth);
  useCommand('togglePreview', togglePreviewFocus);
  return (
    <Group
      className="panes"
      defaultLayout={{ 'results-panel': width, 'preview-panel': 100 - width }}
      onLayoutChanged={(sizes, { isUserInteraction }) => {
        if (isUserInteraction) changeLayout({ resultsWidth: sizes['results-panel'] });
      }}
    >
      <Panel id="results-panel" className="pane" minSize={NARROWEST_PX}>
        {results}
      </Panel>
      <Separator className="pane-divider" aria-label="Width of the results" />
      <Panel id="preview-panel" className="pane" minSize={NARROWEST_PX}>
        <PreviewFrame>{preview}</PreviewFrame>
      </Panel>
    </Group>
  );
}
