import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { indexedVault, writeFiles } from '../support/vault.ts';
import { holding, plugIn } from './support.ts';

const problems = async ({ engine }) => (await engine.status()).problems.map(({ kind }) => kind);

test("deleting a folder's only note removes it, though the system leaves a file there", async () => {
  const vault = await indexedVault({ 'a.md': 'walrus' });
  rmSync(vault.path('a.md'));
  vault.write({ '.DS_Store': '' });
  expect(await vault.index()).toMatchObject({ removed: 1 });
  expect(await problems(vault)).not.toContain('offline-folder');
});

test('a stand-in that holds only a .DS_Store is offline', async () => {
  const vault = await indexedVault({ 'a.md': 'walrus' });
  renameSync(vault.notes, join(vault.base, 'away'));
  vault.write({ '.DS_Store': '' });
  expect(await vault.index()).toMatchObject({ removed: 0 });
  expect(await problems(vault)).toContain('offline-folder');
});

test.for([
  ['the added folder', '.'],
  ['inside the added folder', 'stick'],
])(
  'a drive that is %s keeps its notes when unplugged, and loses them when emptied',
  async ([, place], context) => {
    const vault = await indexedVault({});
    const [drive, mountPoint] = [join(vault.base, 'drive'), vault.path(place)];
    plugIn(context, drive);
    writeFiles(drive, { 'in/a.md': 'walrus' });
    const unplug = plugIn(context, mountPoint, { from: drive });
    await vault.index();
    unplug();
    for (const leftBehind of [{}, { '.DS_Store': '' }]) {
      writeFiles(mountPoint, leftBehind);
      await vault.index();
      expect(await holding(vault, 'walrus')).toHaveLength(1);
      expect(await problems(vault)).toContain('offline-folder');
    }
    plugIn(context, mountPoint, { from: drive });
    expect(await vault.index()).toMatchObject({ added: 0, unchanged: 1 });
    rmSync(join(drive, 'in'), { recursive: true });
    expect(await vault.index()).toMatchObject({ removed: 1 });
    expect(await problems(vault)).not.toContain('offline-folder');
  },
);
