// Times the real window on an index that is already built:
//   DOWSER_DATA_DIR=<data folder> npm run bench:window [-- start typing bar idle embedding reading]
// It works on a copy of the data folder, with the default mode and weights.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import electron from 'electron';
import type { EngineApi } from '../src-main/contract/engine-api.ts';
import { DEFAULTS } from '../src-main/contract/request.ts';
import { defaultDataDir, defaultModelDir } from '../src-main/engine.ts';
import { type Dowser, driveWindow, launchCommand, launchDowser } from '../test/desktop/launch.ts';
import { benchStart, THIS_CHECKOUT } from './app-start.ts';
import { idleCost } from './idle.ts';
import { withEngine } from './library.ts';
import { dowser as command, run } from './processes.ts';
import { benchReading } from './reading.ts';
import { megabytes, printOutcomes } from './report.ts';
import { percentile } from './support.ts';

const QUERIES = 16;
const STARTS = 9;
const SUMMONS = 15;
/** Uneven, like a person at 80 words a minute, so that some keys land while the preview is loading. */
const KEY_GAPS_MS = [90, 150, 110, 230, 80, 170, 200];
const READING_MS = 500;
const UNTIL_REST_MS = 23_000;
const UNTIL_SHARED_MS = 5000;

declare global {
  interface Window {
    keystrokeTimes: number[];
  }
}

/** Titles from across the library, to type; and its words, to write new notes from. */
async function sampleLibrary(
  engine: EngineApi,
): Promise<{ queries: string[]; words: string[]; size: string }> {
  await engine.updateSettings({
    mode: DEFAULTS.mode,
    weights: DEFAULTS.weights,
    globalShortcut: '',
    rerank: false,
  });
  const { notes, passages, embedded } = await engine.status();
  const { hits } = await engine.search({ query: 'after:0001', mode: 'fts', limit: 1000 });
  const wordsOf = (text: string) => text.toLowerCase().match(/[a-z]{2,}/g) ?? [];
  const titles = [...new Set(hits.map(({ title }) => wordsOf(title).slice(0, 4).join(' ')))].filter(
    (title) => title.length > 8,
  );
  if (titles.length === 0) throw new Error('Set DOWSER_DATA_DIR to a data folder that has notes indexed.');
  const stride = Math.ceil(titles.length / QUERIES);
  return {
    queries: titles.sort().filter((_, index) => index % stride === 0),
    words: hits.flatMap(({ snippet }) => wordsOf(snippet.text)),
    size: `${notes} notes, ${passages} passages, ${embedded} embedded`,
  };
}

/** More new text than the model can embed while the queries are typed. */
function writeBacklog(folder: string, words: string[]): void {
  mkdirSync(folder);
  let seed = 1;
  const word = () => words[(seed = (seed * 48271) % 0x7fffffff) % words.length];
  for (let note = 0; note < 400; note++) {
    const paragraphs = Array.from({ length: 30 }, () => `${Array.from({ length: 110 }, word).join(' ')}.`);
    writeFileSync(join(folder, `backlog ${note}.md`), paragraphs.join('\n\n'));
  }
}

/** Runs in the page. Times each key from its event until a frame with its results, or later ones, is drawn. */
function watchKeystrokes(): void {
  const field = document.getElementById('query') as HTMLInputElement;
  const pane = document.querySelector<HTMLElement>('.results-pane')!;
  let waiting: { text: string; at: number }[] = [];
  window.keystrokeTimes = [];
  field.addEventListener('keydown', ({ key, timeStamp }) =>
    waiting.push({ text: field.value + key, at: timeStamp }),
  );
  new MutationObserver(() => {
    const answered = waiting.filter(({ text }) => pane.dataset.query!.startsWith(text));
    waiting = waiting.filter((key) => !answered.includes(key));
    // A task queued from a frame callback runs once that frame has been painted.
    requestAnimationFrame(() =>
      scheduler.postTask(
        () => window.keystrokeTimes.push(...answered.map(({ at }) => performance.now() - at)),
        {
          priority: 'user-blocking',
        },
      ),
    );
  }).observe(pane, { attributeFilter: ['data-query'] });
}

async function timeTyping(dowser: Dowser, queries: string[]): Promise<number[]> {
  await dowser.page.evaluate(watchKeystrokes);
  for (const query of queries) {
    await dowser.search('');
    await delay(KEY_GAPS_MS[0]);
    for (const [at, key] of [...query].entries()) {
      await Promise.all([dowser.page.keyboard.press(key), delay(KEY_GAPS_MS[at % KEY_GAPS_MS.length])]);
    }
    await delay(READING_MS);
  }
  return dowser.page.evaluate(() => window.keystrokeTimes.splice(0));
}

const ms = (times: number[], share: number): string => `${percentile(times, share).toFixed(0)} ms`;

function report(name: string, times: number[]): void {
  console.log(`${name}: p50 ${ms(times, 0.5)}, p95 ${ms(times, 0.95)} (${times.length} times)`);
}

/** From the app's hearing of the shortcut until the bar, with its field focused, has painted a frame. */
async function timeSummons(bar: Dowser): Promise<number> {
  const painted = bar.page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        const stop = window.dowser.on('activity', () => {
          stop();
          requestAnimationFrame(() =>
            scheduler.postTask(() => resolve(Date.now()), { priority: 'user-blocking' }),
          );
        });
      }),
  );
  await delay(READING_MS);
  const pressed = await bar.pressGlobalShortcut();
  return (await painted) - pressed;
}

/** When the query's first results, and then those that meaning has a part in, are in the page. */
async function timeResults({ page, field }: Dowser, query: string, began: number): Promise<number[]> {
  const seen = page.evaluate(async (text) => {
    const times = [];
    for (const busy of ['', '[aria-busy=false]']) {
      const selector = `.results-pane[data-query="${text}"]${busy} [role=row]`;
      while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
      times.push(Date.now());
    }
    return times;
  }, query);
  await field.fill(query);
  return (await seen).map((at) => at - began);
}

interface Library {
  dataDir: string;
  queries: string[];
  words: string[];
}

async function withApp(dataDir: string, work: (dowser: Dowser) => Promise<unknown>): Promise<void> {
  const dowser = await launchDowser({ dataDir, modelDir: defaultModelDir() });
  await work(dowser).finally(() => dowser.close());
}

function start({ dataDir, queries }: Library): Promise<void> {
  const others = beside && besideData ? [{ checkout: resolve(beside), dataDir: resolve(besideData) }] : [];
  return benchStart([{ checkout: THIS_CHECKOUT, dataDir }, ...others], queries.slice(0, STARTS));
}

async function warmUp(dowser: Dowser): Promise<void> {
  await dowser.search('a first search');
  const { degraded } = (await dowser.call('search', { query: 'a first search' })).value;
  if (degraded) throw new Error(`Meaning search is not running: ${degraded.message}`);
  await dowser.indexed(1);
}

function typing({ dataDir, queries }: Library): Promise<void> {
  return withApp(dataDir, async (dowser) => {
    await warmUp(dowser);
    report('Keystroke to painted results, idle', await timeTyping(dowser, queries));
  });
}

function summoning({ dataDir, queries }: Library): Promise<void> {
  return withApp(dataDir, async (dowser) => {
    await warmUp(dowser);
    const bar = await driveWindow(dowser.app, 'bar');
    await dowser.closeWindow();
    await delay(UNTIL_REST_MS);
    const times = [await timeSummons(bar)];
    const [first, whole] = await timeResults(bar, queries[0], Date.now());
    console.log(
      `After that rest: the bar in ${times[0]} ms, results in ${first} ms, by meaning too in ${whole} ms`,
    );
    while (times.length < SUMMONS) {
      await bar.page.keyboard.press('Escape');
      await delay(READING_MS);
      times.push(await timeSummons(bar));
    }
    report('Shortcut to the painted bar', times);
  });
}

/** Without Playwright, which keeps a hidden page drawing. */
async function idle({ dataDir, queries }: Library): Promise<void> {
  if (process.platform !== 'linux') return;
  const { args, env } = launchCommand({ dataDir, modelDir: defaultModelDir(), args: ['--background'] });
  const app = spawn(String(electron), args, { env, stdio: 'ignore' });
  try {
    await delay(UNTIL_SHARED_MS);
    // These go through the app's engine, which loads all that a search needs.
    for (const query of queries.slice(0, 3)) await run(command('search', query), env);
    const { own, proportional, shareOfCore } = await idleCost(app.pid!);
    const memory = `${megabytes(own)} of its own, ${megabytes(proportional)} with the program's files`;
    console.log(`Idle in the tray: ${memory}, ${(100 * shareOfCore).toFixed(2)}% of a core`);
  } finally {
    app.kill();
    await once(app, 'exit');
  }
}

function embedding({ dataDir, queries, words }: Library): Promise<void> {
  const backlog = join(dataDir, '..', 'backlog');
  writeBacklog(backlog, words);
  return withApp(dataDir, async (dowser) => {
    await warmUp(dowser);
    await dowser.addFolder(backlog);
    const isEmbedding = async () => {
      const activity = (await dowser.call('activity')).value;
      return activity.meaning !== null && activity.words === null;
    };
    while (!(await isEmbedding())) await delay(200);
    const times = await timeTyping(dowser, queries);
    if (!(await isEmbedding())) throw new Error('Embedding ended before the typing did.');
    report('Keystroke to painted results, while embedding', times);
  });
}

const reading = async () => printOutcomes(await benchReading());

/** Each starts the app anew, so that no query is answered from what another left in a cache. */
const PARTS = { start, typing, bar: summoning, idle, embedding, reading };

const { positionals: asked, values } = parseArgs({
  allowPositionals: true,
  options: { beside: { type: 'string' }, 'beside-data': { type: 'string' } },
});
const { beside, 'beside-data': besideData } = values;
if (!beside !== !besideData) throw new Error('--beside and --beside-data go together.');
const unknown = asked.find((name) => !(name in PARTS));
if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(PARTS).join(', ')}.`);

const scratch = mkdtempSync(join(tmpdir(), 'dowser-bench-'));
try {
  const dataDir = join(scratch, 'data');
  cpSync(defaultDataDir(), dataDir, {
    recursive: true,
    filter: (path) => !['window', 'models'].includes(basename(path)),
  });
  const { size, ...sample } = await withEngine(dataDir, sampleLibrary);
  console.log(size);
  for (const [name, part] of Object.entries(PARTS)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    await withEngine(dataDir, (engine) =>
      engine.updateSettings({ stayInTray: ['bar', 'idle'].includes(name) }),
    );
    await part({ dataDir, ...sample });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
