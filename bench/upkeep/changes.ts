// How soon a new note can be found while Dowser is watching.
import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { EngineApi } from '../../src-main/contract/engine-api.ts';
import { emptyFolder } from '../files.ts';
import { withEngine } from '../library.ts';
import { dowser, run, timed } from '../processes.ts';
import { seededRandom } from '../random.ts';
import { count, duration, median, megabytes, type Outcome, printSection } from '../report.ts';
import { CACHE, printTable } from '../support.ts';

const FILES = 20_000;
const FILES_PER_FOLDER = 20;
const TRIES = 9;
const LOG_BYTES = 50e6;
const REST_MS = 1500;

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function isFound(engine: EngineApi, word: string): Promise<boolean> {
  return (await engine.search({ query: `"${word}"`, mode: 'fts' })).hits.length > 0;
}

function untilFound(engine: EngineApi, path: string): Promise<number> {
  const word = `walrus${Date.now()}x`;
  return timed(async () => {
    write(path, word);
    while (!(await isFound(engine, word))) await delay(10);
  });
}

function writeLog(path: string): void {
  const random = seededRandom(1);
  const number = (below: number): number => Math.floor(random() * below);
  const line = (): string =>
    `2024-03-${10 + number(19)} ${10 + number(13)}:${10 + number(49)} INFO worker ${number(40)} served /orders/${number(1e5)} in ${number(900)} ms\n`;
  for (let bytes = 0; bytes < LOG_BYTES;) {
    const lines = Array.from({ length: 1000 }, line).join('');
    appendFileSync(path, lines);
    bytes += lines.length;
  }
  appendFileSync(path, 'heron');
}

export async function benchChanges(): Promise<Outcome[]> {
  const base = emptyFolder(join(CACHE, 'upkeep'));
  const [notes, log] = [join(base, 'notes'), join(emptyFolder(join(base, 'logs')), 'server.log')];
  for (let i = 0; i < FILES; i++)
    write(join(notes, String(Math.floor(i / FILES_PER_FOLDER)), `${i}.md`), `Note ${i}.`);
  writeLog(log);
  const alone = await run(dowser('add', '--no-embed', dirname(log)), {
    DOWSER_DATA_DIR: join(base, 'log-data'),
  });
  const waits = { 'in a new folder': [] as number[], 'beside the log': [] as number[] };
  // With no model, so that embedding the files takes no core.
  await withEngine(
    join(base, 'data'),
    async (engine) => {
      await engine.addFolders([notes]);
      await engine.index({ embed: false });
      engine.keepCurrent({ download: false });
      for (let i = 0; i < TRIES; i++) {
        await delay(REST_MS);
        waits['in a new folder'].push(await untilFound(engine, join(notes, `new ${i}`, 'a.md')));
      }
      await delay(REST_MS);
      renameSync(log, join(notes, 'server.log'));
      while (!(await isFound(engine, 'heron')))
        waits['beside the log'].push(await untilFound(engine, join(notes, 'a.md')));
    },
    { modelDir: join(base, 'no-models') },
  );
  printSection(
    'Changes',
    `From writing a note to finding it, among ${count(FILES)} watched files: in a new folder, and again and again ` +
      `while a ${megabytes(LOG_BYTES)} log is indexed. \`dowser add\` of that log alone takes ${duration(alone.ms)}.`,
  );
  printTable([
    ['A note', 'Median', 'Longest'],
    ...Object.entries(waits).map(([where, all]) => [
      where,
      duration(median(all)),
      duration(Math.max(...all)),
    ]),
  ]);
  const below = (work: string, figure: number, target: number, format = duration): Outcome => ({
    work,
    dowser: format(figure),
    target: format(target),
    met: figure < target,
  });
  return [
    below('A note in a new folder', median(waits['in a new folder']), 500),
    below('The longest wait beside a large log', Math.max(...waits['beside the log']), 4000),
    below('Memory for a large log', alone.peak.resident, 800e6, megabytes),
  ];
}
