import { wordsOf } from '../../src-main/text/analyser.ts';
import { isStopWord } from '../../src-main/text/language.ts';
import { describeIndex, LIBRARY, withEngine } from '../library.ts';
import type { Options } from '../options.ts';
import { inOwnProcess } from '../processes.ts';
import { type BenchQuery, makeQueries } from '../queries.ts';
import { duration, median, type Outcome, printSection, versus } from '../report.ts';
import { mean, percentile, printTable, say } from '../support.ts';
import type { VectorQuery } from './contender.ts';
import { type Entrant, ENTRANTS, measureRecall, runTrial, type Trial, type TrialResult } from './trial.ts';

/** `recall` is null for an engine that is exhaustive anyway. */
export type Standing = Entrant & TrialResult & { recall: number | null };
type Query = BenchQuery & VectorQuery;

const LEAST_RECALL = 0.98;
/** A process answers so many queries to warm up, and is then timed on as many. */
const TURN = 15;
/** Orama keeps everything on the heap. */
const LARGE_HEAP = ['--max-old-space-size=12000'];
const TRIAL = import.meta.resolve('./trial.ts');

export function embeddedQueries(
  dataDir: string,
  tuning: boolean,
): Promise<Record<'warmUp' | 'timed', Query[]>> {
  const halves = makeQueries(dataDir);
  return withEngine(dataDir, async (engine) => {
    const embedded: Query[][] = [[], []];
    for (const [i, half] of [halves.tuning, halves.heldOut].entries()) {
      for (const query of half) embedded[i].push({ ...query, vector: await engine.embed(query.text) });
    }
    const [warmUp, timed] = tuning ? embedded.reverse() : embedded;
    return { warmUp, timed };
  });
}

const termsOf = ({ text }: VectorQuery): string[] =>
  wordsOf(text).flatMap(({ folded, term }) => (isStopWord(folded) ? [] : term));

/** Times each query once, with no rest, in a process whose warm-up had none of its words. */
export async function timeEntrant(
  { name, family, most }: Entrant,
  { dataDir, warmUp, timed }: Omit<Trial, 'name'>,
): Promise<TrialResult> {
  const turns: TrialResult[] = [];
  for (let first = 0; first < (most ? 1 : timed.length); first += TURN) {
    const queries = timed.slice(first, first + (most ?? TURN));
    const terms = new Set(queries.flatMap(termsOf));
    const others = warmUp.filter((query) => !termsOf(query).some((term) => terms.has(term)));
    const trial = { name, dataDir, warmUp: others.slice(0, TURN), timed: queries };
    turns.push((await inOwnProcess(TRIAL, runTrial, trial, family === 'orama' ? LARGE_HEAP : [])).result);
  }
  return {
    openMs: turns[0].openMs,
    ms: turns.flatMap(({ ms }) => ms),
    found: turns.flatMap(({ found }) => found),
  };
}

/** Runs Dowser and the peers on an embedded index, and prints their times. Dowser comes first. */
export async function compareSearches(dataDir: string, { tuning, wants }: Options): Promise<Standing[]> {
  const { warmUp, timed } = await embeddedQueries(dataDir, tuning);
  const standings: Standing[] = [];
  for (const entrant of ENTRANTS.filter(({ family }) => family === 'dowser' || wants(family))) {
    say(`Searching with ${entrant.name}`);
    const result = await timeEntrant(entrant, { dataDir, warmUp, timed });
    const answers = { name: entrant.name, dataDir, timed, found: result.found };
    const recall = entrant.most ? null : (await inOwnProcess(TRIAL, measureRecall, answers)).result;
    standings.push({ ...entrant, ...result, recall });
  }
  const kinds = [...new Set(timed.map(({ kind }) => kind))].sort();
  printTable([
    ['Engine', 'Queries', 'p50', 'p95', 'Recall@10', 'Mean hits'],
    ...standings.map(({ name, ms, recall, found }) => [
      name,
      String(ms.length),
      duration(median(ms)),
      duration(percentile(ms, 0.95)),
      recall?.toFixed(3) ?? '1 (exhaustive)',
      mean(found.map((ids) => ids.length)).toFixed(1),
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
      'same passages and vectors, and a process of its own. Dowser answers through `dowser search --batch`, with notes and highlighted snippets; the ' +
      'peers return passages with their text. The queries are seeded samples from the notes, and model-written ' +
      `questions. Each query of the ${options.tuning ? 'tuning' : 'held-out'} half is timed once, with no rest, in a process ` +
      `that has answered ${TURN} queries of the other half, which have none of its words. Recall is the overlap with the ` +
      "same engine's exhaustive top 10. LanceDB has its full-text and HNSW (SQ) indexes, and the ratio is to its " +
      `fastest set-up with a recall of ${LEAST_RECALL}, or else to the one with the best recall.`,
  );
  const [dowser, ...peers] = await compareSearches(LIBRARY.data, options);
  const lance = peers.filter(({ family }) => family === 'lancedb');
  const enough = Math.min(LEAST_RECALL, Math.max(...lance.map(({ recall }) => recall!)));
  const beside = (target: number, others: Standing[]): Outcome[] =>
    [50, 95].flatMap((p) =>
      versus(
        `Hybrid top 20, p${p}`,
        percentile(dowser.ms, p / 100),
        others.map(({ name, ms }) => [name, percentile(ms, p / 100)]),
        target,
      ),
    );
  const recall = dowser.recall!;
  return [
    ...beside(
      20,
      peers.filter(({ family }) => family !== 'lancedb'),
    ),
    ...beside(
      2,
      lance.filter(({ recall }) => recall! >= enough),
    ),
    {
      work: 'Top 10 shared with an exhaustive search',
      dowser: recall.toFixed(3),
      target: `at least ${LEAST_RECALL}`,
      met: recall >= LEAST_RECALL,
    },
  ];
}
