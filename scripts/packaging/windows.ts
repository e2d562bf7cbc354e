import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesIn } from '../files.ts';

/** A program lists the libraries that it imports as plain text. */
function runtimeLibrariesOf(binary: string): string[] {
  const names = readFileSync(binary, 'latin1').match(/\b(?:msvcp|vcruntime)140\w*\.dll/gi) ?? [];
  return names.map((name) => name.toLowerCase());
}

/**
 * A new Windows lacks the Visual C++ runtime. Each native module gets the libraries that it imports beside it,
 * since Windows looks for them in the module's folder and not in the app's.
 */
export function addVisualCRuntime(folder: string, from = join(process.env.SystemRoot!, 'System32')): void {
  const binaries = filesIn(folder).filter((path) => /\.(node|dll)$/.test(path));
  // The list grows, as these libraries import one another.
  for (const binary of binaries) {
    for (const name of runtimeLibrariesOf(binary)) {
      const copy = join(dirname(binary), name);
      if (existsSync(copy)) continue;
      if (!existsSync(join(from, name))) {
        throw new Error(`${binary} needs ${name}. Install the latest Microsoft Visual C++ Redistributable.`);
      }
      copyFileSync(join(from, name), copy);
      binaries.push(copy);
    }
  }
}
