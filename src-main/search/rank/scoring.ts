import { DEFAULTS, type Weights } from '../../contract/request.ts';
import type { Readability } from '../../text/language.ts';

const DAY_MS = 86_400_000;

/** Where meaning 0 lies below the model's floor, and how far above it the scale ends at least. */
const MEANING_SCALE = { below: 0.15, above: 0.35 };
/** The best cosine is taken from a few likely notes. What is left above keeps any better one in order. */
const TOP_MEANING = 0.95;
const ALPHA = { otherScript: 1, otherLanguage: 0.85, exact: 0.7 };

export interface CosineScale {
  zero: number;
  one: number;
}

/** The scale ends at the query's best cosine, unless that is itself a weak match. */
export function cosineScale(floor: number, top: number): CosineScale {
  const room = 1 - floor;
  return { zero: floor - MEANING_SCALE.below * room, one: Math.max(top, floor + MEANING_SCALE.above * room) };
}

export function meaningOf(cosine: number, { zero, one }: CosineScale): number {
  if (cosine <= one) return TOP_MEANING * Math.max(0, (cosine - zero) / (one - zero));
  return TOP_MEANING + ((1 - TOP_MEANING) * (cosine - one)) / (1 - one);
}

export function recencyOf(date: number, now: number, halfLifeDays: number): number {
  return 2 ** (-Math.max(0, now - date) / DAY_MS / halfLifeDays);
}

export function relevanceOf(alpha: number, keyword: number, meaning: number): number {
  return alpha * keyword + (1 - alpha) * meaning;
}

export function priorOf(weights: Weights, recency: number, importance: number): number {
  return weights.recency * recency + weights.importance * importance;
}

export interface QueryTraits {
  readability: Readability;
  /** One name or identifier, which the model can only guess at. */
  isExactTerm: boolean;
  /** How much of the query the best keyword match holds: about 1 when it has every word. */
  keywordCoverage: number;
}

/** The keyword share when the caller gives none. */
export function chooseAlpha({ readability, isExactTerm, keywordCoverage }: QueryTraits): number {
  if (readability === 'other-script') return ALPHA.otherScript;
  if (readability === 'other-language') return ALPHA.otherLanguage;
  if (isExactTerm) return ALPHA.exact;
  // The best keyword match is scaled to 1 however little of the query it holds.
  const trust = Math.min(1, Math.max(0.5, keywordCoverage / 0.6));
  return Math.round(100 * DEFAULTS.alpha * trust) / 100;
}
