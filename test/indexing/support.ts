import { execFileSync, fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { openEngine } from '../../src-main/engine.ts';
import { Indexer } from '../../src-main/ingest/indexer.ts';
import { forkProcess } from '../../src-main/runtime/children.ts';
import { connect } from '../../src-main/runtime/rpc.ts';
import { indexPath } from '../../src-main/store/files.ts';
import { modelDir, noModelDir } from '../support/model.ts';
import { randomNumbers } from '../support/seed.ts';
import { createVault, FILLER } from '../support/vault.ts';

export const onLinux = process.platform === 'linux';
export const onWindows = process.platform === 'win32';

export const eventually = (look) => expect.poll(look, { timeout: 45_000, interval: 40 });

/** A vault that lasts for the running test, with its folder added but not indexed. */
export async function addedVault(files, options = {}) {
  const vault = createVault(files, options);
  onTestFinished(() => vault.dispose());
  await vault.engine.addFolders([vault.notes]);
  return vault;
}

/** A vault whose engine is watching, and has indexed it. */
export async function watchedVault(files = {}, options = {}) {
  const vault = await addedVault({ ...FILLER, ...files }, { modelDir: noModelDir, ...options });
  vault.engine.keepCurrent({ download: false });
  await eventually(() => vault.find('bowline')).toEqual(['other/knots.md']);
  await eventually(() => vault.engine.activity().words).toBeNull();
  return vault;
}

export function anotherEngine({ dataDir }, options = {}) {
  const engine = openEngine({ dataDir, modelDir, ...options });
  onTestFinished(() => engine.close());
  return engine;
}

/** Matches the word itself, with no prefix and no correction. */
export const holding = async (vault, word) => (await vault.find(`"${word}"`, { limit: 1000 })).sort();

export const pathsHolding = async (engine, word) =>
  (await engine.search({ query: `"${word}"`, mode: 'fts' })).hits.map(({ path }) => path).sort();

/** Builds a second index of the same folders from nothing. */
export async function freshBuild(vault, { embed = false } = {}) {
  const dataDir = mkdtempSync(join(vault.base, 'fresh-'));
  const engine = anotherEngine({ dataDir });
  const { folders, ignore } = await vault.engine.settings();
  await engine.updateSettings({ ignore });
  await engine.addFolders(folders);
  await engine.index({ embed });
  return { engine, contents: snapshot(dataDir) };
}

/** The writer by itself, with a way to run its quick steps to their end. */
export function indexerOf({ dataDir }, limits = undefined) {
  const indexer = new Indexer(dataDir, () => {}, limits);
  onTestFinished(() => indexer.close());
  const reconcile = async (paths = undefined, afterStep = () => {}) => {
    indexer.forgetChanges();
    if (paths) indexer.extraction.request(paths);
    else await indexer.rescan();
    while (await indexer.extract()) afterStep();
    while (indexer.erase() || indexer.tidy());
    return indexer.changes();
  };
  return Object.assign(indexer, { reconcile });
}

export function withIndex({ dataDir }, work) {
  const db = new Database(indexPath(dataDir));
  try {
    return work(db);
  } finally {
    db.close();
  }
}

const random = randomNumbers();

/** Random letters do not compress, and with no vowel they are not stemmed. */
export const secret = () =>
  Array.from({ length: 20 }, () => 'bcdfghjklmnpqrtvwxz'[Math.floor(random() * 19)]).join('');

/** Read by another process, as closing a file here would drop the locks that SQLite holds on it. */
export function bytesOf({ dataDir }, names = readdirSync(dataDir)) {
  const paths = names.map((name) => join(dataDir, name));
  const script = 'for (const path of process.argv.slice(1)) process.stdout.write(fs.readFileSync(path))';
  return execFileSync(process.execPath, ['-e', script, ...paths], { maxBuffer: 2 ** 28 });
}

/** Those of the secrets of which eleven letters in a row are in the data folder: FTS5 and Snappy cut words up. */
export function tracesOf(words, vault) {
  const runs =
    bytesOf(vault)
      .toString('latin1')
      .match(/[b-z]{11,}/g) ?? [];
  const piecesOf = (text) => Array.from({ length: text.length - 10 }, (_, i) => text.slice(i, i + 11));
  const found = new Set(runs.flatMap(piecesOf));
  return words.filter((word) => piecesOf(word).some((piece) => found.has(piece)));
}

/** Mounts a small drive, or the folder `from`, until the test ends or the returned function unplugs it. */
export function plugIn({ skip }, folder, { from = '', megabytes = 4 } = {}) {
  mkdirSync(folder, { recursive: true });
  const drive = from ? ['--bind', from] : ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs'];
  skip(!onLinux || spawnSync('mount', [...drive, folder]).status !== 0, 'mounting is not allowed');
  const unplug = () => void spawnSync('umount', ['--lazy', folder]);
  onTestFinished(unplug);
  return unplug;
}

/** Starts real model processes, and keeps a record of them and of the passages that they are sent. */
export function modelSpy(onPassage = (_child, _count) => {}) {
  const spy = {
    running: new Set(),
    started: 0,
    passages: [],
    spawnProcess(script, env) {
      const child = forkProcess(script, env);
      spy.started++;
      spy.running.add(child);
      child.onExit(() => spy.running.delete(child));
      const send = (message) => {
        if (message.method === 'embedPassage') onPassage(child, spy.passages.push(message.args[0]));
        child.send(message);
      };
      return { ...child, send };
    },
  };
  return spy;
}

// Root reads any file, unless it gives that right up.
const WITHOUT_OVERRIDE = ['--bounding-set', '-dac_override,-dac_read_search', '--inh-caps', '-all'];
const isRoot = process.getuid?.() === 0;
export const canBeDenied = isRoot
  ? spawnSync('setpriv', [...WITHOUT_OVERRIDE, 'true']).status === 0
  : !onWindows;

export function engineProcess({ dataDir }, { env = {}, obeysPermissions = false } = {}) {
  const launcher =
    obeysPermissions && isRoot
      ? { execPath: 'setpriv', execArgv: [...WITHOUT_OVERRIDE, process.execPath] }
      : {};
  const child = fork(join(import.meta.dirname, 'engine-process.ts'), {
    execArgv: [],
    serialization: 'advanced',
    env: {
      ...process.env,
      DOWSER_DATA_DIR: dataDir,
      DOWSER_MODEL_DIR: modelDir,
      DOWSER_OFFLINE: '1',
      ...env,
    },
    ...launcher,
  });
  const exit = once(child, 'exit');
  const engine = connect({
    send: (message) => void child.send(message, () => {}),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void child.on('exit', (code, signal) => listener(`${signal ?? code}`)),
    kill: () => void child.kill('SIGKILL'),
  });
  const stop = async () => {
    child.kill('SIGKILL');
    await exit;
  };
  onTestFinished(stop);
  return { engine, stop };
}
