import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { Revisits } from '../../src-main/ingest/discover/revisits.ts';
import { FILLER, writeFiles } from '../support/vault.ts';
import {
  anotherEngine,
  eventually,
  freshBuild,
  holding,
  onLinux,
  pathsHolding,
  watchedVault,
} from './support.ts';

test('a note that is created, saved, renamed and deleted shows each time', async () => {
  const vault = await watchedVault();
  vault.write({ 'a.md': 'walrus' });
  await eventually(() => holding(vault, 'walrus')).toEqual(['a.md']);
  vault.write({ 'a.md': 'heron' });
  await eventually(() => holding(vault, 'heron')).toEqual(['a.md']);
  expect(await holding(vault, 'walrus')).toEqual([]);
  renameSync(vault.path('a.md'), vault.path('other/b.md'));
  await eventually(() => holding(vault, 'heron')).toEqual(['other/b.md']);
  rmSync(vault.path('other/b.md'));
  await eventually(() => holding(vault, 'heron')).toEqual([]);
});

test("editors' atomic saves show, and the note keeps its mark", async () => {
  const vault = await watchedVault({ 'a.md': 'walrus' });
  const note = vault.path('a.md');
  await vault.engine.setImportance(note, 'vital');
  for (const [temporary, word] of [
    ['.a.md.swp', 'heron'],
    ['a.md.tmp', 'badger'],
    ['a.new.md', 'otter'],
  ]) {
    vault.write({ [temporary]: word });
    renameSync(vault.path(temporary), note);
    await eventually(() => holding(vault, word)).toEqual(['a.md']);
  }
  renameSync(note, `${note}~`);
  writeFileSync(note, 'marten');
  rmSync(`${note}~`);
  await eventually(() => holding(vault, 'marten')).toEqual(['a.md']);
  expect((await vault.engine.settings()).marks).toEqual({ [note]: 'vital' });
});

test('folders that arrive nested, move or are made anew are indexed, and watched from then on', async () => {
  const vault = await watchedVault();
  const expectWatched = async (name, ...words) => {
    for (const word of words) {
      vault.write({ [name]: word });
      await eventually(() => holding(vault, word)).toEqual([name]);
    }
  };
  await expectWatched('a/b/c/d.md', 'walrus', 'heron');
  renameSync(vault.path('a'), vault.path('z'));
  await eventually(() => holding(vault, 'heron')).toEqual(['z/b/c/d.md']);
  await expectWatched('z/b/c/d.md', 'badger');

  writeFiles(join(vault.base, 'new'), { 'p/q/r.md': 'otter' });
  rmSync(vault.path('z'), { recursive: true });
  renameSync(join(vault.base, 'new'), vault.path('z'));
  await eventually(() => holding(vault, 'otter')).toEqual(['z/p/q/r.md']);
  await expectWatched('z/p/q/r.md', 'marten', 'stoat');
  expect(await holding(vault, 'badger')).toEqual([]);
});

test('a checkout of thousands of files, and the one back, end as a fresh build does', async () => {
  const vault = await watchedVault();
  const branch = (from, to, word) =>
    Object.fromEntries(
      Array.from({ length: to - from }, (_, i) => [`d${(from + i) % 40}/e/${from + i}.md`, `${word} ${i}`]),
    );
  vault.write(branch(0, 2000, 'walrus'));
  for (let i = 0; i < 10; i++) rmSync(vault.path(`d${i}`), { recursive: true });
  vault.write(branch(1500, 2500, 'heron'));
  const { contents } = await freshBuild(vault);
  await eventually(() => snapshot(vault.dataDir)).toEqual(contents);
});

test('an added folder that is hidden, or lies in an ignored one, is watched', async () => {
  const vault = await watchedVault({ '.hidden/a.md': 'walrus', 'node_modules/kit/b.md': 'walrus' });
  await vault.engine.addFolders([vault.path('.hidden'), vault.path('node_modules/kit')]);
  await eventually(() => holding(vault, 'walrus')).toHaveLength(2);
  vault.write({ '.hidden/a.md': 'heron', 'node_modules/kit/b.md': 'heron' });
  await eventually(() => holding(vault, 'heron')).toEqual(['.hidden/a.md', 'node_modules/kit/b.md']);
});

test.runIf(onLinux)('changes under names that are not UTF-8, or very long, show', async () => {
  const vault = await watchedVault();
  const raw = (name) => Buffer.from(vault.path(name), 'latin1');
  mkdirSync(raw('caf\xe9/menu'), { recursive: true });
  for (const word of ['walrus', 'heron']) {
    writeFileSync(raw('caf\xe9/menu/th\xe9.md'), word);
    await eventually(() => holding(vault, word)).toEqual(['café/menu/thé.md']);
  }
  const long = `${`${'n'.repeat(250)}/`.repeat(14)}a.md`;
  for (const word of ['badger', 'otter']) {
    vault.write({ [long]: word });
    await eventually(() => holding(vault, word)).toEqual([long]);
  }
});

test('a folder that is unplugged keeps its notes, and is caught up with when it returns', async () => {
  const vault = await watchedVault({ 'a.md': 'walrus' });
  const state = async () => (await vault.engine.status()).folders[0].state;
  const away = join(vault.base, 'away');
  renameSync(vault.notes, away);
  await eventually(state).toBe('offline');
  expect(await holding(vault, 'walrus')).toEqual(['a.md']);
  writeFiles(away, { 'a.md': 'heron' });
  renameSync(away, vault.notes);
  await eventually(() => holding(vault, 'heron')).toEqual(['a.md']);
  expect(await state()).toBe('ready');
  vault.write({ 'a.md': 'badger' });
  await eventually(() => holding(vault, 'badger')).toEqual(['a.md']);
});

test('a folder that is emptied loses its notes, and stays ready', async () => {
  const vault = await watchedVault();
  renameSync(vault.path('other'), join(vault.base, 'other'));
  await eventually(() => vault.engine.status()).toMatchObject({ notes: 0, folders: [{ state: 'ready' }] });
  vault.write({ 'a.md': 'walrus' });
  await eventually(() => holding(vault, 'walrus')).toEqual(['a.md']);
});

test('settings changed by another process take effect', async () => {
  const vault = await watchedVault();
  const other = anotherEngine(vault);
  writeFiles(join(vault.base, 'more'), { 'a.md': 'walrus' });
  await other.addFolders([join(vault.base, 'more')]);
  await eventually(() => holding(vault, 'walrus')).toEqual(['../more/a.md']);
  await other.updateSettings({ ignore: ['knots.md'] });
  await eventually(() => holding(vault, 'bowline')).toEqual([]);
});

test('while paused nothing is indexed and no lock is held; resuming catches up', async () => {
  const vault = await watchedVault();
  await vault.engine.setPaused(true);
  vault.write({ 'a.md': 'walrus' });
  await expect(vault.engine.index({ embed: false })).rejects.toMatchObject({ code: 'cancelled' });
  const other = anotherEngine(vault);
  expect(await other.index({ embed: false })).toMatchObject({ added: 1 });
  vault.write({ 'b.md': 'heron' });
  await vault.engine.setPaused(false);
  await eventually(() => pathsHolding(other, 'heron')).toEqual([vault.path('b.md')]);
});

test('pausing and resuming in quick succession in the middle of a run loses nothing', async () => {
  const vault = await watchedVault();
  vault.write(Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`${i}.md`, `walrus ${i}`])));
  vault.engine.keepCurrent();
  await Promise.all([true, false, true, false].map((paused) => vault.engine.setPaused(paused)));
  await eventually(async () => (await vault.engine.status()).notes).toBe(300 + Object.keys(FILLER).length);
});

test('a large log that grows is read again after a rest', async () => {
  const vault = await watchedVault({ 'big.log': `${' '.repeat(2 ** 21)}\nwalrus\n` });
  await eventually(() => holding(vault, 'walrus')).toEqual(['big.log']);
  appendFileSync(vault.path('big.log'), 'heron\n');
  await eventually(() => holding(vault, 'heron')).toEqual(['big.log']);
});

test('a rest grows with the size of a text file, and a retry with the length of a failure', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const start = Date.now();
  const visits = [];
  const revisits = new Revisits((path) => {
    visits.push(`${path} ${(Date.now() - start) / 1000}`);
    if (path === 'busy.md') revisits.retry(path);
  });
  const files = [
    ['big.log', 10],
    ['small.md', 1],
    ['big.pdf', 10],
  ].map(([path, mb]) => ({ path, size: mb * 2 ** 20 }));
  for (const file of files) revisits.wasRead(file);
  expect(files.map((file) => revisits.postpones(file, file.path))).toEqual([true, false, false]);
  revisits.retry('busy.md');
  vi.advanceTimersByTime(30_000);
  expect(visits).toEqual([...[1, 2, 4, 8, 16].map((second) => `busy.md ${second}`), 'big.log 20']);
  expect(revisits.postpones(files[0], 'big.log')).toBe(false);
});

test('a folder is looked at again if a scan found a file so new that the watcher may not tell of it', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const visits = [];
  const revisits = new Revisits((path) => visits.push(path));
  const made = (path, msAgo) => [{ path, changed: (Date.now() - msAgo) * 1000 }];
  revisits.foundNew(made('new/a.md', 100), 'new');
  revisits.foundNew(made('old/a.md', 5000), 'old');
  revisits.foundNew(made('told.md', 100), 'told.md');
  vi.advanceTimersByTime(30_000);
  expect(visits).toEqual(['new']);
});
