import { ArrowLeft, ArrowUpRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Preview } from '../../src-main/contract/desktop.ts';
import { ActionsMenu } from '../actions/ActionsMenu.tsx';
import { CommandButton } from '../commands/CommandButton.tsx';
import { toggleFacet } from '../filters/FacetChip.tsx';
import { MARKS, useLibrary } from '../library/store.ts';
import { ScoreBar, ScoreLegend } from '../ranking/ScoreBar.tsx';
import { NoteFacts } from '../results/NoteFacts.tsx';
import { useSelection } from '../search/selection.ts';
import { hitsOf, useSearch } from '../search/store.ts';
import { baseName } from '../shared/paths.ts';

const TAGS_SHOWN = 6;

/** Why the note ranks where it does. The line keeps its room while typing, so that the text below stays put. */
function Standing({ path }: { path: string }): ReactNode {
  const hits = useSearch(hitsOf);
  const linked = useSelection((selection) => selection.trail.length > 0);
  const rank = hits.findIndex((hit) => hit.path === path);
  const explain = hits[rank]?.explain;
  if (!hits[0]?.explain || hits[0].score === 0) return null;
  return (
    <div className="standing">
      {explain ? (
        <>
          <b>Ranks #{rank + 1}</b>
          <ScoreBar explain={explain} best={hits[0].score} />
          <ScoreLegend explain={explain} />
        </>
      ) : (
        linked && 'Not among the results shown'
      )}
    </div>
  );
}

export const PreviewHeader = memo(function PreviewHeader({ preview }: { preview: Preview }): ReactNode {
  const linked = useSelection((selection) => selection.trail.length > 0);
  const mark = useLibrary((library) => library.settings.marks[preview.path]);
  return (
    <div className="preview-header">
      <div className="preview-heading">
        {linked && <CommandButton command="back" icon={ArrowLeft} />}
        <h2 className="truncate" dir="auto" title={preview.title}>
          {preview.title}
        </h2>
        {mark !== undefined && (
          <span className={mark === 'vital' ? 'badge vital' : 'badge'}>
            {MARKS.find(({ value }) => value === mark)?.label ?? mark}
          </span>
        )}
        <span className="grow" />
        <CommandButton command="open" icon={ArrowUpRight} />
        <ActionsMenu />
      </div>
      <div className="facts">
        <NoteFacts
          path={preview.path}
          date={preview.date}
          withFileName={!baseName(preview.path).startsWith(`${preview.title}.`)}
        />
        {preview.tags.length > 0 && (
          <span className="fact preview-tags">
            {preview.tags.slice(0, TAGS_SHOWN).map((tag) => (
              <button
                key={tag}
                type="button"
                title="Filter by this tag"
                onClick={() => toggleFacet('tag', tag)}
              >
                <bdi>#{tag}</bdi>
              </button>
            ))}
          </span>
        )}
      </div>
      <Standing path={preview.path} />
    </div>
  );
});
