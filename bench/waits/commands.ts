// What a person at a terminal waits for, with and without a running engine, and what sharing one saves.
import { dowser, run } from '../processes.ts';
import { makeQueries } from '../queries.ts';
import { count, duration, median, megabytes, type Outcome, printSection, times } from '../report.ts';
import { type Door, DOORS } from '../width/doors.ts';
import { sizedLibrary } from '../width/sized-library.ts';

const SIZE = 100_000;
const SEARCHES = 21;
const MOST_TIMES_KEYWORD = { alone: 3, asClient: 1.2 };
const MOST_SERVER_BYTES = 80e6;

/** The median for each list of flags. They take turns, so that a slow spell of the machine falls on all. */
async function searchTimes(dataDir: string, queries: string[], ...flagLists: string[][]): Promise<number[]> {
  const ms = flagLists.map((): number[] => []);
  for (const query of queries) {
    for (const [i, flags] of flagLists.entries())
      ms[i].push((await run(dowser('search', ...flags, '--', query), { DOWSER_DATA_DIR: dataDir })).ms);
  }
  return ms.map(median);
}

async function useFor(door: Door, queries: string[]): Promise<void> {
  for (const query of queries) await door.call({ method: 'search', request: { query } });
}

export async function benchCommands(): Promise<Outcome[]> {
  const { dataDir } = await sizedLibrary(SIZE);
  const { tuning, heldOut } = makeQueries(dataDir);
  const [warmUp, queries] = [tuning, heldOut].map((set) => set.slice(0, SEARCHES).map(({ text }) => text));
  await searchTimes(dataDir, warmUp.slice(0, 2), []);
  const [keyword, alone] = await searchTimes(dataDir, queries, ['--mode=fts'], []);

  const app = await DOORS.window.open(dataDir);
  await useFor(app, warmUp);
  const servers = [await DOORS.mcp.open(dataDir), await DOORS.mcp.open(dataDir)];
  for (const server of servers) await useFor(server, warmUp);
  const [asClient] = await searchTimes(dataDir, queries, []);
  const serverBytes = Math.max(...servers.map((server) => server.peakMemory!().resident));
  for (const door of [...servers, app]) await door.close!();

  printSection(
    'Waits at the command line',
    `${count(SIZE)} passages. Each figure is the median of ${SEARCHES} queries, a process each. The keyword ` +
      'search runs with nothing else running. Memory is the resident peak of the larger of two MCP servers beside the app.',
  );
  const outcome = (work: string, ms: number, most: number): Outcome => ({
    work,
    dowser: duration(ms),
    beside: `a keyword search: ${duration(keyword)}`,
    ratio: `${times(ms / keyword)} as long`,
    target: `at most ${most}x`,
    met: ms / keyword <= most,
  });
  return [
    outcome('`dowser search` while the app runs', asClient, MOST_TIMES_KEYWORD.asClient),
    outcome('`dowser search` with nothing running', alone, MOST_TIMES_KEYWORD.alone),
    {
      work: 'Memory of an MCP server beside the app',
      dowser: megabytes(serverBytes),
      target: `under ${megabytes(MOST_SERVER_BYTES)}`,
      met: serverBytes < MOST_SERVER_BYTES,
    },
  ];
}
