import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { isComposing, runCommand, useCommand } from '../commands/registry.ts';
import { Completions, useCompletion } from '../filters/Completions.tsx';
import { searchField } from './field.ts';
import { moveSelection, useSelectedIndex } from './selection.ts';
import { hitsOf, setQuery, useSearch } from './store.ts';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 5, PageUp: -5 };

interface Props {
  onEscape: () => void;
  /** Left out, Tab moves the focus. */
  onTab?: () => void;
}

export function SearchField({ onEscape, onTab }: Props): ReactNode {
  const query = useSearch((search) => search.query);
  const hasHits = useSearch((search) => hitsOf(search).length > 0 && search.error === null);
  const selected = useSelectedIndex();
  // Completion is offered only while the user types, not when the caret merely rests on a filter.
  const [typedAt, setTypedAt] = useState<number | null>(null);
  const completion = useCompletion(query, typedAt, setTypedAt);

  useCommand('focusSearch', () => {
    searchField().focus();
    searchField().select();
  });

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (isComposing(event.nativeEvent) || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey)
      return;
    if (completion && (key === 'Enter' || key === 'Tab')) completion.accept(completion.active);
    else if (completion && key in STEPS) completion.move(STEPS[key]);
    else if (completion && key === 'Escape') setTypedAt(null);
    else if (key in STEPS) moveSelection(STEPS[key]);
    else if (key === 'Enter') runCommand('open');
    else if (key === 'Escape') onEscape();
    else if (key === 'Tab' && onTab) onTab();
    else return;
    event.preventDefault();
  }

  const list = completion ? 'completions' : hasHits ? 'results' : undefined;
  return (
    <div className="search-field">
      <input
        id="query"
        role="combobox"
        aria-label="Search your notes"
        aria-haspopup={completion ? 'listbox' : 'grid'}
        aria-expanded={list !== undefined}
        aria-controls={list}
        aria-activedescendant={list && `${list}-${completion ? completion.active : selected}`}
        placeholder="Search your notes, or ask a question"
        dir="auto"
        autoFocus
        autoComplete="off"
        spellCheck={false}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setTypedAt(target.selectionStart);
        }}
        onSelect={({ currentTarget }) =>
          setTypedAt((at) => (at === currentTarget.selectionStart ? at : null))
        }
        onBlur={() => setTypedAt(null)}
        onKeyDown={onKeyDown}
      />
      {completion && <Completions completion={completion} />}
    </div>
  );
}
