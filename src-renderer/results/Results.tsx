import './results.css';
import type { ReactNode } from 'react';
import { type Shown, useSearch } from '../search/store.ts';
import { countOf, formatNumber, formatShare } from '../shared/format.ts';
import { VIEW } from '../shared/view.ts';
import { NoResults } from './NoResults.tsx';
import { ResultList } from './ResultList.tsx';
import { ScoreTooltip } from './ScoreTooltip.tsx';
import { SortPicker } from './SortPicker.tsx';

const scoreTooltip = <ScoreTooltip />;

function headingOf({ browsing, request, response, more }: Shown): string {
  if (browsing) return request.sort ? 'All notes' : 'Newest notes';
  if (!more) return countOf(response.hits.length, 'note');
  return `${formatNumber(Math.max(response.total, response.hits.length))}${response.totalIsLowerBound ? '+' : ''} notes`;
}

export function Results(): ReactNode {
  const shown = useSearch((search) => search.shown);
  const stale = useSearch((search) => search.error !== null);
  const reranking = useSearch((search) => search.reranking);
  if (!shown) return null;
  const { hits, coverage } = shown.response;
  if (hits.length === 0) return stale ? null : <NoResults shown={shown} />;

  const partly = coverage !== null && coverage < 1 && `Meaning covers ${formatShare(coverage)} so far`;
  return (
    <div className="results" inert={stale} data-stale={stale || undefined}>
      <div className="pane-heading">
        <h2 className="eyebrow" aria-live="polite">
          {headingOf(shown)}
        </h2>
        <span className="grow truncate results-remark">{reranking ? 'Looking more closely…' : partly}</span>
        {VIEW === 'window' && <SortPicker />}
      </div>
      <ResultList shown={shown} />
      {scoreTooltip}
    </div>
  );
}
