import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { percentile, printTable } from './support.ts';

export const count = (value: number): string => Math.round(value).toLocaleString('en');
export const megabytes = (bytes: number): string => `${count(bytes / 1e6)} MB`;
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`;
export const median = (values: readonly number[]): number => percentile(values, 0.5);

export function duration(ms: number): string {
  return ms < 999.5 ? `${ms.toPrecision(3)} ms` : `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 1)} s`;
}

export function printSection(title: string, method: string): void {
  console.log(`## ${title}\n\n${method}\n`);
}

/** A row of the table of targets. */
export interface Outcome {
  work: string;
  dowser: string;
  beside?: string;
  ratio?: string;
  target: string;
  met: boolean;
}

/** Dowser beside the best of the peers that ran, on a figure where less is better. */
export function versus(
  work: string,
  dowser: number,
  peers: readonly (readonly [name: string, figure: number])[],
  target: number,
  format: (figure: number) => string = duration,
): Outcome[] {
  if (peers.length === 0) return [];
  const [name, best] = peers.toSorted((a, b) => a[1] - b[1])[0];
  const ratio = best / dowser;
  const beside = `${name}: ${format(best)}`;
  return [
    { work, dowser: format(dowser), beside, ratio: times(ratio), target: `${target}x`, met: ratio >= target },
  ];
}

export function printOutcomes(outcomes: readonly Outcome[]): void {
  if (outcomes.length === 0) return;
  printSection(
    'Targets',
    'A ratio says how many times faster or smaller Dowser is than the best of the peers.',
  );
  printTable([
    ['Work', 'Dowser', 'Beside', 'Ratio', 'Target', 'Result'],
    ...outcomes.map(({ work, dowser, beside = '', ratio = '', target, met }) => [
      work,
      dowser,
      beside,
      ratio,
      target,
      met ? 'met' : '**missed**',
    ]),
  ]);
}

function commit(): string {
  try {
    return execFileSync('git', ['describe', '--always', '--dirty'], {
      cwd: import.meta.dirname,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  } catch {
    return 'outside git';
  }
}

export function printMachine(): void {
  const command = ['npm run bench', ...(process.argv.length > 2 ? ['--', ...process.argv.slice(2)] : [])];
  console.log(
    `\`${command.join(' ')}\`, Dowser ${commit()}, Node ${process.versions.node}. ${cpus()[0].model}, ` +
      `${availableParallelism()} cores, ${count(totalmem() / 2 ** 30)} GiB, ${process.platform} ${process.arch}; ` +
      `load average at the start ${loadavg()[0].toFixed(1)}.\n`,
  );
}
