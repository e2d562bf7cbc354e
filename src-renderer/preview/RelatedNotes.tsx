import { memo, type ReactNode } from 'react';
import { useLibrary } from '../library/store.ts';
import { followLink } from '../search/selection.ts';
import { api } from '../shared/api.ts';
import { useLoaded } from '../shared/use-loaded.ts';

/** Finding them is a search of its own, so it waits until the user has stayed on a note. */
const PAUSE_MS = 250;

export const RelatedNotes = memo(function RelatedNotes({ path }: { path: string }): ReactNode {
  const embedding = useLibrary(({ activity }) => activity.meaning !== null);
  const revision = useLibrary((library) => library.textRevision);
  const { value } = useLoaded(
    `${path} ${embedding} ${revision}`,
    async () => ({ path, hits: (await api.related(path)).hits }),
    PAUSE_MS,
  );
  const hits = value?.path === path ? value.hits : null;
  return (
    <nav className="related" aria-label="Related notes">
      <h3 className="eyebrow">Related</h3>
      {hits?.length === 0 && <span className="count">{embedding ? 'None yet' : 'None found'}</span>}
      {hits?.map((hit) => (
        <button
          key={hit.path}
          type="button"
          className="pill"
          title={hit.title}
          onClick={() => followLink({ path: hit.path, line: 1, page: null })}
        >
          <bdi className="truncate">{hit.title}</bdi>
        </button>
      ))}
    </nav>
  );
});
