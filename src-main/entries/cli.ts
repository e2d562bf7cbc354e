#!/usr/bin/env node
// Nothing that needs a recent Node is loaded before the version is known.
import nodeModule from 'node:module';
import { join } from 'node:path';
import { isNodeTooOld, runOnNewerNode } from '../cli/node-version.ts';
import { cacheHome } from '../cli/tools.ts';

async function run(): Promise<number> {
  if (isNodeTooOld()) return runOnNewerNode();
  nodeModule.enableCompileCache(join(cacheHome(), 'dowser', 'code'));
  const { main } = await import('../cli/main.ts');
  return main(process.argv.slice(2));
}

void run().then((status) => (process.exitCode = status));
