import { ChevronDown } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Hit } from '../../src-main/contract/response.ts';
import { IMPORTANCE } from '../../src-main/contract/settings.ts';
import { dragOut } from '../actions/drag.ts';
import { openActionsAt } from '../actions/store.ts';
import { runCommand } from '../commands/registry.ts';
import { searchField } from '../search/field.ts';
import { rememberSearch } from '../search/history.ts';
import { selectNote, selectPassage, useSelection } from '../search/selection.ts';
import { togglePassages } from '../search/store.ts';
import { sameNote } from '../shared/notes.ts';
import { VIEW } from '../shared/view.ts';
import { Highlighted } from '../ui/Highlighted.tsx';
import { NoteFacts } from './NoteFacts.tsx';
import { ScoreButton } from './ScoreTooltip.tsx';
import { SnippetText } from './SnippetText.tsx';
import { useGlide } from './use-glide.ts';

const HEIGHT = { inBar: 56, brief: 79, row: 98, passage: 48, noPassage: 28, below: 6 };

/** Its snippet needs only one line. */
const isBrief = ({ snippet }: Hit): boolean => snippet.text.length <= 44;

function bodyHeight(hit: Hit): number {
  if (VIEW === 'bar') return HEIGHT.inBar;
  return isBrief(hit) ? HEIGHT.brief : HEIGHT.row;
}

export function rowHeight(hit: Hit, expanded: boolean): number {
  if (!expanded) return bodyHeight(hit);
  return (
    bodyHeight(hit) + ((hit.morePassages?.length ?? 0) * HEIGHT.passage || HEIGHT.noPassage) + HEIGHT.below
  );
}

function FurtherPassages({ hit: { path, part, title, morePassages = [] } }: { hit: Hit }): ReactNode {
  const current = useSelection(({ passage }) => (sameNote(passage, { path, part }) ? passage!.line : null));
  return (
    <div role="gridcell" className="passages">
      {morePassages.length === 0 && <p>No other passage matches.</p>}
      {morePassages.map(({ line, page, snippet, property }, index) => (
        <button
          key={index}
          type="button"
          className="passage"
          style={{ height: HEIGHT.passage }}
          tabIndex={-1}
          aria-current={line === current}
          onClick={(event) => {
            event.stopPropagation();
            selectPassage({ path, part, line, page });
          }}
        >
          <SnippetText snippet={snippet} title={title} property={property} />
          <span className="count">{page ? `page ${page}` : `line ${line}`}</span>
        </button>
      ))}
    </div>
  );
}

interface Props {
  hit: Hit;
  index: number;
  top: number;
  height: number;
  best: number;
  query: string;
  browsing: boolean;
  sortedBy: string | undefined;
  /** Another result has the same title, so the file name must tell them apart. */
  hasNamesake: boolean;
  /** It is one of the weak matches that end the list, which a divider names. */
  belowDivider: boolean;
  selected: boolean;
  expanded: boolean;
}

function Badges({ hit }: { hit: Hit }): ReactNode {
  return (
    <>
      {hit.type !== 'md' && hit.type !== '' && <span className="badge">{hit.type.toUpperCase()}</span>}
      {hit.nameOnly && <span className="badge">Name only</span>}
      {hit.conflictCopy && <span className="badge warning">Conflict copy</span>}
      {(hit.explain?.importance ?? 0) >= IMPORTANCE.vital && <span className="badge vital">Vital</span>}
    </>
  );
}

export const ResultRow = memo(function ResultRow(props: Props): ReactNode {
  const { hit, index, selected, expanded } = props;
  const row = useGlide(props.top, props.query);
  const tabIndex = selected ? 0 : -1;
  return (
    <div
      ref={row}
      className="result"
      role="row"
      aria-rowindex={index + 1}
      aria-selected={selected}
      data-path={hit.path}
      data-part={hit.part ?? undefined}
      data-weak={hit.weak || undefined}
      data-brief={isBrief(hit) || undefined}
      data-score={hit.score}
      style={{ top: props.top, height: props.height }}
      draggable
      onDragStart={(event) => {
        event.preventDefault();
        searchField().focus();
        dragOut(hit);
      }}
      // A click on a row leaves the keyboard in the search field.
      onMouseUp={({ button }) => button === 0 && searchField().focus()}
      onClick={() => {
        selectNote(hit);
        rememberSearch();
      }}
      onDoubleClick={({ target }) => (target as Element).closest('.result-tools') ?? runCommand('open')}
      onContextMenu={(event) => {
        event.preventDefault();
        selectNote(hit);
        openActionsAt(event.clientX, event.clientY);
      }}
    >
      <div
        role="gridcell"
        id={`results-${index}`}
        className="result-body"
        style={{ height: bodyHeight(hit) - 2 }}
      >
        <div className="result-heading">
          <bdi className="result-title truncate">
            <Highlighted text={hit.title} ranges={hit.titleRanges} />
          </bdi>
          <Badges hit={hit} />
          {hit.weak && <span className={props.belowDivider ? 'visually-hidden' : 'badge'}>Weak match</span>}
        </div>
        <div className="facts">
          <NoteFacts path={hit.path} trail={hit.trail} date={hit.date} withFileName={props.hasNamesake} />
          {hit.sortValue !== undefined && hit.property !== props.sortedBy && (
            <bdi className="fact truncate sort-value">
              {props.sortedBy}: {hit.sortValue}
            </bdi>
          )}
          {hit.page !== null && !props.browsing && <span className="fact">Page {hit.page}</span>}
          {hit.tags.length > 0 && (
            <span className="fact truncate result-tags">
              {hit.tags.slice(0, 4).map((tag) => (
                <bdi key={tag}>#{tag}</bdi>
              ))}
            </span>
          )}
        </div>
        {hit.nameOnly && hit.snippet.text === '' ? (
          <span className="snippet absent">Found by its name</span>
        ) : (
          <SnippetText snippet={hit.snippet} title={hit.title} property={hit.property} />
        )}
      </div>
      {VIEW === 'window' && (
        <div role="gridcell" className="result-tools">
          <ScoreButton hit={hit} best={props.best} tabIndex={tabIndex} />
          <button
            type="button"
            className="more-passages"
            title="Further passages"
            aria-label="Further passages"
            aria-expanded={expanded}
            tabIndex={tabIndex}
            onClick={() => togglePassages(hit)}
          >
            <ChevronDown />
          </button>
        </div>
      )}
      {expanded && <FurtherPassages hit={hit} />}
    </div>
  );
});
