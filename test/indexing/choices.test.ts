// Marks and ignore patterns, through all the ways in which files and folders move.
import { cpSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { testHome } from '../cli/dowser.ts';
import { indexedVault } from '../support/vault.ts';
import { holding, onWindows, pathsHolding } from './support.ts';

const WILL = 'The house goes to Ana, with its garden, its cellar and the walrus.';
const FILES = { 'will.md': WILL, 'work/plan.md': 'walrus plan', 'work/private/diary.md': 'walrus diary' };
const OPEN = ['will.md', 'work/plan.md'];

describe('ignoring', () => {
  test('each spelling leaves out what it means, and counts it', async () => {
    const nfd = 'Privé'.normalize('NFD');
    const vault = await indexedVault({ ...FILES, [`${nfd}/a.md`]: 'heron', '[2020] Tax/a.md': 'heron' });
    const folder = vault.path('work/private');
    const apply = async (pattern, word) => {
      await vault.engine.updateSettings({ ignore: [pattern] });
      await vault.index();
      return [await vault.engine.countMatches([pattern]), await holding(vault, word)];
    };
    for (const pattern of [
      folder,
      `${folder}/`,
      './work/private',
      'vault/work/private/',
      '/work/private',
      'Private',
      `${folder}/*.md`,
    ])
      expect(await apply(pattern, 'walrus'), pattern).toEqual([[1], OPEN]);
    expect(await apply('Privé/', 'heron')).toEqual([[1], ['[2020] Tax/a.md']]);
    expect(await apply('[2020] Tax', 'heron')).toEqual([[1], [`${nfd}/a.md`]]);
    expect(await apply(vault.notes, 'walrus')).toEqual([[5], []]);
    expect((await apply('./private', 'walrus'))[0]).toEqual([0]);
  });

  test('the command says how many files a pattern leaves out', async () => {
    const home = testHome(FILES);
    await home.json(['add', 'notes', '--no-embed']);
    const { stderr } = await home.run(['config', 'ignore', './notes/work', 'nothing/']);
    expect(stderr).toMatch(/work leaves out 2 files.*nothing\/ matches no file/s);
  });

  test('adding a subfolder brings nothing back, nor does renaming a folder above what is left out', async () => {
    const vault = await indexedVault({ ...FILES, 'work/old/a.md': 'walrus' });
    await vault.engine.updateSettings({ ignore: ['work/old/'] });
    await vault.engine.leaveOut(vault.path('work/private'));
    await vault.engine.addFolders([vault.path('work')]);
    await vault.index();
    expect(await holding(vault, 'walrus')).toEqual(OPEN);
    await vault.engine.removeFolder(vault.path('work'));
    rmSync(vault.path('work/old'), { recursive: true });
    renameSync(vault.path('work'), vault.path('job'));
    await vault.index();
    expect(await holding(vault, 'walrus')).toEqual(['job/plan.md', 'will.md']);
  });

  test('nor does adding the folder above in place of an added one', async () => {
    const vault = await indexedVault({ ...FILES, 'work/old/a.md': 'walrus' });
    await vault.engine.removeFolder(vault.notes);
    await vault.engine.addFolders([vault.path('work')]);
    await vault.engine.updateSettings({ ignore: ['./private', 'old/*.md'] });
    await vault.engine.addFolders([vault.notes]);
    await vault.engine.removeFolder(vault.path('work'));
    await vault.index();
    expect(await holding(vault, 'walrus')).toEqual(OPEN);
  });

  test('what is left out stays out when its added folder moves', async () => {
    const vault = await indexedVault({ ...FILES, 'old/a.md': 'walrus' });
    await vault.engine.updateSettings({ ignore: ['vault/old'] });
    await vault.engine.leaveOut(vault.path('work/private'));
    await vault.index();
    const moved = join(vault.base, 'moved');
    renameSync(vault.notes, moved);
    await vault.engine.addFolders([moved]);
    await vault.engine.removeFolder(vault.notes);
    await vault.engine.index({ embed: false });
    expect(await pathsHolding(vault.engine, 'walrus')).toEqual(OPEN.map((name) => join(moved, name)));
  });
});

describe('a mark', () => {
  async function markedVault() {
    const vault = await indexedVault(FILES);
    await vault.engine.setImportance(vault.path('will.md'), 'vital');
    const marks = async () => {
      await vault.engine.index({ embed: false });
      return Object.keys((await vault.engine.settings()).marks);
    };
    const saveAtomically = (name, text) => {
      vault.write({ '.saving': text });
      renameSync(vault.path('.saving'), vault.path(name));
    };
    return { ...vault, marks, saveAtomically };
  }

  test.each([
    ['moved', renameSync],
    ['copied to another disk', (from, to) => cpSync(from, to, { recursive: true })],
  ])('goes with an added folder that is %s', async (_, move) => {
    const { engine, notes, base, marks } = await markedVault();
    const moved = join(base, 'moved');
    move(notes, moved);
    await engine.addFolders([moved]);
    await marks();
    await engine.removeFolder(notes);
    expect(await marks()).toEqual([join(moved, 'will.md')]);
  });

  test.skipIf(onWindows)('holds when a link takes the place of its folder, and no hit doubles', async () => {
    const { engine, notes, base, path, marks } = await markedVault();
    const moved = join(base, 'moved');
    renameSync(notes, moved);
    symlinkSync(moved, notes);
    await engine.setImportance(path('work'), 'trivial');
    expect((await engine.related({ path: path('will.md') })).hits).not.toEqual([]);
    await engine.addFolders([notes]);
    expect(await marks()).toEqual([join(moved, 'will.md'), join(moved, 'work')]);
    expect(await pathsHolding(engine, 'walrus')).toHaveLength(3);
  });

  test('follows a rename and an atomic save, and passes to no new file under the old name', async () => {
    const { path, write, marks, saveAtomically } = await markedVault();
    renameSync(path('will.md'), path('testament.md'));
    saveAtomically('testament.md', `${WILL} Signed.`);
    expect(await marks()).toEqual([path('testament.md')]);
    renameSync(path('testament.md'), path('work/last.md'));
    write({ 'will.md': 'A shopping list.', 'testament.md': 'Another list.' });
    expect(await marks()).toEqual([path('work/last.md')]);
    renameSync(path('work/last.md'), path('work/last.md.bak'));
    write({ 'work/last.md': 'Saved by an editor that keeps backups.' });
    expect(await marks()).toEqual([path('work/last.md')]);
  });

  test('waits for a note that is away, and is not given to another', async () => {
    const { path, write, marks } = await markedVault();
    rmSync(path('will.md'));
    await marks();
    write({ 'will.md': 'A shopping list.' });
    expect(await marks()).toEqual([]);
    write({ 'work/restored.md': WILL });
    expect(await marks()).toEqual([path('work/restored.md')]);
  });
});
