import { create } from 'zustand';
import { DEFAULTS, type Mode, type Weights } from '../../src-main/contract/request.ts';
import type { Settings } from '../../src-main/contract/settings.ts';
import { api } from '../shared/api.ts';
import { oneAtATime } from '../shared/pacing.ts';
import { attempt } from '../ui/Toasts.tsx';

export interface Ranking {
  mode: Mode;
  weights: Weights;
}

export const PRESETS = {
  presetBest: { mode: DEFAULTS.mode, weights: DEFAULTS.weights },
  presetExact: { mode: 'fts', weights: DEFAULTS.weights },
  presetRecent: { mode: DEFAULTS.mode, weights: { ...DEFAULTS.weights, recency: 0.6 } },
  presetImportant: { mode: DEFAULTS.mode, weights: { ...DEFAULTS.weights, importance: 1 } },
} satisfies Record<string, Ranking>;

/** `rerank` is the switch for the careful search. No preset touches it. */
type RankingState = Ranking & { rerank: boolean };

export const useRanking = create<RankingState>(() => ({ ...PRESETS.presetBest, rerank: false }));

function restoreRanking({ mode, weights, rerank }: Settings): void {
  const now = useRanking.getState();
  if (!sameRanking(now, { mode, weights }) || now.rerank !== rerank)
    useRanking.setState({ mode, weights, rerank });
}

/** The full window and the compact bar share one ranking, and either may have changed it. */
export function followRanking(settings: Settings): void {
  restoreRanking(settings);
  window.addEventListener('focus', () => void api.settings().then(restoreRanking, () => {}));
}

export function sameRanking(a: Ranking, b: Ranking): boolean {
  const names = ['alpha', 'relevance', 'recency', 'importance', 'halfLifeDays'] as const;
  return a.mode === b.mode && names.every((name) => a.weights[name] === b.weights[name]);
}

/** The mode and weights for a request. A balance set for Hybrid is kept, but not sent with another mode. */
export function requestedRanking(): Ranking {
  const { mode, weights } = useRanking.getState();
  const { alpha, ...rest } = weights;
  return { mode, weights: mode === 'hybrid' && alpha !== undefined ? weights : rest };
}

export const rememberRanking = oneAtATime(() => attempt(api.updateSettings(useRanking.getState())));

export function setRanking(change: Partial<RankingState>): void {
  useRanking.setState(change);
  void rememberRanking();
}

/** For a slider that is still moving; it is remembered when let go. */
export function moveWeights(change: Partial<Weights>): void {
  useRanking.setState(({ weights }) => ({ weights: { ...weights, ...change } }));
}
