// Whether indexing stays small however many files there are, and whether a huge file delays the others.
import { cpSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { countNotes, countNotesBelow } from '../../src-main/store/summary.ts';
import { cachedFolder, emptyFolder, unpack, vaultNames } from '../files.ts';
import { withIndex } from '../library.ts';
import type { Options } from '../options.ts';
import { dowser, run } from '../processes.ts';
import { seededRandom } from '../random.ts';
import { count, duration, megabytes, type Outcome, printSection, times } from '../report.ts';
import { CACHE, printTable, say } from '../support.ts';

const MOST_BYTES = 400e6;
/** What is taken for "does not grow" and "does not hold up", leaving room for noise and a shared core. */
const MOST_GROWTH = 1.2;
const MOST_DELAY = 2;
const POLL_MS = 50;
const FOLDER = join(CACHE, 'memory');

function writeHugeFiles(folder: string): void {
  const random = seededRandom(1);
  const number = (below: number): number => Math.floor(random() * below);
  const repeat = (bytes: number, piece: (i: number) => string): string => {
    let text = '';
    for (let i = 0; text.length < bytes; i++) text += piece(i);
    return text;
  };
  const logLine = (i: number): string =>
    `${new Date(1.7e12 + i * 900).toISOString()} INFO worker ${number(16)} served /items/${number(1e5)} in ${number(900)} ms\n`;
  writeFileSync(join(folder, 'server.log'), repeat(50e6, logLine));
  writeFileSync(
    join(folder, 'one line.md'),
    repeat(1e6, () => `${number(1e9).toString(36)} `),
  );
}

/** `watchedMs` is how long the notes in the watched folder took to be all in the index. */
async function index(name: string, folders: string[], watched?: string) {
  say(`Indexing: ${name}`);
  const dataDir = emptyFolder(join(FOLDER, 'data'));
  const started = performance.now();
  const samples: { ms: number; notes: number }[] = [];
  let isRunning = true;
  const running = run(dowser('add', '--no-embed', ...folders), { DOWSER_DATA_DIR: dataDir }).finally(
    () => (isRunning = false),
  );
  while (watched && isRunning) {
    await Promise.race([running, delay(POLL_MS)]);
    const notes = withIndex(dataDir, (db) => countNotesBelow(db, watched));
    samples.push({ ms: performance.now() - started, notes });
  }
  const { ms, peak } = await running;
  const watchedMs = samples.find(({ notes }) => notes === samples.at(-1)!.notes)?.ms ?? ms;
  return { name, files: withIndex(dataDir, countNotes), ms, watchedMs, memory: peak.resident };
}

export async function benchMemory(options: Options): Promise<Outcome[]> {
  const names = vaultNames(options);
  const vaults = names.map((vault) => unpack(options, vault));
  const copies = join(FOLDER, 'copies');
  await cachedFolder(copies, names.join(), () =>
    vaults.forEach((vault, i) => cpSync(vault, join(copies, names[i]), { recursive: true })),
  );
  const huge = join(FOLDER, 'huge');
  await cachedFolder(huge, '', () => writeHugeFiles(huge));
  printSection(
    'Memory while indexing',
    '`dowser add --no-embed`, with the resident peak of the whole process. The huge files are a 50 MB log and ' +
      'a 1 MB line, in a folder that is added first.',
  );
  const all = await index('All vaults', vaults);
  const twice = await index('All vaults, twice over', [...vaults, copies]);
  const alone = await index(names[0], [vaults[0]], realpathSync(vaults[0]));
  const behind = await index(`${names[0]} and the huge files`, [huge, vaults[0]], realpathSync(vaults[0]));
  printTable([
    ['Indexed', 'Files', 'Ordinary notes searchable', 'Finished', 'Peak memory'],
    ...[all, twice, alone, behind].map(({ name, files, watchedMs, ms, memory }) => [
      name,
      count(files),
      duration(watchedMs),
      duration(ms),
      megabytes(memory),
    ]),
  ]);
  const growth = twice.memory / all.memory;
  const delayed = behind.watchedMs / alone.watchedMs;
  return [
    {
      work: `Peak memory, indexing ${count(all.files)} files`,
      dowser: megabytes(all.memory),
      target: `under ${megabytes(MOST_BYTES)}`,
      met: all.memory < MOST_BYTES,
    },
    {
      work: 'Peak memory with twice the files',
      dowser: `${times(growth)} as much`,
      target: `at most ${MOST_GROWTH}x`,
      met: growth <= MOST_GROWTH,
    },
    {
      work: 'Notes searchable beside a 50 MB log and a 1 MB line',
      dowser: `${times(delayed)} as long`,
      target: `at most ${MOST_DELAY}x`,
      met: delayed <= MOST_DELAY,
    },
  ];
}
