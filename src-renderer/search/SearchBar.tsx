import './search.css';
import { MessageSquareQuote, Search, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { runCommand } from '../commands/registry.ts';
import { ModeSwitch } from '../ranking/ModeSwitch.tsx';
import { Keys } from '../ui/Keys.tsx';
import { SearchField } from './SearchField.tsx';
import { useSearch } from './store.ts';

function AskButton(): ReactNode {
  const empty = useSearch((search) => search.query.trim() === '');
  return (
    <button type="button" className="button ask" disabled={empty} onClick={() => runCommand('ask')}>
      <MessageSquareQuote />
      Ask
      <span aria-hidden>
        <Keys keys={COMMANDS.ask.keys} />
      </span>
    </button>
  );
}

export function SearchBar(): ReactNode {
  return (
    <div className="search-bar" role="search">
      <Search className="search-icon" />
      <SearchField />
      <AskButton />
      <ModeSwitch />
      <CommandButton command="settings" icon={Settings} />
    </div>
  );
}
