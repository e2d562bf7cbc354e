// From the app's launch to its results, alone or in turns with another build.
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { defaultModelDir } from '../src-main/engine.ts';
import { launchCommand } from '../test/desktop/launch.ts';
import { duration, median } from './report.ts';
import { printTable } from './support.ts';

export interface Build {
  checkout: string;
  dataDir: string;
}

export const THIS_CHECKOUT = join(import.meta.dirname, '..');
const STEPS = ['A field that takes typing', 'The first results', 'Results by meaning too'];

/** Runs in the page, where waiting costs no polling. Types as soon as there is a field. */
async function watchStart(query: string): Promise<number[]> {
  const drawn = async (selector: string): Promise<number> => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return Date.now();
  };
  const field = await drawn('#query');
  document.getElementById('query')!.focus();
  document.execCommand('insertText', false, query);
  const pane = `.results-pane[data-query="${query}"]`;
  return [field, await drawn(`${pane} [role=row]`), await drawn(`${pane}[aria-busy=false] [role=row]`)];
}

async function timeStart({ checkout, dataDir }: Build, query: string): Promise<number[]> {
  const began = Date.now();
  const { args, env } = launchCommand({ dataDir, modelDir: defaultModelDir() });
  const app = await _electron.launch({ args: args.with(0, checkout), env });
  try {
    const page = await app.firstWindow();
    await page.waitForURL(/index\.html/, { waitUntil: 'commit' });
    return (await page.evaluate(watchStart, query)).map((at) => at - began);
  } finally {
    await app.close();
  }
}

export async function benchStart(builds: Build[], queries: string[]): Promise<void> {
  const rounds: number[][][] = builds.map(() => []);
  for (const query of queries) {
    for (const [i, build] of builds.entries()) rounds[i].push(await timeStart(build, query));
  }
  printTable([
    ['From the start until', ...builds.map(({ checkout }) => checkout)],
    ...STEPS.map((name, step) => [
      name,
      ...rounds.map((all) => duration(median(all.map((times) => times[step])))),
    ]),
  ]);
}
