import './app.css';
import { CSPProvider } from '@base-ui/react/csp-provider';
import { Tooltip } from '@base-ui/react/tooltip';
import type { ReactNode } from 'react';
import { useNoteCommands } from './actions/note-actions.ts';
import { AnswerCard } from './ask/AnswerCard.tsx';
import { useKeyboard } from './commands/registry.ts';
import { ShortcutSheet } from './commands/ShortcutSheet.tsx';
import { FilterChips } from './filters/FilterChips.tsx';
import { FolderDrop } from './library/FolderDrop.tsx';
import { useLibrary } from './library/store.ts';
import { PreviewPane } from './preview/PreviewPane.tsx';
import { Presets } from './ranking/Presets.tsx';
import { Sliders } from './ranking/Sliders.tsx';
import { Results } from './results/Results.tsx';
import { Notices } from './search/Notices.tsx';
import { RecentSearches } from './search/RecentSearches.tsx';
import { SearchBar } from './search/SearchBar.tsx';
import { useSearch } from './search/store.ts';
import { SettingsDialog } from './settings/SettingsDialog.tsx';
import { StatusLine } from './status/StatusLine.tsx';
import { Toasts } from './ui/Toasts.tsx';
import { SampleSearches } from './welcome/SampleSearches.tsx';
import { Welcome } from './welcome/Welcome.tsx';

function ResultsPane({ children }: { children: ReactNode }): ReactNode {
  const busy = useSearch((search) => search.busy);
  const query = useSearch((search) => search.shown?.query);
  return (
    <div className="results-pane" aria-busy={busy} data-query={query}>
      {children}
    </div>
  );
}

function Workspace(): ReactNode {
  const firstRun = useLibrary((library) => library.settings.folders.length === 0);
  if (firstRun) return <Welcome />;
  return (
    <main className="workspace">
      <ResultsPane>
        <Notices />
        <SampleSearches />
        <RecentSearches />
        <AnswerCard />
        <Results />
      </ResultsPane>
      <PreviewPane />
    </main>
  );
}

export function App(): ReactNode {
  useKeyboard();
  useNoteCommands();
  return (
    <CSPProvider disableStyleElements>
      <Tooltip.Provider delay={450}>
        <header className="top">
          <h1 className="visually-hidden">Dowser</h1>
          <SearchBar />
          <div className="toolbar">
            <FilterChips />
            <Presets />
          </div>
          <Sliders />
        </header>
        <Workspace />
        <StatusLine />
        <SettingsDialog />
        <ShortcutSheet />
        <FolderDrop />
        <Toasts />
      </Tooltip.Provider>
    </CSPProvider>
  );
}
