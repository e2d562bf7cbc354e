#!/usr/bin/env node
// Nothing that needs a recent Node is loaded before the version is known.
import { cacheCodeOf } from '../cli/code-cache.ts';
import { isNodeTooOld, runOnNewerNode } from '../cli/node-version.ts';

async function run(): Promise<number> {
  if (isNodeTooOld()) return runOnNewerNode();
  cacheCodeOf(process.argv[2] ?? '', import.meta.dirname);
  const { main } = await import('../cli/main.ts');
  return main(process.argv.slice(2));
}

void run().then((status) => (process.exitCode = status));
