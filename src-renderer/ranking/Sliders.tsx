import './ranking.css';
import type { ReactNode } from 'react';
import { DEFAULTS } from '../../src-main/contract/request.ts';
import { useSlidersOpen } from '../layout/sliders.ts';
import { useSearch } from '../search/store.ts';
import { countOf } from '../shared/format.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { moveWeights, rememberRanking, useRanking } from './store.ts';
import { WeightSlider } from './WeightSlider.tsx';

const HALF_LIVES = [1, 2, 3, 5, 7, 14, 30, 60, 90, 180, 365, 730, 1825];

/** The automatic balance changes from key to key; the slider follows it once typing pauses. */
const STEADY_MS = 400;

const BALANCE_IS_FIXED = { fts: 'Keyword mode uses words alone', vector: 'Meaning mode ignores the words' };

function Balance(): ReactNode {
  const mode = useRanking((ranking) => ranking.mode);
  const chosen = useRanking((ranking) => ranking.weights.alpha);
  const fellBack = useSearch(({ shown }) => Boolean(shown?.response.degraded && !shown.browsing));
  const used = useSearch(({ shown }) =>
    shown?.response.modeUsed === 'hybrid' && shown.response.hits[0]?.relevance > 0
      ? shown.response.alpha
      : DEFAULTS.alpha,
  );
  const { value: automatic = used } = useLoaded(String(used), async () => used, STEADY_MS);
  const alpha = mode === 'fts' || fellBack ? 1 : mode === 'vector' ? 0 : (chosen ?? automatic);
  const keyword = Math.round(alpha * 100);
  const unavailable = fellBack ? 'Meaning is not available just now' : undefined;

  const backToAutomatic = () => {
    moveWeights({ alpha: undefined });
    void rememberRanking();
  };
  return (
    <WeightSlider
      name="Balance"
      signal="balance"
      value={keyword}
      max={100}
      step={5}
      valueText={`${keyword}% keyword, ${100 - keyword}% meaning`}
      heading={
        <>
          <span className="weight-name" data-signal="keyword">
            Keyword <span className="weight-value">{keyword}</span>
          </span>
          <span className="weight-name" data-signal="meaning">
            Meaning <span className="weight-value">{100 - keyword}</span>
          </span>
        </>
      }
      hint={
        chosen === undefined ? (
          'Balanced for each search'
        ) : (
          <button type="button" className="link" onClick={backToAutomatic}>
            Balance automatically
          </button>
        )
      }
      disabledBecause={mode === 'hybrid' ? unavailable : BALANCE_IS_FIXED[mode]}
      onChange={(percent) => moveWeights({ alpha: percent / 100 })}
    />
  );
}

interface WeightProps {
  name: string;
  weight: 'relevance' | 'recency' | 'importance';
  hint: string;
}

function Weight({ name, weight, hint }: WeightProps): ReactNode {
  const value = useRanking((ranking) => ranking.weights[weight]);
  return (
    <WeightSlider
      name={name}
      signal={weight}
      value={value}
      max={2}
      step={0.05}
      valueText={value === 0 ? 'Off' : value.toFixed(2)}
      hint={hint}
      onChange={(next) => moveWeights({ [weight]: next })}
    />
  );
}

function HalfLife(): ReactNode {
  const days = useRanking((ranking) => ranking.weights.halfLifeDays);
  const recencyOff = useRanking((ranking) => ranking.weights.recency === 0);
  const stop = HALF_LIVES.findLastIndex((candidate) => candidate <= days);
  return (
    <WeightSlider
      name="Half-life"
      signal="half-life"
      value={Math.max(stop, 0)}
      max={HALF_LIVES.length - 1}
      step={1}
      valueText={days % 365 === 0 ? countOf(days / 365, 'year') : countOf(days, 'day')}
      hint="How fast newness fades"
      disabledBecause={recencyOff ? 'Raise Recency to use' : undefined}
      onChange={(next) => moveWeights({ halfLifeDays: HALF_LIVES[next] })}
    />
  );
}

export function Sliders(): ReactNode {
  if (!useSlidersOpen()) return null;
  return (
    <section className="sliders" aria-label="Ranking weights">
      <Balance />
      <Weight name="Relevance" weight="relevance" hint="Favour close matches" />
      <Weight name="Recency" weight="recency" hint="Favour newer notes" />
      <HalfLife />
      <Weight name="Importance" weight="importance" hint="Favour vital notes" />
    </section>
  );
}
