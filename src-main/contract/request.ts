import * as v from 'valibot';
import { LIMITS } from './limits.ts';
import { Flag, numberBetween, Text, wholeNumberBetween } from './validate.ts';

export const MODES = ['fts', 'vector', 'hybrid'] as const;
export type Mode = (typeof MODES)[number];

export interface Weights {
  /** The keyword share of relevance. Left out, it is chosen for the query. */
  alpha?: number;
  relevance: number;
  recency: number;
  importance: number;
  halfLifeDays: number;
}

export const DEFAULTS = {
  mode: 'hybrid',
  limit: 20,
  askLimit: 5,
  linksLimit: 100,
  /** The usual alpha; a query that the model cannot read gets a higher one. */
  alpha: 0.5,
  weights: { relevance: 1, recency: 0, importance: 0, halfLifeDays: 30 },
} as const;

const HALF_LIFE = 'must be a finite number above 0';

export const WeightsSchema = v.strictObject({
  alpha: v.optional(numberBetween(0, 1)),
  relevance: v.optional(numberBetween(0, 100), DEFAULTS.weights.relevance),
  recency: v.optional(numberBetween(0, 100), DEFAULTS.weights.recency),
  importance: v.optional(numberBetween(0, 100), DEFAULTS.weights.importance),
  halfLifeDays: v.optional(
    v.pipe(v.number(HALF_LIFE), v.finite(HALF_LIFE), v.gtValue(0, HALF_LIFE)),
    DEFAULTS.weights.halfLifeDays,
  ),
});

export const QueryText = v.pipe(
  Text,
  v.maxLength(LIMITS.queryCharacters, `must be at most ${LIMITS.queryCharacters} characters long`),
);

const Limit = wholeNumberBetween(1, LIMITS.hits);
const Offset = v.optional(wholeNumberBetween(0, 1_000_000), 0);

export const PageSchema = v.strictObject({ limit: v.optional(Limit, DEFAULTS.linksLimit), offset: Offset });

const SortSchema = v.strictObject({
  /** `date`, or the key of a property. Notes without it come last. */
  by: v.pipe(Text, v.nonEmpty('must be date or the key of a property')),
  descending: v.optional(Flag, false),
});
export type Sort = v.InferOutput<typeof SortSchema>;

const rankingOptions = {
  limit: v.optional(Limit),
  offset: Offset,
  refs: v.optional(Flag, false),
  explain: v.optional(Flag, false),
  /** How many passages each hit carries. Above 1, the further ones are in `morePassages`. */
  passages: v.optional(wholeNumberBetween(1, LIMITS.passagesPerHit), 1),
  weights: v.optional(WeightsSchema, {}),
};

export const SearchRequestSchema = v.strictObject({
  query: v.optional(QueryText),
  vector: v.optional(v.array(v.number('must be a finite number'), 'must be an array of numbers')),
  mode: v.optional(Text),
  /** False searches for the words as typed, even those that are in no note. */
  correct: v.optional(Flag, true),
  /** False takes a date in the query's free text as words only. */
  dates: v.optional(Flag, true),
  /** The pair model has a say in the relevance of the leading notes. */
  rerank: v.optional(Flag, false),
  /** Orders the matches by this, and only then by score. */
  sort: v.optional(SortSchema),
  ...rankingOptions,
});
export type SearchRequest = v.InferInput<typeof SearchRequestSchema>;

export const RelatedRequestSchema = v.strictObject({
  path: Text,
  part: v.optional(v.nullable(Text), null),
  ...rankingOptions,
});
export type RelatedRequest = v.InferInput<typeof RelatedRequestSchema>;
