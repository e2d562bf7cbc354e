import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDocuments } from '../src-main/extract/documents.ts';
import { evernoteNote, mailbox, message } from '../test/extract/make.ts';
import { SIZED } from '../test/extract/sized.ts';
import { emptyFolder } from './files.ts';
import { count, duration, megabytes, type Outcome, printSection, times } from './report.ts';
import { CACHE, printTable } from './support.ts';

const LARGE_BYTES = Number(process.env.DOWSER_BENCH_CONTAINER_MB ?? 2000) * 1e6;
const MOST_GROWTH = 15;
const MOST_MEMORY = 400e6;

interface Pass {
  ms: number;
  digests: Map<string, string>;
  /** Sampled at each document: the system's own figure would include that of the process that started this one. */
  peakBytes: number;
}

async function readAll(
  path: string,
  { known = new Map<string, string>(), isMeasuringMemory = false } = {},
): Promise<Pass> {
  const digests = new Map<string, string>();
  let peakBytes = 0;
  const before = process.cpuUsage();
  for await (const found of readDocuments(
    { path, size: statSync(path).size },
    { textExtensions: [], readSecrets: false, known },
  )) {
    if (isMeasuringMemory) peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
    if ('kept' in found) continue;
    if (found.skipped) throw new Error(`${path} was not read: ${found.skipped}`);
    if (found.part && found.digest) digests.set(found.part, found.digest);
  }
  const { user, system } = process.cpuUsage(before);
  return { ms: (user + system) / 1000, digests, peakBytes };
}

async function meanOf(runs: number, path: string): Promise<number> {
  let total = 0;
  for (let run = 0; run < runs; run++) total += (await readAll(path)).ms;
  return total / runs;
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

function benchLarge(folder: string): Outcome[] {
  const rows = [['File', 'Size', 'Parts', 'CPU', 'CPU when unchanged', 'Peak memory']];
  const outcomes = Object.entries(LARGE).map(([name, { start, item }]): Outcome => {
    const path = join(folder, name);
    const file = Buffer.alloc(400_000, 'voice');
    writeFileSync(path, start);
    for (let index = 0; statSync(path).size < LARGE_BYTES; index += 10) {
      appendFileSync(
        path,
        Array.from({ length: 10 }, (_, next) => item(index + next, next === 0 ? file : null)).join(''),
      );
    }
    // A process of its own, so that the peak is the reader's.
    const [parts, first, again, peak] = JSON.parse(
      execFileSync(process.execPath, [import.meta.filename, path], { encoding: 'utf8' }),
    ) as number[];
    rows.push([
      name,
      megabytes(statSync(path).size),
      count(parts),
      duration(first),
      duration(again),
      megabytes(peak),
    ]);
    rmSync(path);
    return {
      work: `Memory to read ${name}`,
      dowser: megabytes(peak),
      target: `under ${megabytes(MOST_MEMORY)}`,
      met: peak < MOST_MEMORY,
    };
  });
  printTable(rows);
  return outcomes;
}

export async function benchFormats(): Promise<Outcome[]> {
  printSection(
    'Formats',
    'CPU time to turn a generated file into documents, once its reader is warm. Nothing is indexed.',
  );
  const folder = emptyFolder(join(CACHE, 'formats'));
  return [await benchSizes(folder), ...benchLarge(folder)];
}

if (import.meta.main) {
  const path = process.argv[2];
  if (path) {
    const first = await readAll(path, { isMeasuringMemory: true });
    const again = await readAll(path, { known: first.digests });
    console.log(JSON.stringify([first.digests.size, first.ms, again.ms, first.peakBytes]));
  } else await benchFormats();
}
