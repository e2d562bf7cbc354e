import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesIn, emptyFolder, filesIn } from '../files.ts';
import type { Options } from '../options.ts';
import type { Finished } from '../processes.ts';
import { candidatesIn } from '../queries.ts';
import { count, duration, median, megabytes, type Outcome, printSection, times, versus } from '../report.ts';
import { CACHE, printTable, say } from '../support.ts';
import { COPIES, markdownNotes, mixedDocuments } from './folders.ts';
import { type Tool, type ToolKey, TOOLS } from './tools.ts';

/** The tools take turns, each from nothing, so that a slow minute of the machine favours none. */
const ROUNDS = 3;
const RESCANS = 3;
const QUERIES_PER_KIND = 3;
/** How much longer than another build of Dowser this one may take. */
const MOST_SLOWDOWN = { indexMs: 1.15, rescanMs: 1.2, searchMs: 1.2 };

const FIGURES = {
  indexMs: ['Index from nothing', duration],
  memory: ['Peak memory', megabytes],
  bytes: ['Size on disk', megabytes],
  rescanMs: ['Rescan', duration],
  searchMs: ['One search', duration],
} as const;
type Figure = keyof typeof FIGURES;
type Figures = Record<Figure, number>;
type Result = Figures & { key: ToolKey; tool: Tool };

const stateOf = (key: ToolKey): string => join(CACHE, 'indexing', key);

async function medianMs(runs: (() => Promise<Finished>)[]): Promise<number> {
  const durations: number[] = [];
  for (const each of runs) durations.push((await each()).ms);
  return median(durations);
}

async function measure(key: ToolKey, tool: Tool, folder: string, queries: () => string[]): Promise<Figures> {
  say(`Indexing with ${tool.name}`);
  emptyFolder(stateOf(key));
  // So that no tool pays for reading the files from disk.
  for (const name of filesIn(folder)) readFileSync(join(folder, name));
  const { ms: indexMs, peak } = await tool.index(folder);
  const bytes = bytesIn(stateOf(key));
  const rescanMs = await medianMs(Array.from({ length: RESCANS }, () => tool.rescan));
  const searchMs = await medianMs(queries().map((query) => () => tool.search(query, 20)));
  return { indexMs, memory: peak.resident, bytes, rescanMs, searchMs };
}

/** Prints the figures of Dowser and of those peers that can run. Dowser's come first. */
async function compare(options: Options, peers: ToolKey[], folder: string): Promise<Result[]> {
  const runs: { key: ToolKey; tool: Tool; rounds: Figures[] }[] = [];
  for (const key of ['dowser' as const, ...peers]) {
    const tool = await TOOLS[key](stateOf(key), options);
    if (tool) runs.push({ key, tool, rounds: [] });
  }
  let picked: string[] | undefined;
  const queries = (): string[] => (picked ??= pickQueries(stateOf('dowser')));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { key, tool, rounds } of runs) rounds.push(await measure(key, tool, folder, queries));
  }
  const figures = Object.keys(FIGURES) as Figure[];
  const results = runs.map(({ key, tool, rounds }) => {
    const medians = figures.map((figure) => [figure, median(rounds.map((round) => round[figure]))]);
    return { key, tool, ...(Object.fromEntries(medians) as Figures) };
  });
  printTable([
    ['Tool', ...figures.map((figure) => FIGURES[figure][0])],
    ...results.map((each) => [each.tool.name, ...figures.map((figure) => FIGURES[figure][1](each[figure]))]),
  ]);
  return results;
}

function beside([dowser, ...peers]: Result[], key: ToolKey, work: string, figure: Figure, target: number) {
  const peer = peers
    .filter((each) => each.key === key)
    .map((each) => [each.tool.name, each[figure]] as const);
  return versus(work, dowser[figure], peer, target, FIGURES[figure][1]);
}

function besideOtherBuild([dowser, ...peers]: Result[]): Outcome[] {
  const other = peers.find(({ key }) => key === 'other');
  if (!other) return [];
  return (Object.entries(MOST_SLOWDOWN) as [Figure, number][]).map(([figure, most]) => ({
    work: FIGURES[figure][0],
    dowser: duration(dowser[figure]),
    beside: `${other.tool.name}: ${duration(other[figure])}`,
    ratio: `${times(dowser[figure] / other[figure])} as long`,
    target: `at most ${most}x`,
    met: dowser[figure] / other[figure] <= most,
  }));
}

export async function benchIndexing(options: Options): Promise<Outcome[]> {
  const notes = await markdownNotes(options);
  printSection(
    'Keyword indexing',
    `The same ${count(filesIn(notes).length)} Markdown notes (${megabytes(bytesIn(notes))}), each tool as a whole ` +
      `process. Memory is the resident peak of the process tree. A rescan is the median of ${RESCANS}, and a ` +
      `search (top 20 with snippets) the median of ${3 * QUERIES_PER_KIND} rare words, common words and titles. ` +
      `Every figure is then the median of ${ROUNDS} rounds.`,
  );
  const results = await compare(options, ['other', 'qmd', 'recoll'], notes);
  return [
    ...beside(results, 'recoll', 'Keyword indexing of Markdown', 'indexMs', 4),
    ...beside(results, 'qmd', 'Keyword indexing of Markdown', 'indexMs', 4),
    ...beside(results, 'recoll', 'Its peak memory', 'memory', 2),
    ...beside(results, 'qmd', 'Rescan with nothing changed', 'rescanMs', 5),
    ...beside(results, 'recoll', 'Rescan with nothing changed', 'rescanMs', 2),
    ...beside(results, 'qmd', 'One keyword search as a process', 'searchMs', 2),
    ...beside(results, 'qmd', 'Index size, keywords only', 'bytes', 2),
    ...besideOtherBuild(results),
  ];
}

export async function benchDocuments(options: Options): Promise<Outcome[]> {
  const { folder, phrases } = await mixedDocuments(options);
  printSection(
    'Keyword indexing of PDF, Office and mail',
    `${phrases.size} real files, ${COPIES} copies of each (${megabytes(bytesIn(folder))}), timed as the Markdown is.`,
  );
  const results = await compare(options, ['recoll'], folder);
  // A tool that skips a file saves its time.
  for (const { tool } of results) {
    const missed: string[] = [];
    for (const [name, phrase] of phrases) {
      if (!(await tool.search(`"${phrase}"`, 5 * COPIES)).stdout.includes(name)) missed.push(name);
    }
    console.log(
      `${tool.name} finds the phrase of every file${missed.length > 0 ? ` but ${missed.join(', ')}` : ''}.\n`,
    );
  }
  return beside(results, 'recoll', 'Keyword indexing of PDF, Office and mail', 'indexMs', 2);
}

function pickQueries(dataDir: string): string[] {
  const candidates = candidatesIn(dataDir);
  return (['rare word', 'common word', 'title'] as const).flatMap((kind) =>
    candidates[kind].slice(0, QUERIES_PER_KIND),
  );
}
