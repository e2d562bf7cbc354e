import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesIn, cachedFolder, copyFile, emptyFolder, filesIn, unpack, vaultNames } from '../files.ts';
import type { Options } from '../options.ts';
import type { Finished } from '../processes.ts';
import { candidatesIn } from '../queries.ts';
import { count, duration, median, megabytes, type Outcome, printSection, versus } from '../report.ts';
import { CACHE, printTable, say } from '../support.ts';
import { dowserTool, qmdTool, recollTool, type Tool } from './tools.ts';

/** The tools take turns, each from nothing, so that a slow minute of the machine favours none. */
const ROUNDS = 3;
const RESCANS = 3;
const QUERIES_PER_KIND = 3;
/** Hidden files, on which the tools disagree, and tldr's translations, which would be most of the files. */
const LEFT_OUT = /(^|[\\/])(\.|pages\.)/;

type Figures = Record<'indexMs' | 'memory' | 'bytes' | 'rescanMs' | 'searchMs', number> & { name: string };

/** The Markdown notes alone, which all of the tools read with no further program. */
function markdownNotes(options: Options): Promise<string> {
  const vaults = vaultNames(options);
  const folder = join(CACHE, 'indexing', 'notes');
  return cachedFolder(folder, vaults.join(), () => {
    for (const vault of vaults) {
      const source = unpack(options, vault);
      for (const name of filesIn(source).filter((each) => each.endsWith('.md') && !LEFT_OUT.test(each))) {
        copyFile(join(source, name), join(folder, 'markdown', vault, name));
      }
    }
  }).then(() => join(folder, 'markdown'));
}

async function medianMs(runs: (() => Promise<Finished>)[]): Promise<number> {
  const times: number[] = [];
  for (const each of runs) times.push((await each()).ms);
  return median(times);
}

/** Empty for a tool that was left out. */
function mediansOf(rounds: Figures[]): Figures[] {
  if (rounds.length === 0) return [];
  const of = (figure: Exclude<keyof Figures, 'name'>): number => median(rounds.map((round) => round[figure]));
  return [
    {
      name: rounds[0].name,
      indexMs: of('indexMs'),
      memory: of('memory'),
      bytes: of('bytes'),
      rescanMs: of('rescanMs'),
      searchMs: of('searchMs'),
    },
  ];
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
  const stateOf = (name: string): string => join(CACHE, 'indexing', name);
  let queries: string[] | undefined;
  async function measure(
    key: string,
    open: (state: string) => Tool | null | Promise<Tool>,
  ): Promise<Figures[]> {
    const tool = key === 'dowser' || options.wants(key) ? await open(emptyFolder(stateOf(key))) : null;
    if (!tool) return [];
    say(`Indexing with ${tool.name}`);
    // So that no tool pays for reading the notes from disk.
    for (const name of filesIn(notes)) readFileSync(join(notes, name));
    const { ms: indexMs, peak } = await tool.index(notes);
    const bytes = bytesIn(stateOf(key));
    const rescanMs = await medianMs(Array.from({ length: RESCANS }, () => tool.rescan));
    queries ??= pickQueries(stateOf('dowser'));
    const searchMs = await medianMs(queries.map((query) => () => tool.search(query)));
    return [{ name: tool.name, indexMs, memory: peak.resident, bytes, rescanMs, searchMs }];
  }
  const rounds: Figures[][] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    rounds[0].push(...(await measure('dowser', dowserTool)));
    rounds[1].push(...(await measure('qmd', qmdTool)));
    rounds[2].push(...(await measure('recoll', recollTool)));
  }
  const [[dowser], qmd, recoll] = rounds.map(mediansOf);
  printTable([
    ['Tool', 'Index from nothing', 'Peak memory', 'Size on disk', 'Rescan', 'One search'],
    ...[dowser, ...qmd, ...recoll].map(({ name, indexMs, memory, bytes, rescanMs, searchMs }) => [
      name,
      duration(indexMs),
      megabytes(memory),
      megabytes(bytes),
      duration(rescanMs),
      duration(searchMs),
    ]),
  ]);
  const row = (
    work: string,
    figure: Exclude<keyof Figures, 'name'>,
    peers: Figures[],
    target: number,
    format = duration,
  ) =>
    versus(
      work,
      dowser[figure],
      peers.map((peer) => [peer.name, peer[figure]]),
      target,
      format,
    );
  const faster = [...qmd, ...recoll].sort((a, b) => a.indexMs - b.indexMs).slice(0, 1);
  return [
    ...row('Keyword indexing from nothing', 'indexMs', faster, 4),
    ...row('Its peak memory, beside the faster peer', 'memory', faster, 2, megabytes),
    ...row('Rescan with nothing changed', 'rescanMs', qmd, 5),
    ...row('Rescan with nothing changed', 'rescanMs', recoll, 2),
    ...row('One keyword search as a process', 'searchMs', qmd, 2),
    ...row('Index size, keywords only', 'bytes', qmd, 2, megabytes),
  ];
}

function pickQueries(dataDir: string): string[] {
  const candidates = candidatesIn(dataDir);
  return (['rare word', 'common word', 'title'] as const).flatMap((kind) =>
    candidates[kind].slice(0, QUERIES_PER_KIND),
  );
}
