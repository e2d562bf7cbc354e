import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { filesIn as pathsIn } from '../scripts/files.ts';
import type { Options } from './options.ts';
import { CACHE, say } from './support.ts';

export { bytesIn } from '../scripts/files.ts';

const ARCHIVE = '.tar.gz';

export function vaultNames({ from, vaults }: Options): string[] {
  if (vaults) return vaults;
  if (!existsSync(from)) throw new Error(`${from} does not exist. Name a folder of vaults with --from.`);
  return readdirSync(from).flatMap((name) => (name.endsWith(ARCHIVE) ? name.slice(0, -ARCHIVE.length) : []));
}

/** Returns the vault's folder. One that is already there is left alone. */
export function unpack({ from }: Options, vault: string, into = join(CACHE, 'vaults')): string {
  const folder = join(into, vault);
  if (existsSync(folder)) return folder;
  const partial = emptyFolder(join(into, '.unpacking'));
  execFileSync('tar', [
    '-xzf',
    join(from, vault + ARCHIVE),
    '-C',
    partial,
    '--strip-components=1',
    '--no-same-owner',
  ]);
  renameSync(partial, folder);
  return folder;
}

export function emptyFolder(folder: string): string {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Relative to the folder, in order. */
export function filesIn(folder: string): string[] {
  return pathsIn(folder)
    .map((path) => relative(folder, path))
    .sort();
}

export function copyFile(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, to);
}

/** Fills the folder, unless a run with the same stamp has already filled it to the end. */
export async function cachedFolder(folder: string, stamp: string, fill: () => unknown): Promise<string> {
  const stampFile = join(folder, '.stamp');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return folder;
  say(`Making ${relative(CACHE, folder)}`);
  emptyFolder(folder);
  await fill();
  writeFileSync(stampFile, stamp);
  return folder;
}
