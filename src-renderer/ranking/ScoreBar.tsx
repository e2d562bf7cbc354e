import type { ReactNode } from 'react';
import type { Explanation } from '../../src-main/contract/response.ts';

const SIGNALS = { keyword: 'Keyword', meaning: 'Meaning', recency: 'Recency', importance: 'Importance' };
const NAMES = Object.keys(SIGNALS) as (keyof typeof SIGNALS)[];

const figure = (value: number) => value.toFixed(2);

export function describeScore(score: number, { parts }: Explanation): string {
  return `Score ${figure(score)}: ${NAMES.map((name) => `${name} ${figure(parts[name])}`).join(', ')}`;
}

/** What each signal added. The bar is full at `best`, the score of the first result. */
export function ScoreBar({ explain, best }: { explain: Explanation; best: number }): ReactNode {
  return (
    <span className="score-bar">
      {NAMES.map((name) => (
        <span
          key={name}
          data-signal={name}
          style={{ width: `${best > 0 ? (100 * explain.parts[name]) / best : 0}%` }}
        />
      ))}
    </span>
  );
}

export function ScoreLegend({ explain }: { explain: Explanation }): ReactNode {
  return NAMES.filter((name) => explain.parts[name] >= 0.005).map((name) => (
    <span key={name} className="signal" data-signal={name}>
      {SIGNALS[name]} <b>{figure(explain.parts[name])}</b>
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
        {NAMES.map((name) => (
          <tr key={name} data-idle={explain.parts[name] === 0 || undefined}>
            <th scope="row">
              <span className="signal" data-signal={name}>
                {SIGNALS[name]}
              </span>
            </th>
            <td>{explain[name] === null ? '–' : `${Math.round(explain[name] * 100)}%`}</td>
            <td>{figure(explain.parts[name])}</td>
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
