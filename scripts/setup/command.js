import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Shared by all checkouts. src-main/cli/tools.ts looks in the same place. */
export const cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dowser-tools');

/** A failure that needs no stack trace. Without a message, a child process has already explained it. */
export class SetupError extends Error {
  constructor(message, status = 1) {
    super(message);
    this.status = status;
  }
}

export function say(message) {
  console.error(`[dowser] ${message}`);
}

function spawn([program, ...args], options) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', encoding: 'utf8', ...options });
}

export function run(command, options) {
  const { status, error } = spawn(command, options);
  if (error) throw new SetupError(`Could not run ${command[0]}: ${error.message}`);
  if (status !== 0) throw new SetupError('', status ?? 1);
}

/** Whether the command succeeded. */
export function attempt(command, options) {
  return spawn(command, options).status === 0;
}

/** What the command printed, or null if it failed. */
export function output(command) {
  const { status, stdout } = spawn(command, { stdio: 'pipe', maxBuffer: Infinity });
  return status === 0 ? stdout : null;
}

/** The cache's folder of this name. `fill` makes it in a scratch folder, so that half of one is never used. */
export function cached(name, fill) {
  const folder = join(cacheDir, name);
  if (existsSync(folder)) return folder;
  mkdirSync(cacheDir, { recursive: true });
  const scratch = mkdtempSync(`${folder}-`);
  try {
    const made = fill(scratch);
    if (!existsSync(folder)) renameSync(made, folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return folder;
}

/** The first conda client on the PATH. `wanted` says what is needed, and how else to get it. */
export function condaClient(wanted) {
  const client = ['micromamba', 'mamba'].find((name) => output([name, '--version']));
  if (!client) throw new SetupError(`${wanted} Or install micromamba, and it is taken from conda-forge.`);
  return client;
}
