import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheHome } from '../runtime/code-cache.ts';

/** A program that scripts/run.js fetched on a machine that lacked it; null if it is not there. */
export function cachedTool(path: string): string | null {
  const file = join(cacheHome(), 'dowser-tools', path);
  return existsSync(file) ? file : null;
}

/** Runs a program in this one's place: it gets the terminal and the signals, and gives the exit status. */
export async function handOver(program: string, args: string[], env = process.env): Promise<number> {
  const { spawn } = await import('node:child_process');
  const child = spawn(program, args, { stdio: 'inherit', env });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', (status) => resolve(status ?? 1));
  });
}
