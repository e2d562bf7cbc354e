import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, names, NOTES, testHome } from '../cli/dowser.ts';
import { onLinux } from './support.ts';

const SECRETS = ['qzxvbrtwk', 'wkrtplmzq', 'vbnmqrtzx'];
const [WORD, NAME, SEARCH] = SECRETS;
const FILES = { ...NOTES, [`${NAME}.md`]: `The safe opens with ${WORD}.` };

const filesOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]));
const inTheClear = ({ dataDir }) =>
  SECRETS.filter((word) => Object.values(filesOf(dataDir)).some((bytes) => bytes.includes(word)));
const find = async (home, env = {}) =>
  names((await home.json(['search', '--mode', 'fts', WORD], { env })).hits);

async function expectRefusal(home, env, message) {
  const { 'index.sqlite': before } = filesOf(home.dataDir);
  for (const call of [
    ['search', WORD],
    ['status'],
    ['index', '--no-embed'],
    ['add', 'notes', '--no-embed'],
  ]) {
    const { status, stderr } = await home.run(call, { env });
    expect([status, stderr], call[0]).toEqual([1, expect.stringMatching(message)]);
  }
  const after = filesOf(home.dataDir);
  expect(Object.keys(after).filter((name) => /^index.*sqlite$/.test(name))).toEqual(['index.sqlite']);
  expect(after['index.sqlite'] === before).toBe(true);
}

test('with no keyring and no passphrase it works, and says why it is not encrypted', async () => {
  const home = testHome(FILES);
  await home.json(['add', 'notes', '--no-embed']);
  expect(await home.json(['status'])).toMatchObject({
    encrypted: false,
    whyUnencrypted: expect.stringMatching(/no keyring.*DOWSER_KEY/),
  });
  expect(inTheClear(home)).toEqual([WORD, NAME]);
});

test('a passphrase encrypts an index that exists, with its searches, and no other opens it', async () => {
  const home = testHome(FILES);
  await home.json(['add', 'notes', '--no-embed']);
  await home.json(['mark', 'notes/roof.md', 'vital']);
  const settingsPath = join(home.dataDir, 'settings.json');
  const settings = () => JSON.parse(readFileSync(settingsPath, 'utf8'));
  writeFileSync(settingsPath, JSON.stringify({ ...settings(), recentSearches: [SEARCH] }));
  // As a kill in the middle of an earlier try leaves it.
  writeFileSync(join(home.dataDir, 'index.sqlite.encrypting'), WORD);
  const env = { DOWSER_KEY: 'correct horse' };
  expect(await home.json(['index', '--no-embed'], { env })).toMatchObject({
    added: 0,
    updated: 0,
    notices: [],
  });
  expect(inTheClear(home)).toEqual([]);
  expect(await home.json(['status'], { env })).toMatchObject({ encrypted: true, whyUnencrypted: null });
  expect(await find(home, env)).toEqual([`${NAME}.md`]);

  await expectRefusal(home, {}, /Set DOWSER_KEY/);
  await expectRefusal(home, { DOWSER_KEY: 'wrong' }, /not its passphrase.*dowser rebuild/);
  expect((await home.run(['rebuild', '--no-embed'])).status).toBe(1);
  renameSync(join(home.dataDir, 'key.json'), join(home.base, 'key.json'));
  await expectRefusal(home, env, /key\.json/);

  const fresh = { DOWSER_KEY: 'battery staple' };
  expect(await home.run(['rebuild', '--no-embed'], { env: fresh })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/a new key/),
  });
  expect(await find(home, fresh)).toEqual([`${NAME}.md`]);
  expect(settings()).toMatchObject({ folders: [home.notes], marks: { [home.path('roof.md')]: 'vital' } });
  expect(inTheClear(home)).toEqual([]);
});

test('a kill while it is being encrypted loses nothing', async () => {
  const many = Array.from({ length: 1500 }, (_, i) => [
    `many/${i}.md`,
    `Entry ${i}. ${'lorem ipsum '.repeat(200)}`,
  ]);
  const home = testHome({ ...FILES, ...Object.fromEntries(many) });
  const { added } = await home.json(['add', 'notes', '--no-embed']);
  const env = { DOWSER_KEY: 'correct horse' };
  const child = home.start(['index', '--no-embed'], env);
  const exit = once(child, 'exit');
  while (child.exitCode === null && !existsSync(join(home.dataDir, 'index.sqlite.encrypting')))
    await new Promise(setImmediate);
  child.kill('SIGKILL');
  await exit;
  expect(await find(home, env)).toEqual([`${NAME}.md`]);
  expect(await home.json(['index', '--no-embed'], { env })).toMatchObject({ unchanged: added });
  expect(inTheClear(home)).toEqual([]);
});

const hasKeyring = onLinux && spawnSync('gnome-keyring-daemon', ['--version']).status === 0;

/** GNOME's keyring, on a bus and in a home of its own. */
async function startKeyring({ base }) {
  const run = join(base, 'run');
  mkdirSync(run, { mode: 0o700 });
  const own = { PATH: process.env.PATH, HOME: base, XDG_RUNTIME_DIR: run };
  const script =
    'printf pw | gnome-keyring-daemon --unlock --components=secrets >/dev/null; echo "$DBUS_SESSION_BUS_ADDRESS"; read end';
  const session = spawn('dbus-run-session', ['--', 'sh', '-c', script], {
    env: own,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  onTestFinished(async () => {
    session.stdin.end();
    await once(session, 'exit');
  });
  const bus = { DBUS_SESSION_BUS_ADDRESS: String(await once(session.stdout, 'data')).trim() };
  const send = (...call) =>
    execFileSync('dbus-send', ['--session', '--print-reply', '--dest=org.freedesktop.secrets', ...call], {
      env: { ...own, ...bus },
    });
  const login = '/org/freedesktop/secrets/collection/login';
  return {
    env: { ...own, ...bus, DOWSER_NO_KEYRING: '' },
    lock: () =>
      send('/org/freedesktop/secrets', 'org.freedesktop.Secret.Service.Lock', `array:objpath:${login}`),
    loseKey: () => send(`${login}/1`, 'org.freedesktop.Secret.Item.Delete'),
  };
}

describe.runIf(hasKeyring)('with a keyring', () => {
  test('a new index is encrypted, and opens with no set-up: moved, and with a stripped environment', async () => {
    const home = testHome(FILES);
    const { env } = await startKeyring(home);
    await home.json(['add', 'notes', '--no-embed'], { env });
    expect(await home.json(['status'], { env })).toMatchObject({ encrypted: true });
    expect(inTheClear(home)).toEqual([]);
    const moved = join(home.base, 'moved');
    renameSync(home.dataDir, moved);
    const stripped = {
      PATH: env.PATH,
      HOME: env.HOME,
      XDG_RUNTIME_DIR: env.XDG_RUNTIME_DIR,
      DOWSER_DATA_DIR: moved,
    };
    expect(
      String(execFileSync(process.execPath, [CLI, 'search', '--mode', 'fts', WORD], { env: stripped })),
    ).toContain(NAME);
  });

  test('a lost key is recovered from, and a locked keyring is only waited for', async () => {
    const home = testHome(FILES);
    const { env, lock, loseKey } = await startKeyring(home);
    await home.json(['add', 'notes', '--no-embed'], { env });
    loseKey();
    await expectRefusal(home, env, /no longer holds its key.*dowser rebuild/);
    await home.json(['rebuild', '--no-embed'], { env });
    expect(await find(home, env)).toEqual([`${NAME}.md`]);

    lock();
    await expectRefusal(home, env, /Unlock the keyring/);
    expect((await home.run(['rebuild', '--no-embed'], { env })).stderr).toMatch(/Unlock the keyring/);
    rmSync(home.dataDir, { recursive: true });
    expect((await home.run(['add', 'notes', '--no-embed'], { env })).stderr).toMatch(/keyring is locked/);
    expect(existsSync(join(home.dataDir, 'index.sqlite'))).toBe(false);
  });
});
