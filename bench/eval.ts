// Measures relevance on judged collections in the BEIR layout, with the real engine and default settings.
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { MODES } from '../src-main/contract/request.ts';
import { openEngine } from '../src-main/engine.ts';
import { ndcgAt10, readQueries, recallAt100, writeNotes } from './collection.ts';
import { CACHE, mean, printTable, say } from './support.ts';

async function evaluate(collection: string, model: string | undefined): Promise<string[]> {
  const name = basename(collection);
  const notes = join(CACHE, 'eval', name, 'notes');
  writeNotes(collection, notes);
  const queries = readQueries(collection);
  const engine = openEngine({ dataDir: join(CACHE, 'eval', name, encodeURIComponent(model ?? 'default')) });
  try {
    say(`${name}: indexing, then ${queries.length} queries`);
    if (model) await engine.useModel(model);
    await engine.addFolders([notes]);
    for (const notice of (await engine.index({ embed: true })).notices) say(notice);
    const rankings = MODES.map((): (string[] | null)[] => []);
    for (const { text } of queries) {
      for (const [i, mode] of MODES.entries()) {
        const { hits, degraded } = await engine.search({ query: text, mode, limit: 100, refs: true });
        rankings[i].push(degraded ? null : hits.map((hit) => basename(hit.path)));
      }
    }
    const figures = [ndcgAt10, recallAt100].flatMap((measure) =>
      rankings.map((all) =>
        all.includes(null)
          ? 'not run'
          : mean(all.map((names, i) => measure(names!, queries[i].grades))).toFixed(3),
      ),
    );
    return [name, String(queries.length), ...figures];
  } finally {
    await engine.close();
  }
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { model: { type: 'string' } } });
if (positionals.length === 0) {
  say('Usage: npm run eval -- [--model <id>] <collection folder>...');
  process.exit(2);
}
const rows = [
  ['Collection', 'Queries', ...['nDCG@10', 'Recall@100'].flatMap((m) => MODES.map((mode) => `${m} ${mode}`))],
];
for (const collection of positionals) rows.push(await evaluate(resolve(collection), values.model));
printTable(rows);
