import './results.css';
import type { ReactNode } from 'react';
import { useSearch } from '../search/store.ts';
import { countOf, formatNumber } from '../shared/format.ts';
import { NoResults } from './NoResults.tsx';
import { ResultList } from './ResultList.tsx';
import { ScoreTooltip } from './ScoreTooltip.tsx';

const scoreTooltip = <ScoreTooltip />;

export function Results(): ReactNode {
  const shown = useSearch((search) => search.shown);
  const stale = useSearch((search) => search.error !== null);
  if (!shown) return null;
  const { hits, coverage } = shown.response;
  if (hits.length === 0) return stale ? null : <NoResults shown={shown} />;

  const count = shown.cut ? `Top ${formatNumber(hits.length)} notes` : countOf(hits.length, 'note');
  return (
    <>
      <div className="pane-heading">
        <h2 className="eyebrow" aria-live="polite">
          {shown.browsing ? 'Newest notes' : count}
        </h2>
        {coverage !== null && coverage < 1 && (
          <span>Meaning covers {Math.floor(coverage * 100)}% so far</span>
        )}
      </div>
      <ResultList shown={shown} />
      {scoreTooltip}
    </>
  );
}
