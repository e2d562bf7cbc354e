import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { reference, REFERENCE } from '../../scripts/reference.ts';
import { progressLine } from '../../src-main/cli/progress.ts';
import { CLI, NOTES, testHome } from './dowser.ts';

const windows = process.platform === 'win32';
const ESC = '\x1b';

test('control characters in notes, names and queries never reach the terminal', async () => {
  const nasty = `${ESC}]0;title\x07${ESC}[2J\x9b31m\u202e`;
  const name = windows ? 'odd\u202e' : `odd\n${nasty}`;
  const home = testHome({
    ...NOTES,
    [`${name}.md`]: `# Walrus ${nasty}\n\nThe walrus ${nasty} sleeps.`,
    [`${name}.pdf`]: 'x',
  });
  await home.json(['add', 'notes', '--no-embed']);
  const calls = [
    ['search', 'walrus'],
    ['search', 'walrus', '--json'],
    ['search', 'walrus', '--refs', '--mode', nasty],
    ['ask', 'walrus sleeps'],
    ['status'],
    ['related', nasty],
    [nasty],
  ];
  for (const args of calls) {
    const { stdout, stderr } = await home.run(args);
    expect(stdout + stderr).toMatch(/\ufffd|\\u202e/);
    expect((stdout + stderr).replace(/[\n\t]/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect((await home.json(['search', 'walrus'])).hits[0].path).toBe(home.path(`${name}.md`));
});

test.runIf(process.platform === 'linux')('a terminal gets highlights, unless NO_COLOR is set', async () => {
  // util-linux's `script` gives the command a real terminal.
  const home = testHome(NOTES, {
    command: ['script', '-qe', '/dev/null', '-c'],
    env: { TERM: 'xterm-256color', CI: undefined },
  });
  const onTerminal = async (call, env) =>
    (await home.run([`'${process.execPath}' '${CLI}' ${call}`], { env })).stdout;
  await onTerminal('add notes --no-embed');
  expect(await onTerminal('search euros')).toContain(`${ESC}[33meuros${ESC}[39m`);
  const plain = await onTerminal('search euros', { NO_COLOR: '1' });
  expect(plain).toContain('4,200 euros');
  expect(plain).not.toContain(ESC);
});

test.runIf(process.platform === 'linux')(
  'rebuild asks before it gives up an index that it cannot unlock',
  async () => {
    const home = testHome(NOTES, { command: ['script', '-qe', '/dev/null', '-c'] });
    const onTerminal = (call, DOWSER_KEY, input) =>
      home.run([`'${process.execPath}' '${CLI}' ${call}`], { env: { DOWSER_KEY }, input });
    await onTerminal('add notes --no-embed', 'right');
    expect(await onTerminal('rebuild --no-embed', 'wrong', 'n\n')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('left as it is'),
    });
    expect((await onTerminal('search euros', 'right')).status).toBe(0);
    expect((await onTerminal('rebuild --no-embed', 'new', 'y\n')).stdout).toContain('a new key');
  },
);

test('progress shows a bar and the time left', () => {
  const activity = { words: null, download: null, meaning: { done: 1200, total: 4800, secondsLeft: 185 } };
  expect(progressLine(activity, true)).toBe(
    'Embedding passages █████░░░░░░░░░░░░░░░ 1,200 of 4,800, 3 min left',
  );
  expect(progressLine({ ...activity, meaning: null }, true)).toBeNull();
});

test('--version and help', async () => {
  const home = testHome();
  expect(await home.run(['--version'])).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: '' });
  expect((await home.run(['search', 'roof', '-h'])).stdout).toMatch(/--half-life.*Examples:/s);
});

test('the command reference is current (`npm run reference` writes it)', () => {
  expect(readFileSync(REFERENCE, 'utf8')).toBe(reference());
});

test.skipIf(windows)('on too old a Node it moves to the cached one, or says so', async () => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'24.0.0'})`;
  const home = testHome(NOTES, { command: [process.execPath, '--import', pretend, CLI] });
  const env = { XDG_CACHE_HOME: join(home.base, 'cache') };
  expect(await home.run(['status'], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/too old.*26/),
  });

  const bin = join(env.XDG_CACHE_HOME, 'dowser-tools/node-26/bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(process.execPath, join(bin, 'node'));
  expect(await home.json(['status'], { env })).toMatchObject({ notes: 0 });
  expect((await home.run(['search'], { env })).status).toBe(2);
});
