import './app.css';
import { CSPProvider } from '@base-ui/react/csp-provider';
import { Tooltip } from '@base-ui/react/tooltip';
import { lazy, type ReactNode, Suspense, useDeferredValue } from 'react';
import { useNoteCommands } from './actions/note-actions.ts';
import { AnswerCard } from './ask/AnswerCard.tsx';
import { CompactBar } from './bar/CompactBar.tsx';
import { useKeyboard } from './commands/registry.ts';
import { ShortcutSheet } from './commands/ShortcutSheet.tsx';
import { FilterChips } from './filters/FilterChips.tsx';
import { Panes } from './layout/Panes.tsx';
import { FolderDrop } from './library/FolderDrop.tsx';
import { Locked } from './library/Locked.tsx';
import { useLibrary } from './library/store.ts';
import { Presets } from './ranking/Presets.tsx';
import { Sliders } from './ranking/Sliders.tsx';
import { Results } from './results/Results.tsx';
import { ResultsPane } from './results/ResultsPane.tsx';
import { RecentSearches, SavedSearches } from './search/KeptSearches.tsx';
import { Notices } from './search/Notices.tsx';
import { SearchBar } from './search/SearchBar.tsx';
import { useSearch } from './search/store.ts';
import { SettingsDialog } from './settings/SettingsDialog.tsx';
import { VIEW } from './shared/view.ts';
import { StatusLine } from './status/StatusLine.tsx';
import { Toasts } from './ui/Toasts.tsx';
import { SampleSearches } from './welcome/SampleSearches.tsx';
import { Welcome } from './welcome/Welcome.tsx';

const PreviewPane = lazy(async () => ({ default: (await import('./preview/PreviewPane.tsx')).PreviewPane }));

/** The field and the results are drawn first. */
function LatePreview(): ReactNode {
  const hasSearched = useDeferredValue(useSearch((search) => search.shown !== null));
  return <Suspense>{hasSearched && <PreviewPane />}</Suspense>;
}

function Workspace(): ReactNode {
  const firstRun = useLibrary((library) => library.settings.folders.length === 0);
  const lockedBecause = useLibrary((library) => library.locked && library.failure);
  if (lockedBecause) return <Locked reason={lockedBecause} />;
  if (firstRun) return <Welcome />;
  const results = (
    <ResultsPane>
      <Notices />
      <SampleSearches />
      <SavedSearches />
      <RecentSearches />
      <AnswerCard />
      <Results />
    </ResultsPane>
  );
  return (
    <main className="workspace">
      <Panes results={results} preview={<LatePreview />} />
    </main>
  );
}

function FullWindow(): ReactNode {
  useNoteCommands();
  return (
    <>
      <header className="top">
        <h1 className="visually-hidden">Dowser</h1>
        <SearchBar />
        <div className="controls">
          <div className="toolbar">
            <FilterChips />
            <Presets />
          </div>
          <Sliders />
        </div>
      </header>
      <Workspace />
      <StatusLine />
      <SettingsDialog />
      <ShortcutSheet />
      <FolderDrop />
    </>
  );
}

export function App(): ReactNode {
  useKeyboard();
  return (
    <CSPProvider disableStyleElements>
      <Tooltip.Provider delay={450}>
        {VIEW === 'bar' ? <CompactBar /> : <FullWindow />}
        <Toasts />
      </Tooltip.Provider>
    </CSPProvider>
  );
}
