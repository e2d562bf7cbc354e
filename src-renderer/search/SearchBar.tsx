import './search.css';
import { Bookmark, BookmarkCheck, MessageSquareQuote, Search, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import { closeAnswer, useAsk } from '../ask/store.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { runCommand, useCommand } from '../commands/registry.ts';
import { useLibrary } from '../library/store.ts';
import { ModeSwitch } from '../ranking/ModeSwitch.tsx';
import { Keys } from '../ui/Keys.tsx';
import { toggleSavedSearch } from './history.ts';
import { SearchField } from './SearchField.tsx';
import { setQuery, useSearch } from './store.ts';

function AskButton(): ReactNode {
  const empty = useSearch((search) => search.query.trim() === '');
  return (
    <button type="button" className="button ask" disabled={empty} onClick={() => runCommand('ask')}>
      <MessageSquareQuote />
      <span className="ask-label">Ask</span>
      <span aria-hidden>
        <Keys keys={COMMANDS.ask.keys} />
      </span>
    </button>
  );
}

function SaveButton(): ReactNode {
  const savedSearches = useLibrary((library) => library.settings.savedSearches);
  const saved = useSearch((search) => savedSearches.includes(search.query.trim()));
  const empty = useSearch((search) => search.query.trim() === '');
  useCommand('saveSearch', () => toggleSavedSearch(useSearch.getState().query.trim()));
  return (
    <CommandButton
      command="saveSearch"
      icon={saved ? BookmarkCheck : Bookmark}
      aria-pressed={saved}
      aria-disabled={empty}
    />
  );
}

function stepBack(): void {
  if (useAsk.getState().answer) closeAnswer();
  else setQuery('');
}

export function SearchBar(): ReactNode {
  return (
    <div className="search-bar" role="search">
      <Search className="search-icon" />
      <SearchField onEscape={stepBack} />
      <SaveButton />
      <AskButton />
      <ModeSwitch />
      <CommandButton command="settings" icon={Settings} />
    </div>
  );
}
