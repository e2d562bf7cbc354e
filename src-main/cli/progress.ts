import type { EngineApi } from '../contract/engine-api.ts';
import type { Activity, Progress } from '../contract/status.ts';
import type { Context } from './action.ts';
import { count, duration, size } from './render/numbers.ts';
import { stderr } from './streams.ts';

const BAR_CELLS = 20;
const LOG_EVERY_MS = 5000;
const ERASE_LINE = '\r\x1b[K';

const JOBS = [
  { key: 'words', label: 'Reading notes', amount: (done: number) => count(done) },
  { key: 'download', label: 'Downloading', amount: size },
  { key: 'meaning', label: 'Embedding passages', amount: (done: number) => count(done) },
  { key: 'ocr', label: 'Reading scanned pages', amount: (done: number) => count(done) },
] as const;

function bar({ done, total }: Progress): string {
  const filled = Math.round(BAR_CELLS * Math.min(1, done / Math.max(1, total)));
  return '█'.repeat(filled).padEnd(BAR_CELLS, '░');
}

/** The first job under way, in a line; null when there is none. */
export function progressLine(activity: Activity, withBar: boolean): string | null {
  for (const { key, label, amount } of JOBS) {
    const job = activity[key];
    if (!job) continue;
    const left = job.secondsLeft === null ? '' : `, ${duration(job.secondsLeft)} left`;
    return `${label}${withBar ? ` ${bar(job)}` : ':'} ${amount(job.done)} of ${amount(job.total)}${left}`;
  }
  return null;
}

/** Shows the engine's progress on stderr during the work: a bar on a terminal, else a line now and then. */
export async function withProgress<T>(
  { engine, signal }: Context<object, Pick<EngineApi, 'onActivity'>>,
  work: () => Promise<T>,
): Promise<T> {
  let live = false;
  let logged = performance.now();
  const stop = engine.onActivity((activity) => {
    live = stderr().isTTY && process.env.TERM !== 'dumb';
    const columns = stderr().columns || 80;
    const line = progressLine(activity, live && columns >= 80);
    if (live) {
      stderr().write(ERASE_LINE + (line ?? '').slice(0, columns - 1));
    } else if (line && performance.now() - logged >= LOG_EVERY_MS) {
      logged = performance.now();
      stderr().write(`${line}\n`);
    }
  });
  const finish = (): void => {
    signal.removeEventListener('abort', finish);
    stop();
    if (live) stderr().write(ERASE_LINE);
  };
  signal.addEventListener('abort', finish);
  return work().finally(finish);
}
