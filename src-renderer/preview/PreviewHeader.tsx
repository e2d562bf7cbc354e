import { ArrowLeft, ArrowRight, ArrowUpRight, PanelRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { NoteAddress } from '../../src-main/contract/note.ts';
import type { Preview } from '../../src-main/contract/reading.ts';
import { ActionsMenu } from '../actions/ActionsMenu.tsx';
import { CommandButton } from '../commands/CommandButton.tsx';
import { toggleFacet } from '../filters/FacetChip.tsx';
import { useLayout } from '../layout/store.ts';
import { MARKS, useMark } from '../library/store.ts';
import { ScoreBar, ScoreLegend } from '../ranking/ScoreBar.tsx';
import { NoteFacts } from '../results/NoteFacts.tsx';
import { useSelection } from '../search/selection.ts';
import { hitsOf, useSearch } from '../search/store.ts';
import { api } from '../shared/api.ts';
import { noteKey, sameNote } from '../shared/notes.ts';
import { baseName } from '../shared/paths.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { follow } from './history.ts';

const TAGS_SHOWN = 6;

/** Why the note ranks where it does. The line keeps its room while typing, so that the text below stays put. */
function Standing({ note }: { note: NoteAddress }): ReactNode {
  const hits = useSearch(hitsOf);
  const linked = useSelection((selection) => selection.trail.length > 0);
  const rank = hits.findIndex((hit) => sameNote(hit, note));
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

/** Where a part lies. Each step leads to the note that holds it. */
function Trail({ preview }: { preview: Preview }): ReactNode {
  const key = noteKey(preview);
  const { value } = useLoaded(key, async () => ({ key, steps: await api.containers(preview) }));
  return (
    <nav className="trail" aria-label="Where it lies">
      {value?.key === key &&
        value.steps.map((step) => (
          <button
            key={step.part}
            type="button"
            className="truncate"
            title={step.title}
            onClick={() => follow(step)}
          >
            <bdi>{step.title}</bdi>
          </button>
        ))}
      <bdi className="truncate" aria-current="page">
        {preview.trail.at(-1)}
      </bdi>
    </nav>
  );
}

export const PreviewHeader = memo(function PreviewHeader({ preview }: { preview: Preview }): ReactNode {
  const behind = useSelection((selection) => selection.trail.length > 0);
  const ahead = useSelection((selection) => selection.ahead.length > 0);
  const connectionsOpen = useLayout((layout) => layout.connectionsOpen);
  const mark = useMark(preview);
  return (
    <div className="preview-header">
      <div className="preview-heading">
        {(behind || ahead) && (
          <>
            <CommandButton command="back" icon={ArrowLeft} disabled={!behind} />
            <CommandButton command="forward" icon={ArrowRight} disabled={!ahead} />
          </>
        )}
        <h2 className="truncate" dir="auto" title={preview.title}>
          {preview.title}
        </h2>
        {mark !== null && (
          <span className={mark === 'vital' ? 'badge vital' : 'badge'}>
            {MARKS.find(({ value }) => value === mark)?.label ?? mark}
          </span>
        )}
        <span className="grow" />
        <CommandButton command="toggleConnections" icon={PanelRight} aria-pressed={connectionsOpen} />
        <CommandButton command="open" icon={ArrowUpRight} />
        <ActionsMenu />
      </div>
      {preview.part !== null && <Trail preview={preview} />}
      <div className="facts">
        <NoteFacts
          path={preview.path}
          date={preview.date}
          withFileName={preview.part === null && !baseName(preview.path).startsWith(`${preview.title}.`)}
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
      <Standing note={preview} />
    </div>
  );
});
