#!/usr/bin/env node
// Nothing that needs a recent Node is loaded before the version is known.
import module from 'node:module';
import { isNodeTooOld, runOnNewerNode } from '../cli/node-version.ts';

if (isNodeTooOld()) {
  process.exitCode = await runOnNewerNode();
} else {
  module.enableCompileCache();
  const { main } = await import('../cli/main.ts');
  process.exitCode = await main(process.argv.slice(2));
}
