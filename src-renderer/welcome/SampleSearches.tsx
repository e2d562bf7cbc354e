import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { SAMPLE_FOLDER } from '../../src-main/contract/desktop.ts';
import { runCommand } from '../commands/registry.ts';
import { useLibrary } from '../library/store.ts';
import { writeQuery } from '../search/field.ts';
import { useSearch } from '../search/store.ts';
import { baseName } from '../shared/paths.ts';

const SEARCHES = [
  'roof repair cost',
  'insomnia',
  'undo a mistake in git',
  'How often should I feed the starter?',
];

function tryOut(query: string): void {
  writeQuery(query);
  if (query.endsWith('?')) runCommand('ask');
}

/** Somewhere to begin, for as long as the sample notes are all there is. */
export function SampleSearches(): ReactNode {
  const sampling = useLibrary(({ settings }) =>
    settings.folders.every((path) => baseName(path) === SAMPLE_FOLDER),
  );
  const browsing = useSearch((search) => search.shown?.browsing);
  if (!sampling || !browsing) return null;
  return (
    <section aria-label="Searches to try">
      <div className="pane-heading">
        <h2 className="eyebrow">Try a search</h2>
        <button type="button" className="link" onClick={() => runCommand('addFolder')}>
          Add your own notes
        </button>
      </div>
      <div className="pills">
        {SEARCHES.map((query) => (
          <button key={query} type="button" className="pill" onClick={() => tryOut(query)}>
            <Search />
            <span className="truncate">{query}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
