import { InvalidArgumentError, Option } from 'commander';
import * as v from 'valibot';
import { DEFAULTS, type RelatedRequest, SearchRequestSchema, WeightsSchema } from '../contract/request.ts';

export interface PageFlags {
  limit?: number;
  offset?: number;
}

/** The flags of every command that ranks notes. */
export interface RankingFlags extends PageFlags {
  passages?: number;
  refs?: boolean;
  explain?: boolean;
  alpha?: number;
  relevance?: number;
  recency?: number;
  importance?: number;
  halfLife?: number;
}

/** NaN for what `Number` would take too kindly, such as nothing at all or `0x10`. */
export function parseDecimal(text: string): number {
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

/** Checked here by the request's own schema, so that the error names the flag and not the field. */
function numeric(flags: string, description: string, schema: v.GenericSchema): Option {
  return new Option(flags, description).argParser((text) => {
    const { issues } = v.safeParse(schema, parseDecimal(text));
    if (issues) throw new InvalidArgumentError(`It ${issues[0].message}.`);
    return Number(text);
  });
}

export function pageOptions(defaultLimit: number): Option[] {
  const { limit, offset } = SearchRequestSchema.entries;
  return [
    numeric('--limit <notes>', `the most notes to return (default: ${defaultLimit})`, limit),
    numeric('--offset <notes>', 'how many of the first notes to pass over (default: 0)', offset),
  ];
}

export function rankingOptions(defaultLimit: number): Option[] {
  const { passages } = SearchRequestSchema.entries;
  const weight = (name: 'relevance' | 'recency' | 'importance', what: string): Option =>
    numeric(
      `--${name} <weight>`,
      `how much ${what} counts, 0 to 100 (default: ${DEFAULTS.weights[name]})`,
      WeightsSchema.entries[name],
    );
  return [
    ...pageOptions(defaultLimit),
    numeric(
      '--alpha <share>',
      'the share of words in relevance, 0 to 1; the rest is meaning (default: chosen for the query)',
      WeightsSchema.entries.alpha,
    ),
    weight('relevance', 'a good match'),
    weight('recency', 'a recent date'),
    weight('importance', 'importance'),
    numeric(
      '--half-life <days>',
      `the age at which recency has halved (default: ${DEFAULTS.weights.halfLifeDays})`,
      WeightsSchema.entries.halfLifeDays,
    ),
    numeric('--passages <count>', 'how many passages to show of each note (default: 1)', passages).conflicts(
      'refs',
    ),
    new Option('--refs', 'give only paths and scores, and read no text'),
    new Option('--explain', 'show the parts of each score'),
  ];
}

export function rankingRequest(flags: RankingFlags): Omit<RelatedRequest, 'path'> {
  const { limit, offset, passages, refs, explain, alpha, relevance, recency, importance, halfLife } = flags;
  return {
    limit,
    offset,
    passages,
    refs,
    explain,
    weights: { alpha, relevance, recency, importance, halfLifeDays: halfLife },
  };
}
