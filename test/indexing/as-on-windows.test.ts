// What Windows does differently, imitated where the index is written on the test's own thread.
import * as fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { indexPath } from '../../src-main/store/files.ts';
import { FILLER, indexedVault } from '../support/vault.ts';
import { addedVault, anotherEngine, holding, onLinux, pathsHolding } from './support.ts';

vi.mock('node:fs', { spy: true });
const real = await vi.importActual('node:fs');

const ON_THIS_THREAD = { indexThread: false };

function imitate(name, imitation) {
  vi.mocked(fs[name]).mockImplementation(imitation);
  onTestFinished(() => vi.mocked(fs[name]).mockReset());
}

test("OneDrive's files and folders, which are listed as links, are indexed or left out as any others", async () => {
  const vault = await addedVault(
    { 'in/a.md': 'walrus', 'node_modules/b.md': 'walrus', 'logseq/bak/c.md': 'walrus' },
    ON_THIS_THREAD,
  );
  const asLink = ({ name }) => ({
    name,
    isSymbolicLink: () => true,
    isDirectory: () => false,
    isFile: () => false,
  });
  imitate('readdirSync', (path, options) => {
    const entries = real.readdirSync(path, options);
    return options?.withFileTypes ? entries.map(asLink) : entries;
  });
  await vault.index();
  expect(await holding(vault, 'walrus')).toEqual(['in/a.md']);
});

test('files whose ids differ only past 2^53 are told apart', async () => {
  const vault = await addedVault({ 'a.md': 'walrus', 'b.md': 'badger' }, ON_THIS_THREAD);
  for (const name of ['a.md', 'b.md']) real.utimesSync(vault.path(name), 1e9, 1e9);
  imitate('lstatSync', (path, options) => {
    const stats = real.lstatSync(path, options);
    if (!String(path).endsWith('.md')) return stats;
    const ino = 2n ** 62n + BigInt(String(real.readFileSync(path)) === 'walrus');
    return Object.assign(stats, options?.bigint ? { ino } : { ino: Number(ino), birthtimeMs: 0 });
  });
  await vault.index();
  await vault.engine.setImportance(vault.path('a.md'), 'vital');
  real.renameSync(vault.path('a.md'), vault.path('c.md'));
  real.renameSync(vault.path('b.md'), vault.path('d.md'));
  await vault.index();
  expect((await vault.engine.settings()).marks).toEqual({ [vault.path('c.md')]: 'vital' });
});

test.runIf(onLinux)('a damaged index is closed before it is renamed', async () => {
  const vault = await indexedVault(FILLER);
  await vault.engine.close();
  const path = indexPath(vault.dataDir);
  const timesOpen = () =>
    real
      .readdirSync('/proc/self/fd')
      .filter(
        (fd) =>
          real.statSync(`/proc/self/fd/${fd}`, { throwIfNoEntry: false })?.ino === real.statSync(path).ino,
      ).length;
  const before = timesOpen();
  imitate('renameSync', (from, to) => {
    if (timesOpen() > before) throw Object.assign(new Error('busy'), { code: 'EBUSY' });
    real.renameSync(from, to);
  });
  real.writeFileSync(path, real.readFileSync(path).fill(0xa5, 2 * 16384), { flag: 'r+' });
  const engine = anotherEngine(vault, { ...ON_THIS_THREAD, searchThread: true });
  expect(await pathsHolding(engine, 'bowline')).toHaveLength(1);
  expect(fs.renameSync).toHaveBeenCalledOnce();
});

test.each(['D:\\', '\\\\server\\share\\'])(
  'the ignore rules hold below the root %s, and stop there',
  async (root) => {
    vi.resetModules();
    vi.doMock('node:path', async (original) => (await original()).win32);
    onTestFinished(() => vi.doUnmock('node:path'));
    const { IgnoreRules } = await import('../../src-main/ingest/discover/ignore-rules.ts');
    const rules = new IgnoreRules({ folders: [root], ignore: [`${root}Tax`, 'work\\private'] });
    const paths = ['a.md', 'work\\a.md', 'Tax\\a.md', 'work\\private\\a.md', '$RECYCLE.BIN\\a.md'];
    expect(paths.filter((path) => !rules.leavesOut(root + path, false))).toEqual(['a.md', 'work\\a.md']);
    expect(rules.leavesOut('\\\\other\\share\\a.md', false)).toBe(false);
  },
);
