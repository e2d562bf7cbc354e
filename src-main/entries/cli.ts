#!/usr/bin/env node
// Nothing that needs a recent Node is loaded before the version is known.
import { isNodeTooOld, runOnNewerNode } from '../cli/node-version.ts';
import { cacheCompiledCode } from '../runtime/code-cache.ts';

async function run(): Promise<number> {
  if (isNodeTooOld()) return runOnNewerNode();
  cacheCompiledCode();
  const { main } = await import('../cli/main.ts');
  return main(process.argv.slice(2));
}

void run().then((status) => (process.exitCode = status));
