import {
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isPlaceholder } from '../../src-main/platform/cloud-files.ts';
import { FILLER, indexedVault, writeFiles } from '../support/vault.ts';
import {
  addedVault,
  anotherEngine,
  holding,
  indexerOf,
  onLinux,
  onWindows,
  pathsHolding,
} from './support.ts';

const reasons = async ({ engine, nameOf }) =>
  Object.fromEntries((await engine.status()).skipped.map((file) => [nameOf(file), file.reason]));

test('changes made while closed are found at start, and nothing else is touched', async () => {
  const vault = await indexedVault({ ...FILLER, 'a.md': 'walrus', 'b.md': 'badger' });
  await vault.engine.close();
  // As a sync tool may: same size, same modification time.
  const { atime, mtime } = statSync(vault.path('a.md'));
  vault.write({ 'a.md': 'marten', 'c.md': 'heron' });
  utimesSync(vault.path('a.md'), atime, mtime);
  rmSync(vault.path('b.md'));
  const engine = anotherEngine(vault);
  expect(await engine.index({ embed: false })).toMatchObject({
    added: 1,
    updated: 1,
    removed: 1,
    unchanged: 6,
  });
  expect(await pathsHolding(engine, 'marten')).toEqual([vault.path('a.md')]);
  expect(await engine.index({ embed: false })).toMatchObject({
    added: 0,
    updated: 0,
    removed: 0,
    unchanged: 8,
  });
});

test('a folder that is missing, or whose place an empty one has taken, is offline and keeps its notes', async () => {
  const vault = await indexedVault({ 'a.md': 'walrus' });
  const away = join(vault.base, 'away');
  for (const change of [() => renameSync(vault.notes, away), () => mkdirSync(vault.notes)]) {
    change();
    expect(await vault.engine.index({ embed: false })).toMatchObject({ removed: 0 });
    const status = await vault.engine.status();
    expect(status.folders).toMatchObject([{ state: 'offline', notes: 1 }]);
    expect(status.problems.map(({ kind }) => kind)).toContain('offline-folder');
    expect(await holding(vault, 'walrus')).toEqual(['a.md']);
  }
  rmSync(vault.notes, { recursive: true });
  renameSync(away, vault.notes);
  expect(await vault.index()).toMatchObject({ unchanged: 1 });
  expect((await vault.engine.status()).folders).toMatchObject([{ state: 'ready' }]);
});

test('one new file in a folder that was offline has all of it scanned', async () => {
  const vault = await addedVault({ 'a.md': 'walrus' });
  const indexer = indexerOf(vault);
  await indexer.reconcile();
  renameSync(vault.notes, join(vault.base, 'away'));
  await indexer.reconcile([vault.path('a.md')]);
  vault.write({ 'b.md': 'heron' });
  expect(await indexer.reconcile([vault.path('b.md')])).toMatchObject({ added: 1, removed: 1 });
  expect((await vault.engine.status()).folders).toMatchObject([{ state: 'ready' }]);
});

test('a file that vanishes between the scan and its reading leaves no entry', async () => {
  const vault = await addedVault({ 'a.md': 'walrus', 'b.md': 'heron' });
  // The first step is the scan, and ends before the reading thread has started.
  const indexer = indexerOf(vault);
  await indexer.reconcile(undefined, () => rmSync(vault.path('a.md'), { force: true }));
  await indexer.reconcile([vault.path('b.md')]);
  expect((await vault.engine.status()).skipped).toEqual([]);
  expect(await holding(vault, 'heron')).toEqual(['b.md']);
});

test("hidden and tool folders are left out, and so is what the user's patterns name", async () => {
  const left = ['.git/a.md', '.b.md', 'x/node_modules/c.md', 'logseq/bak/d.md', '~$e.md', 'Trash/f.md'];
  const kept = ['archive/old.md', 'keep.txt', 'scratch.txt', 'x/archive/new.md'];
  const vault = await indexedVault(Object.fromEntries([...left, ...kept].map((name) => [name, 'walrus'])));
  expect(await holding(vault, 'walrus')).toEqual(kept);
  await vault.engine.updateSettings({ ignore: ['/archive/', '*.txt', '!keep.txt'] });
  await vault.index();
  expect(await holding(vault, 'walrus')).toEqual(['keep.txt', 'x/archive/new.md']);
  await vault.engine.updateSettings({ ignore: [] });
  await vault.index();
  expect(await holding(vault, 'walrus')).toEqual(kept);
});

test('nested folders index a note once, and each can be removed by itself', async () => {
  const vault = await indexedVault({ 'a.md': 'walrus', 'in/b.md': 'walrus', 'in2/c.md': 'walrus' });
  const all = ['a.md', 'in/b.md', 'in2/c.md'];
  await vault.engine.addFolders([vault.path('in'), vault.path('in2'), `${vault.notes}/`]);
  expect(await vault.index()).toMatchObject({ added: 0, unchanged: 3 });
  await vault.engine.removeFolder(vault.path('in2'));
  expect(await holding(vault, 'walrus')).toEqual(all);
  await vault.engine.removeFolder(vault.notes);
  expect(await holding(vault, 'walrus')).toEqual(['in/b.md']);
});

test.skipIf(onWindows)(
  'links are never followed, and those that leave or lead nowhere are listed',
  async () => {
    const vault = await addedVault({ 'in/a.md': 'walrus' });
    writeFiles(vault.base, { 'out/b.md': 'walrus' });
    const links = {
      'in/loop': '..',
      'twin.md': 'in/a.md',
      'self.md': 'self.md',
      out: '../out',
      'b.md': '../out/b.md',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, vault.path(name));
    symlinkSync(vault.notes, join(vault.base, 'alias'));
    await vault.engine.addFolders([join(vault.base, 'alias')]);
    await vault.index();
    expect(await holding(vault, 'walrus')).toEqual(['in/a.md']);
    expect(await reasons(vault)).toEqual({
      'b.md': expect.stringContaining('outside the indexed folders'),
      out: expect.stringContaining('outside the indexed folders'),
      'self.md': expect.stringContaining('leads nowhere'),
    });
  },
);

test.runIf(onLinux)('any legal name is indexed once, and stays put on a second run', async () => {
  const names = [
    'new\nline.md',
    `"q" 'x' %_*?[a].md`,
    'back\\slash.md',
    ' .md',
    '-rf.MD',
    '😀/猫.md',
    'café.md',
    'cafe\u0301.md',
    '\ufffd.md',
    'dir.md/a.md',
    `${'n'.repeat(252)}.md`,
  ];
  const vault = await addedVault(Object.fromEntries(names.map((name) => [name, 'walrus'])));
  for (const name of ['th\xe9.md', 'caf\xe9.md'])
    writeFileSync(Buffer.from(vault.path(name), 'latin1'), 'walrus');
  await vault.engine.updateSettings({ ignore: ['nothing'] });
  await vault.index();
  expect(await holding(vault, 'walrus')).toEqual([...names, 'thé.md', 'caf%E9.md'].sort());
  expect(await vault.index()).toMatchObject({ added: 0, updated: 0, removed: 0 });
});

test('a file with a size and no blocks is a cloud placeholder on macOS and Windows', () => {
  const verdicts = (size, blocks) =>
    ['darwin', 'win32', 'linux'].map((os) => isPlaceholder({ size, blocks }, os));
  expect(verdicts(5000, 0)).toEqual([true, true, false]);
  expect(verdicts(300, 0)).toEqual([true, false, false]);
  expect([...verdicts(5000, 16), ...verdicts(0, 0)]).not.toContain(true);
});

test.runIf(onLinux)(
  'a placeholder is not read: it keeps its old text, or waits under its name',
  async ({ skip }) => {
    const vault = await indexedVault({ 'old.md': 'walrus' });
    // A sparse file looks just like one.
    for (const name of ['old.md', 'heron.md']) {
      vault.write({ [name]: '' });
      truncateSync(vault.path(name), 5000);
    }
    skip(statSync(vault.path('old.md')).blocks > 0, 'this disk has no sparse files');
    const indexer = indexerOf(vault);
    Object.defineProperty(process, 'platform', { value: 'darwin' });
    onTestFinished(() => {
      Object.defineProperty(process, 'platform', { value: 'linux' });
      return indexer.close();
    });
    await indexer.reconcile();
    expect(await holding(vault, 'walrus')).toEqual(['old.md']);
    expect(await holding(vault, 'heron')).toEqual(['heron.md']);
    expect(await reasons(vault)).toEqual({ 'heron.md': expect.stringContaining('in the cloud') });
    vault.write({ 'heron.md': 'badger' });
    await indexer.reconcile();
    expect(await holding(vault, 'badger')).toEqual(['heron.md']);
    expect(await reasons(vault)).toEqual({});
  },
);

test('marks follow a renamed note and a renamed folder, but not a copy or one note that leaves', async () => {
  const vault = await indexedVault({
    'a.md': 'one',
    'work/b.md': 'two words',
    'home/c.md': 'three words now',
    'home/d.md': 'x',
  });
  const marks = { 'a.md': 'vital', work: 'trivial', 'work/b.md': 0.7, home: 0.1 };
  for (const [name, mark] of Object.entries(marks)) await vault.engine.setImportance(vault.path(name), mark);
  const marksAfter = async (moves) => {
    for (const [from, to] of moves) renameSync(vault.path(from), vault.path(to));
    await vault.index();
    const now = Object.entries((await vault.engine.settings()).marks);
    return Object.fromEntries(now.map(([path, mark]) => [vault.nameOf({ path }), mark]));
  };
  vault.write({ 'copy.md': 'one' });
  const others = { job: 'trivial', 'job/b.md': 0.7, home: 0.1 };
  expect(
    await marksAfter([
      ['a.md', 'z.md'],
      ['work', 'job'],
      ['home/c.md', 'c.md'],
    ]),
  ).toEqual({ 'z.md': 'vital', ...others });
  // A new note under the old name has a mark of its own.
  vault.write({ 'a.md': 'another' });
  await vault.engine.setImportance(vault.path('a.md'), 0.3);
  expect(await marksAfter([['z.md', 'y.md']])).toEqual({ 'y.md': 'vital', 'a.md': 0.3, ...others });
});
