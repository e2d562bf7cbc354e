#!/usr/bin/env node
// Nothing that needs a recent Node is loaded before the version is known.
import { cacheCodeOf } from '../cli/code-cache.ts';
import { isNodeTooOld, runOnNewerNode } from '../cli/node-version.ts';

async function run(): Promise<number> {
  if (isNodeTooOld()) return runOnNewerNode();
  // There is none when the command runs from its source.
  if (process.mainModule) cacheCodeOf(process.argv[2] ?? '', process.mainModule);
  const { main } = await import('../cli/main.ts');
  return main(process.argv.slice(2));
}

void run().then((status) => (process.exitCode = status));
