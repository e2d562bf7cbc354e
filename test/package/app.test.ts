import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { names, testHome } from '../cli/dowser.ts';
import { connect } from '../mcp/client.ts';
import * as checks from './checks.ts';

const { exec, NOTES_WITH_PDF, root, scratchFolder } = checks;
const linux = process.platform === 'linux';

function released(pattern) {
  return join(
    root,
    'release',
    readdirSync(join(root, 'release')).find((name) => pattern.test(name)),
  );
}

/** Puts the packaged app outside the checkout, in a folder with a space in its name. Returns its command. */
function unpack() {
  const folder = join(scratchFolder(), 'My Apps');
  if (linux) {
    exec('tar', ['-xzf', released(/\.tar\.gz$/), `--one-top-level=${folder}`, '--strip-components=1']);
    return [join(folder, 'dowser')];
  }
  cpSync(released(/^(mac(-arm64)?|win.*-unpacked)$/), folder, { recursive: true, verbatimSymlinks: true });
  return process.platform === 'darwin'
    ? [join(folder, 'Dowser.app/Contents/Resources/dowser')]
    : ['cmd', '/c', join(folder, 'bin', 'dowser.cmd')];
}

/** Downloads are forbidden and the model folder is empty, so the model can only be the packaged one. */
function firstLaunch(command) {
  const env = { DOWSER_MODEL_DIR: scratchFolder(), ELECTRON_OVERRIDE_DIST_PATH: undefined };
  return testHome(NOTES_WITH_PDF, { command, env });
}

test('the packaged window indexes a PDF and finds it by meaning, offline', async () => {
  const home = firstLaunch(unpack());
  // The folder is remembered while it lacks the PDF, so that reading and embedding are the window's work.
  await home.json(['config', 'ignore', '*.pdf']);
  await home.json(['add', home.notes, '--no-embed']);
  await home.json(['config', 'unignore', '*.pdf']);
  await checks.expectWindowFindsByMeaning(home);
  await checks.expectBareCommandStartsApp(home);
});

test('the packaged command and MCP server need no Node', async () => {
  const command = unpack();
  const home = firstLaunch(command);
  await checks.expectCommandFindsByMeaning(home);
  const { client, call } = await connect(home.env, command);
  onTestFinished(() => client.close());
  expect(names((await call('search', { query: 'rabies' })).hits)[0]).toBe('visit.pdf');
});

test('the fuses keep NODE_OPTIONS from loading code into the app', async () => {
  const home = firstLaunch(unpack());
  const script = join(home.base, 'extra.cjs');
  writeFileSync(script, 'console.log("loaded")');
  const { stdout } = await home.run(['--version'], { env: { NODE_OPTIONS: `--require=${script}` } });
  expect(stdout.trim()).toBe(manifest.version);
});

test.runIf(linux)('no other platform and no unused runtime is packaged', () => {
  const files = exec('tar', ['-tzf', released(/\.tar\.gz$/)]).split('\n');
  expect(files.filter((file) => /darwin|win32|musl|sharp|canvas|onnxruntime-web/.test(file))).toEqual([]);
  expect(files.filter((file) => file.endsWith('.onnx'))).toHaveLength(1);
});

// It changes the system, so it runs only as root, and never over an installed Dowser.
const mayInstall = linux && process.getuid() === 0 && spawnSync('dpkg', ['-s', 'dowser']).status === 1;

test.runIf(mayInstall)('the .deb installs, puts dowser on the PATH and leaves nothing behind', async () => {
  exec('dpkg', ['--install', released(/\.deb$/)]);
  const installed = exec('dpkg', ['--listfiles', 'dowser'])
    .split('\n')
    .filter((path) => path.includes('dowser'));
  try {
    expect(installed).toContain('/usr/share/applications/dowser.desktop');
    expect(installed).toContainEqual(expect.stringMatching(/icons\/.*\/dowser\.png$/));
    await checks.expectCommandFindsByMeaning(firstLaunch(['dowser']));
  } finally {
    exec('dpkg', ['--remove', 'dowser']);
  }
  expect(installed.filter(existsSync)).toEqual([]);
});
