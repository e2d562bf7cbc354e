// Times the real window on an index that is already built:
//   DOWSER_DATA_DIR=<data folder> npm run bench:window
// It works on a copy of the data folder, with the default mode and weights.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { DEFAULTS } from '../src-main/contract/request.ts';
import { defaultDataDir, defaultModelDir, openEngine } from '../src-main/engine.ts';
import { type Dowser, driveWindow, launchDowser } from '../test/desktop/launch.ts';
import { percentile } from './support.ts';

const QUERIES = 16;
const STARTS = 3;
const SUMMONS = 15;
/** Uneven, like a person at 80 words a minute, so that some keys land while the preview is loading. */
const KEY_GAPS_MS = [90, 150, 110, 230, 80, 170, 200];
const READING_MS = 500;

declare global {
  interface Window {
    keystrokeTimes: number[];
  }
}

/** Titles from across the library, to type; and its words, to write new notes from. */
async function sampleLibrary(dataDir: string): Promise<{ queries: string[]; words: string[]; size: string }> {
  const engine = openEngine({ dataDir });
  try {
    await engine.updateSettings({
      mode: DEFAULTS.mode,
      weights: DEFAULTS.weights,
      globalShortcut: '',
      rerank: false,
      stayInTray: false,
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
  } finally {
    await engine.close();
  }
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
  console.log(`${name}: p50 ${ms(times, 0.5)}, p95 ${ms(times, 0.95)} (${times.length} keys)`);
}

/** From the app's hearing of the shortcut until the bar, with its field focused, has painted a frame. */
async function timeBar(dowser: Dowser): Promise<number[]> {
  await dowser.call('updateSettings', { stayInTray: true });
  const { page: bar } = await driveWindow(dowser.app, 'bar');
  await bar.getByRole('row').first().waitFor();
  const times = [];
  while (times.length < SUMMONS) {
    const painted = bar.evaluate(
      () =>
        new Promise<number>((resolve) => {
          const stop = window.dowser.on('command', () => {
            stop();
            requestAnimationFrame(() =>
              scheduler.postTask(() => resolve(Date.now()), { priority: 'user-blocking' }),
            );
          });
        }),
    );
    await delay(READING_MS);
    const pressed = await dowser.pressGlobalShortcut();
    times.push((await painted) - pressed);
    await bar.keyboard.press('Escape');
  }
  await dowser.call('updateSettings', { stayInTray: false });
  return times;
}

async function timeStart(dataDir: string, query: string): Promise<{ window: number; result: number }> {
  const began = performance.now();
  const dowser = await launchDowser({ dataDir, modelDir: defaultModelDir() });
  const window = performance.now() - began;
  await dowser.field.fill(query);
  await dowser.page.waitForFunction(
    (text) => document.querySelector<HTMLElement>('.results-pane')?.dataset.query === text,
    query,
  );
  const result = performance.now() - began;
  await dowser.close();
  return { window, result };
}

const scratch = mkdtempSync(join(tmpdir(), 'dowser-bench-'));
const dataDir = join(scratch, 'data');
let dowser: Dowser | undefined;
try {
  cpSync(defaultDataDir(), dataDir, {
    recursive: true,
    filter: (path) => !['window', 'models'].includes(basename(path)),
  });
  const { queries, words, size } = await sampleLibrary(dataDir);
  console.log(size);

  const starts = [];
  for (const query of queries.slice(0, STARTS)) starts.push(await timeStart(dataDir, query));
  const windows = starts.map(({ window }) => window);
  const results = starts.map(({ result }) => result);
  console.log(`Start to a window that takes typing: ${ms(windows, 0.5)}`);
  console.log(`Start to the first result: ${ms(results, 0.5)}`);

  dowser = await launchDowser({ dataDir, modelDir: defaultModelDir() });
  await dowser.search('a first search');
  const { degraded } = (await dowser.call('search', { query: 'a first search' })).value;
  if (degraded) throw new Error(`Meaning search is not running: ${degraded.message}`);
  await dowser.indexed(1);
  await dowser.page.evaluate(watchKeystrokes);
  report('Keystroke to painted results, idle', await timeTyping(dowser, queries));
  report('Shortcut to the painted bar', await timeBar(dowser));
  await dowser.close();

  // A new start, so that no query is answered from what the first round left in a cache.
  writeBacklog(join(scratch, 'backlog'), words);
  dowser = await launchDowser({ dataDir, modelDir: defaultModelDir() });
  await dowser.search('a first search');
  await dowser.addFolder(join(scratch, 'backlog'));
  const isEmbedding = async () => {
    const activity = (await dowser!.call('activity')).value;
    return activity.meaning !== null && activity.words === null;
  };
  while (!(await isEmbedding())) await delay(200);
  await dowser.page.evaluate(watchKeystrokes);
  const times = await timeTyping(dowser, queries);
  if (!(await isEmbedding())) throw new Error('Embedding ended before the typing did.');
  report('Keystroke to painted results, while embedding', times);
} finally {
  await dowser?.close();
  rmSync(scratch, { recursive: true, force: true });
}
