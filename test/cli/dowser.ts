import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { modelDir } from '../support/model.ts';
import { FILLER, writeFiles } from '../support/vault.ts';

export const CLI = join(import.meta.dirname, '../../out/main/cli.js');

export const NOTES = {
  ...FILLER,
  'roof.md':
    '---\ndate: 2020-01-01\n---\n# Roof\n\nHale mended the roof in March.\n\nThe roof repair cost 4,200 euros.\n',
  'draft.md': `---\ndate: ${new Date().toISOString().slice(0, 10)}\n---\nA draft of the letter to the council, which mentions the roof in passing.\n`,
  'will.md':
    '---\ndate: 2019-01-01\nimportance: vital\n---\nThe house goes to Ana, with its garden, its cellar and its roof.\n',
  'git.md': 'To fix the last commit, use git commit --amend. To clean up, rm -rf build.\n',
};

/** A folder of notes and an empty data folder, and ways to run the built command on them. */
export function createHome(files = NOTES, { command = [process.execPath, CLI], env: more = {} } = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'dowser-cli-')));
  const notes = join(base, 'notes');
  writeFiles(notes, files);
  const { NO_COLOR: _, FORCE_COLOR: __, ...inherited } = process.env;
  const dataDir = join(base, 'data');
  const env = {
    ...inherited,
    DOWSER_DATA_DIR: dataDir,
    DOWSER_MODEL_DIR: modelDir,
    DOWSER_OFFLINE: '1',
    ...more,
  };

  const start = (args, extra = {}) =>
    spawn(command[0], [...command.slice(1), ...args], { cwd: base, env: { ...env, ...extra } });

  async function run(args, { input = '', env: extra = {} } = {}) {
    const child = start(args, extra);
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { stdout, stderr, status };
  }

  async function json([name, ...args], options = {}) {
    const { stdout, stderr, status } = await run([name, '--json', ...args], options);
    if (status !== 0) throw new Error(`dowser ${name} exited with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  const dispose = () => rmSync(base, { recursive: true, force: true, maxRetries: 5 });
  return { base, notes, dataDir, env, start, run, json, dispose, path: (name) => join(notes, name) };
}

/** A home that lasts for the running test. */
export function testHome(...args) {
  const home = createHome(...args);
  onTestFinished(home.dispose);
  return home;
}

export const names = (hits) => hits.map(({ path }) => path.split(/[\\/]/).at(-1));
