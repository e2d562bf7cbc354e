import { describeIndex, LIBRARY, withEngine } from '../library.ts';
import type { Options } from '../options.ts';
import { inOwnProcess } from '../processes.ts';
import { type BenchQuery, makeQueries } from '../queries.ts';
import { duration, median, type Outcome, printSection, versus } from '../report.ts';
import { percentile, printTable, say } from '../support.ts';
import type { VectorQuery } from './contender.ts';
import { type Entrant, ENTRANTS, PAUSE_MS, runTrial, type TrialResult } from './trial.ts';

export type Standing = Entrant & TrialResult;

const LEAST_RECALL = 0.98;
/** Orama keeps everything on the heap. */
const LARGE_HEAP = ['--max-old-space-size=12000'];

/** Runs Dowser and the peers on an embedded index, and prints their times. Dowser comes first. */
export async function compareSearches(dataDir: string, { tuning, wants }: Options): Promise<Standing[]> {
  const halves = makeQueries(dataDir);
  const [warmUp, timed] = await withEngine(dataDir, async (engine) => {
    const embedded: (BenchQuery & VectorQuery)[][] = [[], []];
    for (const [i, half] of [halves.tuning, halves.heldOut].entries()) {
      for (const query of half) embedded[i].push({ ...query, vector: await engine.embed(query.text) });
    }
    return tuning ? embedded.reverse() : embedded;
  });
  const standings: Standing[] = [];
  for (const entrant of ENTRANTS.filter(({ family }) => family === 'dowser' || wants(family))) {
    say(`Searching with ${entrant.name}`);
    const trial = { name: entrant.name, dataDir, warmUp, timed };
    const nodeOptions = entrant.family === 'orama' ? LARGE_HEAP : [];
    const { result } = await inOwnProcess(import.meta.resolve('./trial.ts'), runTrial, trial, nodeOptions);
    standings.push({ ...entrant, ...result });
  }
  const kinds = [...new Set(timed.map(({ kind }) => kind))].sort();
  printTable([
    ['Engine', 'Queries', 'p50', 'p95', 'Recall@10', 'Mean hits'],
    ...standings.map(({ name, ms, recall, meanHits }) => [
      name,
      String(ms.length),
      duration(median(ms)),
      duration(percentile(ms, 0.95)),
      recall?.toFixed(3) ?? '1 (exhaustive)',
      meanHits.toFixed(1),
    ]),
  ]);
  printTable([
    ['p50 by kind of query', ...kinds],
    ...standings.map(({ name, ms }) => [
      name,
      ...kinds
        .map((kind) => ms.filter((_, i) => timed[i].kind === kind))
        .map((some) => (some.length > 0 ? duration(median(some)) : '')),
    ]),
  ]);
  return standings;
}

export async function benchRetrieval(options: Options): Promise<Outcome[]> {
  printSection(
    'Retrieval',
    `Hybrid top 20 with the query vector given, over ${await describeIndex(LIBRARY.data)}. Every engine has the ` +
      'same passages and vectors, and a process of its own. Dowser returns notes with highlighted snippets; the ' +
      'peers return passages with their text. The queries are seeded samples from the notes, and model-written ' +
      `questions. Each query of the ${options.tuning ? 'tuning' : 'held-out'} half is timed once, after a warm-up ` +
      `on the other half and a pause of ${duration(PAUSE_MS)}; words that the halves share may be warm in any engine. Recall is the overlap with the ` +
      "same engine's exhaustive top 10. LanceDB has its full-text and HNSW (SQ) indexes, and the ratio is to its " +
      'fastest set-up, whatever the recall.',
  );
  const [dowser, ...peers] = await compareSearches(LIBRARY.data, options);
  const beside = (target: number, ...families: Entrant['family'][]): Outcome[] =>
    [50, 95].flatMap((p) =>
      versus(
        `Hybrid top 20, p${p}`,
        percentile(dowser.ms, p / 100),
        peers
          .filter(({ family }) => families.includes(family))
          .map(({ name, ms }) => [name, percentile(ms, p / 100)]),
        target,
      ),
    );
  const recall = dowser.recall!;
  return [
    ...beside(20, 'textbook', 'orama'),
    ...beside(2, 'lancedb'),
    {
      work: 'Top 10 shared with an exhaustive search',
      dowser: recall.toFixed(3),
      target: `at least ${LEAST_RECALL}`,
      met: recall >= LEAST_RECALL,
    },
  ];
}
