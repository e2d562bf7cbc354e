import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { names, testHome } from '../cli/dowser.ts';
import { connect } from '../mcp/client.ts';
import { describeWithShared } from '../support/shared.ts';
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

/** Downloads are forbidden and the model folder is empty, so the models can only be the packaged ones. */
function firstLaunch(command, more = {}) {
  const env = { DOWSER_MODEL_DIR: scratchFolder(), ELECTRON_OVERRIDE_DIST_PATH: undefined, ...more };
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
  const home = firstLaunch(command, { DOWSER_KEY: 'a passphrase' });
  await checks.expectCommandFindsByMeaning(home);
  await checks.expectAskAnswers(home);
  expect(await home.json(['status'])).toMatchObject({ encrypted: true });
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
  expect(files.filter((file) => file.endsWith('.onnx'))).toHaveLength(2);
});

test.runIf(linux)('the notices cover what is packaged, and code under the LGPL can be replaced', () => {
  const resources = join(released(/linux-\w+$/), 'resources');
  const lines = readFileSync(join(resources, 'THIRD-PARTY-NOTICES.txt'), 'utf8').split('\n');
  const names = [
    'sqlite-vec',
    'ONNX Runtime',
    'Tesseract',
    'libheif',
    'all-MiniLM',
    'ms-marco',
    'mermaid',
    'KaTeX',
  ];
  expect(names.filter((name) => !lines.some((line) => line.startsWith(name)))).toEqual([]);
  for (const file of ['libheif-js/libheif-wasm/libheif.wasm', 'wasm-vips/lib/vips.wasm']) {
    expect(existsSync(join(resources, 'app.asar.unpacked/node_modules', file))).toBe(true);
  }
});

test.runIf(linux)('no binary needs a newer glibc than the .deb asks for', () => {
  const folder = released(/linux-\w+$/);
  const needed = readdirSync(folder, { recursive: true })
    .filter((file) => /(\.node|\.so|\.so\.1|dowser-app)$/.test(file))
    .flatMap((file) => [...exec('objdump', ['-p', join(folder, file)]).matchAll(/GLIBC_2\.(\d+)/g)])
    .map(([, minor]) => Number(minor));
  const depends = exec('dpkg-deb', ['--field', released(/\.deb$/), 'Depends']);
  expect(depends).toContain(`libc6 (>= 2.${Math.max(...needed)})`);
});

test.runIf(linux)('the .deb is under 170 MB', () => {
  expect(statSync(released(/\.deb$/)).size).toBeLessThan(170e6);
});

// It changes the system, so it runs only as root, and never over an installed Dowser.
const mayInstall = linux && process.getuid() === 0 && spawnSync('dpkg', ['-s', 'dowser']).status === 1;

/** Returns the installed paths that are Dowser's own. */
async function whileInstalled(work) {
  try {
    exec('apt-get', ['install', '--yes', '--no-install-recommends', released(/\.deb$/)]);
    await work(firstLaunch(['dowser']));
    return exec('dpkg', ['--listfiles', 'dowser'])
      .split('\n')
      .filter((path) => /dowser/.test(path));
  } finally {
    exec('dpkg', ['--remove', 'dowser']);
  }
}

test.runIf(mayInstall)('the .deb installs, puts dowser on the PATH and leaves nothing behind', async () => {
  const installed = await whileInstalled(checks.expectCommandFindsByMeaning);
  expect(installed).toContain(`/usr/share/applications/${manifest.desktopName}`);
  expect(installed).toContainEqual(expect.stringMatching(/icons\/.*\/dowser\.png$/));
  expect(installed.filter(existsSync)).toEqual([]);
});

describeWithShared("a household's files", 'data/household.tsv', (table) => {
  test('the packaged command finds every phrase, offline', async () => {
    const search = (home) => checks.expectHouseholdFound(home, table);
    await (mayInstall ? whileInstalled(search) : search(firstLaunch(unpack())));
  });
});
