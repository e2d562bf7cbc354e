import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

export interface Options {
  /** The folder of `<vault>.tar.gz` files. */
  from: string;
  /** Null for all of them. */
  vaults: string[] | null;
  /** Time the tuning half of the queries, and warm up on the held-out half. */
  tuning: boolean;
  /** Whether to run the engine or door of this name. */
  wants(name: string): boolean;
  /** The `cli.js` of another build of Dowser, to index beside this one. */
  otherBuild: string | undefined;
  /** In passages. */
  sizes: number[];
  /** How many passages each side of the embedding part embeds. */
  passages: number;
}

export const OPTIONS_HELP = `  --from <folder>   where the <vault>.tar.gz files are (default: ../shared/data/vaults)
  --vaults a,b      only these vaults; give them a cache of their own with DOWSER_BENCH_CACHE
  --only a,b        only these peers (textbook, orama, lancedb, qmd, recoll, stock) or doors
                    (batch, process, mcp, window, typing); Dowser's engine always runs
  --beside <cli.js> also index with that other build of Dowser
  --sizes 1000,...  the sizes of the width part, in passages
  --passages <n>    how many passages the embedding part embeds (default: 1000)
  --tuning          time the tuning half of the queries`;

export function readCommandLine(): { parts: string[]; options: Options } {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: {
      from: { type: 'string', default: join(import.meta.dirname, '../../shared/data/vaults') },
      vaults: { type: 'string' },
      only: { type: 'string' },
      beside: { type: 'string' },
      sizes: { type: 'string', default: '1000,100000,1000000' },
      passages: { type: 'string', default: '1000' },
      tuning: { type: 'boolean', default: false },
    },
  });
  const sizes = values.sizes.split(',').map(Number);
  const passages = Number(values.passages);
  if (![...sizes, passages].every((size) => Number.isInteger(size) && size > 0))
    throw new Error('--sizes and --passages take whole numbers');
  return {
    parts: positionals,
    options: {
      from: resolve(values.from),
      vaults: values.vaults?.split(',') ?? null,
      otherBuild: values.beside && resolve(values.beside),
      tuning: values.tuning,
      passages,
      wants: (name) => values.only?.split(',').includes(name) ?? true,
      sizes: sizes.sort((a, b) => a - b),
    },
  };
}
