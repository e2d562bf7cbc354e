// Measures relevance and Ask on judged collections in the BEIR layout, with the real engine and default settings.
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { EngineApi } from '../src-main/contract/engine-api.ts';
import { MODES, type SearchRequest } from '../src-main/contract/request.ts';
import { openEngine } from '../src-main/engine.ts';
import { ASK_HEADER, measureAsk } from './ask/measure.ts';
import { type AskSet, collectionSets, writtenSets } from './ask/sets.ts';
import { ndcgAt10, readQueries, recallAt100, writeNotes } from './collection.ts';
import { CACHE, mean, printTable, say } from './support.ts';

const USAGE = `Usage: npm run eval -- [options] <collection folder>...
  --model <id>        the model for meaning
  --rerank            also measure the careful search, which is slow
  --only search|ask   leave the other out
  --set <name>        only this set of questions for Ask; may be repeated
  --every <n>         take every nth query
  --vaults <folder>   where the shared vaults are unpacked, to ask about them too`;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string' },
    rerank: { type: 'boolean' },
    only: { type: 'string' },
    set: { type: 'string', multiple: true },
    every: { type: 'string', default: '1' },
    vaults: { type: 'string' },
  },
});
const every = Number(values.every);
const isValid = Number.isInteger(every) && every > 0 && [undefined, 'search', 'ask'].includes(values.only);
if (!isValid || (positionals.length === 0 && values.only !== 'ask')) {
  say(USAGE);
  process.exit(2);
}

const sample = <T>(all: T[]): T[] => all.filter((_, i) => i % every === 0);
const SEARCHES: [name: string, options: SearchRequest][] = MODES.map((mode) => [mode, { mode }]);
if (values.rerank) SEARCHES.push(['rerank', { rerank: true }]);

/** Works on an index of the notes in the folder's `notes`. */
async function withIndex<T>(folder: string, work: (engine: EngineApi) => Promise<T>): Promise<T> {
  const engine = openEngine({ dataDir: join(folder, encodeURIComponent(values.model ?? 'default')) });
  try {
    say(`${basename(folder)}: indexing, then asking`);
    if (values.model) await engine.useModel(values.model);
    await engine.addFolders([join(folder, 'notes')]);
    for (const notice of (await engine.index({ embed: true })).notices) say(notice);
    return await work(engine);
  } finally {
    await engine.close();
  }
}

async function evaluateSearch(collection: string): Promise<string[]> {
  const folder = join(CACHE, 'eval', basename(collection));
  writeNotes(collection, join(folder, 'notes'));
  const queries = sample(readQueries(collection));
  const rankings = SEARCHES.map((): (string[] | null)[] => []);
  await withIndex(folder, async (engine) => {
    for (const { text } of queries) {
      for (const [i, [, options]] of SEARCHES.entries()) {
        const { hits, degraded } = await engine.search({ query: text, ...options, limit: 100, refs: true });
        rankings[i].push(degraded ? null : hits.map((hit) => basename(hit.path)));
      }
    }
  });
  const figures = [ndcgAt10, recallAt100].flatMap((measure) =>
    rankings.map((all) =>
      all.includes(null)
        ? 'not run'
        : mean(all.map((names, i) => measure(names!, queries[i].grades))).toFixed(3),
    ),
  );
  return [basename(collection), String(queries.length), ...figures];
}

async function evaluateAsk({ name, prepare }: AskSet): Promise<string[]> {
  const folder = join(CACHE, 'ask', name);
  const questions = sample(prepare(join(folder, 'notes')));
  return [name, ...(await withIndex(folder, (engine) => measureAsk(engine, questions)))];
}

const collections = positionals.map((path) => resolve(path));
if (values.only !== 'ask') {
  const columns = ['nDCG@10', 'Recall@100'].flatMap((measure) =>
    SEARCHES.map(([name]) => `${measure} ${name}`),
  );
  const rows = [['Collection', 'Queries', ...columns]];
  for (const collection of collections) rows.push(await evaluateSearch(collection));
  printTable(rows);
}
if (values.only !== 'search') {
  const sets = [...collectionSets(collections), ...writtenSets(values.vaults)];
  const rows = [ASK_HEADER];
  for (const set of sets) if (values.set?.includes(set.name) ?? true) rows.push(await evaluateAsk(set));
  printTable(rows);
}
