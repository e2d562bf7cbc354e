import './bar.css';
import { Search } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { ActionsMenu } from '../actions/ActionsMenu.tsx';
import { useNoteCommands } from '../actions/note-actions.ts';
import { useCommand } from '../commands/registry.ts';
import { Results } from '../results/Results.tsx';
import { ResultsPane } from '../results/ResultsPane.tsx';
import { SavedSearches } from '../search/KeptSearches.tsx';
import { Notices } from '../search/Notices.tsx';
import { SearchField } from '../search/SearchField.tsx';
import { hitsOf, useSearch } from '../search/store.ts';
import { useSettingsDialog } from '../settings/store.ts';
import { Hint } from '../status/StatusLine.tsx';
import { growBar, putBarAway } from './handover.ts';

/** The search alone, as the global shortcut shows it over other apps. */
export function CompactBar(): ReactNode {
  const hasHits = useSearch((search) => hitsOf(search).length > 0);
  useNoteCommands();
  useCommand('togglePreview', () => growBar());
  useCommand('ask', () => growBar('ask'));
  useCommand('settings', () => growBar('settings'));
  useCommand('shortcuts', () => growBar('shortcuts'));
  useEffect(() => useSettingsDialog.subscribe(() => growBar('settings')), []);
  return (
    <>
      <header className="top">
        <h1 className="visually-hidden">Dowser</h1>
        <div className="search-bar" role="search">
          <Search className="search-icon" />
          <SearchField onEscape={putBarAway} onTab={() => growBar()} />
        </div>
      </header>
      <main className="workspace">
        <ResultsPane>
          <Notices />
          <SavedSearches />
          <Results />
        </ResultsPane>
      </main>
      <footer className="status-line">
        <div className="status-work">
          <Hint label="Full window" keys="Tab" run={() => growBar()} />
        </div>
        {hasHits && <Hint command="open" label="Open" keys="Enter" />}
        <Hint command="ask" label="Ask" />
        {hasHits && <ActionsMenu />}
      </footer>
    </>
  );
}
