import type { ReactNode } from 'react';
import type { Explanation } from '../../src-main/contract/response.ts';

const SIGNALS = {
  keyword: 'Keyword',
  meaning: 'Meaning',
  pair: 'Careful',
  recency: 'Recency',
  importance: 'Importance',
};
type Signal = keyof typeof SIGNALS;

/** The careful search has a part only in the notes that it read. */
function signalsOf(explain: Explanation): { name: Signal; adds: number; strength: number | null }[] {
  return (Object.keys(SIGNALS) as Signal[]).flatMap((name) => {
    const adds = explain.parts[name];
    // The pair model gives log-odds.
    const strength = name === 'pair' ? 1 / (1 + Math.exp(-(explain.pair ?? 0))) : explain[name];
    return adds === undefined ? [] : { name, adds, strength };
  });
}

const figure = (value: number) => value.toFixed(2);

export function describeScore(score: number, explain: Explanation): string {
  return `Score ${figure(score)}: ${signalsOf(explain)
    .map(({ name, adds }) => `${SIGNALS[name].toLowerCase()} ${figure(adds)}`)
    .join(', ')}`;
}

/** What each signal added. The bar is full at `best`, the score of the first result. */
export function ScoreBar({ explain, best }: { explain: Explanation; best: number }): ReactNode {
  return (
    <span className="score-bar">
      {signalsOf(explain).map(({ name, adds }) => (
        <span key={name} data-signal={name} style={{ width: `${best > 0 ? (100 * adds) / best : 0}%` }} />
      ))}
    </span>
  );
}

export function ScoreLegend({ explain }: { explain: Explanation }): ReactNode {
  return signalsOf(explain)
    .filter(({ adds }) => adds >= 0.005)
    .map(({ name, adds }) => (
      <span key={name} className="signal" data-signal={name}>
        {SIGNALS[name]} <b>{figure(adds)}</b>
      </span>
    ));
}

export function ScoreTable({ score, explain }: { score: number; explain: Explanation }): ReactNode {
  return (
    <table className="score-table">
      <thead>
        <tr>
          <th>Signal</th>
          <th>Strength</th>
          <th>Adds</th>
        </tr>
      </thead>
      <tbody>
        {signalsOf(explain).map(({ name, adds, strength }) => (
          <tr key={name} data-idle={adds === 0 || undefined}>
            <th scope="row">
              <span className="signal" data-signal={name}>
                {SIGNALS[name]}
              </span>
            </th>
            <td>{strength === null ? '–' : `${Math.round(strength * 100)}%`}</td>
            <td>{figure(adds)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colSpan={2}>
            Score
          </th>
          <td>{figure(score)}</td>
        </tr>
      </tfoot>
    </table>
  );
}
