// How often the note that a person has in mind comes first. The items are model-labelled, on the public vaults.
// It drives the command line, so `--cli` can name another build.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { HitRef, SearchResponse } from '../../src-main/contract/response.ts';
import { unpack } from '../files.ts';
import type { Options } from '../options.ts';
import { CACHE, printTable, say } from '../support.ts';

const root = join(import.meta.dirname, '../..');
const { values } = parseArgs({
  options: {
    cli: { type: 'string', default: join(root, 'src-main/entries/cli.ts') },
    from: { type: 'string', default: join(root, '../shared/data/vaults') },
  },
});
const cli = resolve(values.cli);

const items = readFileSync(join(import.meta.dirname, 'items.tsv'), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => {
    const [half, kind, vault, query, note] = line.split('\t');
    return { half, kind, vault, query, note, isFirst: false };
  });

for (const [vault, sought] of Map.groupBy(items, (item) => item.vault)) {
  const folder = unpack({ from: values.from } as Options, vault);
  const build = createHash('sha256').update(cli).digest('hex').slice(0, 8);
  const env = { ...process.env, DOWSER_DATA_DIR: join(CACHE, 'known-items', build, vault) };
  const dowser = (args: string[], input = ''): string =>
    execFileSync(process.execPath, [cli, ...args], { env, input, encoding: 'utf8' });
  dowser(['add', folder]);
  const requests = sought.map(({ query }) => JSON.stringify({ query })).join('\n');
  const answers = dowser(['search', '--batch', '--refs', '--limit', '1'], requests).trim().split('\n');
  sought.forEach((item, i) => {
    const { hits, degraded } = JSON.parse(answers[i]) as SearchResponse<HitRef>;
    if (degraded) throw new Error(degraded.message);
    item.isFirst = hits[0]?.path === join(folder, item.note);
    // The misses of the other half stay unseen, so that nothing is tuned to them.
    if (!item.isFirst && item.half === 'tuning') say(`Missed "${item.query}": ${hits[0]?.path ?? 'no hit'}`);
  });
}

const halves = ['tuning', 'held out'];
const share = (some: typeof items): string =>
  `${some.filter(({ isFirst }) => isFirst).length} of ${some.length}`;
printTable([
  ['Found first, by', ...halves],
  ...[...Map.groupBy(items, ({ kind }) => kind), ['all', items] as const].map(([kind, some]) => [
    kind,
    ...halves.map((half) => share(some.filter((item) => item.half === half))),
  ]),
]);
