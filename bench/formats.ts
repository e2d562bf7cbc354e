// Each format at a usual size and ten times that, and files of 2 GB: node bench/formats.ts [sizes|mailbox|evernote]...
import { appendFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { readDocuments } from '../src-main/extract/documents.ts';
import { countNotes } from '../src-main/store/summary.ts';
import { evernoteNote, mailbox, message } from '../test/extract/make.ts';
import { SIZED } from '../test/extract/sized.ts';
import { emptyFolder } from './files.ts';
import { withIndex } from './library.ts';
import { chosenParts } from './parts.ts';
import { dowser, run, timed } from './processes.ts';
import { count, duration, megabytes, type Outcome, printOutcomes, times } from './report.ts';
import { CACHE, printTable } from './support.ts';

const LARGE_BYTES = Number(process.env.DOWSER_BENCH_CONTAINER_MB ?? 2000) * 1e6;
const MOST_GROWTH = 15;
const MOST_MEMORY = 400e6;

/** CPU milliseconds to turn the file into documents. Nothing is indexed. */
async function meanOf(runs: number, path: string): Promise<number> {
  const options = { textExtensions: [], readSecrets: false, known: new Map<string, string>() };
  const before = process.cpuUsage();
  for (let round = 0; round < runs; round++) {
    for await (const found of readDocuments({ path, size: statSync(path).size }, options))
      if ('skipped' in found && found.skipped) throw new Error(`${path} was not read: ${found.skipped}`);
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / runs;
}

async function benchSizes(folder: string): Promise<Outcome> {
  const rows = [['File', 'Usual size', 'CPU', 'Ten times that', 'CPU', 'Growth']];
  let worst = 0;
  for (const { name, unit, usual, make } of SIZED) {
    const path = join(folder, name);
    writeFileSync(path, await make(usual));
    await meanOf(3, path);
    // Ten times as many runs, so that both sizes pay for as much garbage.
    const small = await meanOf(10, path);
    writeFileSync(path, await make(usual * 10));
    const [largeBytes, large] = [statSync(path).size, await meanOf(1, path)];
    worst = Math.max(worst, large / small);
    rows.push([
      name,
      `${count(usual)} ${unit}`,
      duration(small),
      `${(largeBytes / 1e6).toFixed(1)} MB`,
      duration(large),
      times(large / small),
    ]);
  }
  printTable(rows);
  return {
    work: 'Worst growth of a format at ten times the size',
    dowser: times(worst),
    target: `under ${MOST_GROWTH}x`,
    met: worst < MOST_GROWTH,
  };
}

/** Every tenth has a 400 KB attachment. */
const LARGE: Record<string, { start: string; item(index: number, file: Buffer | null): string }> = {
  'large.mbox': {
    start: '',
    item: (index, file) =>
      mailbox([
        message({
          subject: `Roof${index}`,
          body: 'Loose slates.\n'.repeat(200),
          attached: file ? { 'voice.mp3': file } : {},
        }),
      ]),
  },
  'large.enex': {
    start: '<en-export>',
    item: (index, file) =>
      evernoteNote(
        `Roof ${index}`,
        '<div>Loose slates.</div>'.repeat(200),
        file ? `<resource><data>${file.toString('base64')}</data></resource>` : '',
      ),
  },
};

const POLL_MS = 100;

/** The whole of `dowser add --no-embed`, and then of `dowser index` once one more item has been appended. */
async function benchLarge(folder: string, name: keyof typeof LARGE): Promise<Outcome> {
  const { start, item } = LARGE[name];
  const [notes, dataDir] = ['notes', 'data'].map((each) => emptyFolder(join(folder, each)));
  const path = join(notes, name);
  const file = Buffer.alloc(400_000, 'voice');
  writeFileSync(path, start);
  for (let index = 0; statSync(path).size < LARGE_BYTES; index++)
    appendFileSync(path, item(index, index % 10 === 0 ? file : null));

  const env = { DOWSER_DATA_DIR: dataDir };
  const adding = run(dowser('add', '--no-embed', notes), env);
  const firstMs = await timed(async () => {
    while (!withIndex(dataDir, countNotes) && !(await Promise.race([adding, delay(POLL_MS)])));
  });
  const { ms, peak } = await adding;
  appendFileSync(path, item(-1, null));
  const again = await run(dowser('index', '--no-embed'), env);
  const memory = Math.max(peak.resident, again.peak.resident);
  printTable([
    ['File', 'Size', 'Notes', 'First searchable', 'All', 'One more', 'Peak memory'],
    [
      name,
      megabytes(statSync(path).size),
      count(withIndex(dataDir, countNotes)),
      ...[firstMs, ms, again.ms].map(duration),
      megabytes(memory),
    ],
  ]);
  return {
    work: `Memory to index ${name}`,
    dowser: megabytes(memory),
    target: `under ${megabytes(MOST_MEMORY)}`,
    met: memory < MOST_MEMORY,
  };
}

const PARTS: Record<string, (folder: string) => Promise<Outcome>> = {
  sizes: benchSizes,
  mailbox: (folder) => benchLarge(folder, 'large.mbox'),
  evernote: (folder) => benchLarge(folder, 'large.enex'),
};

const folder = join(CACHE, 'formats');
const outcomes: Outcome[] = [];
try {
  for (const part of chosenParts(PARTS)) outcomes.push(await part(emptyFolder(folder)));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
printOutcomes(outcomes);
