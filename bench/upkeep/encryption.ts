import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { emptyFolder } from '../files.ts';
import { describeIndex, LIBRARY } from '../library.ts';
import { dowser, run } from '../processes.ts';
import { makeQueries } from '../queries.ts';
import { duration, median, type Outcome, printSection } from '../report.ts';
import { CACHE, printTable } from '../support.ts';

const ROUNDS = 5;
const MOST_SLOWER = 1.1;

export async function benchEncryption(): Promise<Outcome[]> {
  const base = emptyFolder(join(CACHE, 'upkeep'));
  const sides = ['', 'a passphrase'].map((DOWSER_KEY, i) => ({
    DOWSER_KEY,
    DOWSER_DATA_DIR: join(base, String(i)),
  }));
  for (const env of sides) {
    cpSync(LIBRARY.data, env.DOWSER_DATA_DIR, { recursive: true });
    await run(dowser('index', '--no-embed'), env);
  }
  const queries = makeQueries(LIBRARY.data).heldOut.map(({ text }) => JSON.stringify({ query: text }));
  const jobs: Record<string, (env: Record<string, string>) => ReturnType<typeof run>> = {
    'indexing by words': (env) =>
      run(dowser('add', '--no-embed', LIBRARY.notes), {
        ...env,
        DOWSER_DATA_DIR: emptyFolder(join(base, 'new')),
      }),
    [`${queries.length} hybrid searches`]: (env) => run(dowser('search', '--batch'), env, queries.join('\n')),
    'one keyword search': (env) => run(dowser('search', '--mode', 'fts', 'daily notes'), env),
  };
  const rows = [['Work', 'Plain', 'Encrypted']];
  const outcomes: Outcome[] = [];
  for (const [work, job] of Object.entries(jobs)) {
    const times = sides.map((): number[] => []);
    for (let round = 0; round < ROUNDS; round++)
      for (const [i, env] of sides.entries()) times[i].push((await job(env)).ms);
    const [plain, encrypted] = times.map(median);
    rows.push([work, duration(plain), duration(encrypted)]);
    outcomes.push({
      work: `Encryption: ${work}`,
      dowser: `${Math.round(100 * (encrypted / plain - 1))}% slower`,
      target: '10%',
      met: encrypted <= MOST_SLOWER * plain,
    });
  }
  printSection(
    'Encryption',
    `${await describeIndex(LIBRARY.data)}. Each figure is a whole process, the median of ${ROUNDS} runs in turn. ` +
      'The key is derived from DOWSER_KEY, once for each process.',
  );
  printTable(rows);
  return outcomes;
}
