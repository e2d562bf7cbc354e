import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export type Command = readonly [program: string, ...args: string[]];

/** Resident bytes, summed over a process and all below it. Zero where there is no /proc. */
export interface PeakMemory {
  resident: number;
  /** Without the pages of mapped files, which the system can drop at will. */
  anonymous: number;
  /** Without the processes below it. */
  own: number;
}

const SAMPLE_MS = 40;

export const dowser = (...args: string[]): Command => [
  process.execPath,
  join(import.meta.dirname, '../out/main/cli.js'),
  ...args,
];

export const environment = (more: Record<string, string>): Record<string, string> => ({
  ...(process.env as Record<string, string>),
  ...more,
});

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function processTree(pid: string): { pid: string; status: string }[] {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [{ pid, status: readFileSync(`/proc/${pid}/status`, 'utf8') }, ...children.flatMap(processTree)];
  } catch {
    // It has just ended.
    return [];
  }
}

/** Returns the way to stop watching and get the peak. */
export function watchMemory(pid: number): () => PeakMemory {
  const peak = { resident: 0, anonymous: 0, own: 0 };
  let seen = new Set([String(pid)]);
  const timer = setInterval(() => {
    const tree = processTree(String(pid));
    // A child that has only just been forked still shows its parent's memory as its own.
    const settled = tree.filter((each) => seen.has(each.pid));
    seen = new Set(tree.map((each) => each.pid));
    const bytes = (field: string): number[] =>
      settled.map(({ status }) => 1024 * Number(status.match(`${field}:\\s*(\\d+)`)?.[1] ?? 0));
    const sum = (field: string): number => bytes(field).reduce((a, b) => a + b, 0);
    peak.resident = Math.max(peak.resident, sum('VmRSS'), ...bytes('VmHWM'));
    peak.own = Math.max(peak.own, bytes('VmHWM')[0] ?? 0);
    peak.anonymous = Math.max(peak.anonymous, sum('RssAnon'));
  }, SAMPLE_MS);
  return () => (clearInterval(timer), peak);
}

export interface Finished {
  ms: number;
  stdout: string;
  peak: PeakMemory;
}

/** Runs a command to its end, and fails if it does. */
export async function run(
  [program, ...args]: Command,
  env: Record<string, string> = {},
  input = '',
): Promise<Finished> {
  const started = performance.now();
  const child = spawn(program, args, { env: environment(env) });
  const stop = watchMemory(child.pid!);
  child.stdin.on('error', () => {}).end(input);
  const [[status], stdout, stderr] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stderr),
  ]).finally(stop);
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed:\n${stderr.slice(-2000)}`);
  return { ms: performance.now() - started, stdout, peak: stop() };
}

/** Calls an exported function in a fresh process. Its argument and result travel as JSON. */
export async function inOwnProcess<Input, Output>(
  moduleUrl: string,
  work: (input: Input) => Promise<Output>,
  input: Input,
  nodeOptions: readonly string[] = [],
): Promise<{ result: Output; peak: PeakMemory }> {
  const command: Command = [
    process.execPath,
    ...nodeOptions,
    join(import.meta.dirname, 'call.ts'),
    moduleUrl,
    work.name,
  ];
  const { stdout, peak } = await run(command, {}, JSON.stringify(input));
  return { result: JSON.parse(stdout.slice(stdout.lastIndexOf('\n') + 1)) as Output, peak };
}
