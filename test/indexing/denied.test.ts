import { chmodSync, linkSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { indexedVault } from '../support/vault.ts';
import {
  addedVault,
  canBeDenied,
  engineProcess,
  eventually,
  holding,
  onLinux,
  pathsHolding,
} from './support.ts';

describe.runIf(canBeDenied)('what cannot be read for the moment', () => {
  test('keeps its old entry, is listed, and is read once it can be', async () => {
    const vault = await addedVault({ 'a.md': 'walrus', 'in/b.md': 'walrus' });
    const { engine } = engineProcess(vault, { obeysPermissions: true });
    await engine.index({ embed: false });
    vault.write({ 'a.md': 'heron', 'in/b.md': 'heron', 'badger.md': 'heron' });
    const denied = ['a.md', 'badger.md', 'in'];
    for (const name of denied) chmodSync(vault.path(name), 0);
    await engine.index({ embed: false });
    const { skipped } = await engine.status();
    for (const name of denied) chmodSync(vault.path(name), 0o700);
    expect(skipped.map(vault.nameOf).sort()).toEqual(denied);
    for (const { reason } of skipped) expect(reason).toContain('no permission');
    expect(await holding(vault, 'walrus')).toEqual(['a.md', 'in/b.md']);
    expect(await holding(vault, 'badger')).toEqual(['badger.md']);

    await engine.index({ embed: false });
    expect(await holding(vault, 'heron')).toEqual(['a.md', 'badger.md', 'in/b.md']);
    expect((await engine.status()).skipped).toEqual([]);
  });

  test('a read-only data folder is searched, and indexing says what is wrong', async () => {
    const vault = await indexedVault({ 'a.md': 'walrus' });
    await vault.engine.close();
    for (const name of readdirSync(vault.dataDir)) chmodSync(join(vault.dataDir, name), 0o400);
    chmodSync(vault.dataDir, 0o500);
    onTestFinished(() => chmodSync(vault.dataDir, 0o700));
    const { engine } = engineProcess(vault, { obeysPermissions: true });
    expect(await pathsHolding(engine, 'walrus')).toEqual([vault.path('a.md')]);
    expect(await engine.status()).toMatchObject({ notes: 1 });
    for (const write of [() => engine.index({ embed: false }), () => engine.setImportance(vault.notes, 1)])
      await expect(write()).rejects.toThrow('data folder cannot be written');
  });

  test.runIf(onLinux)('is tried again while watching, though no event tells of its return', async () => {
    const vault = await addedVault({ 'a.md': 'walrus' });
    // A change made through a name outside the folder reaches no watcher.
    const outside = join(vault.base, 'a.md');
    linkSync(vault.path('a.md'), outside);
    chmodSync(outside, 0);
    const { engine } = engineProcess(vault, {
      obeysPermissions: true,
      env: { DOWSER_MODEL_DIR: vault.base },
    });
    await engine.keepCurrent({ download: false });
    await eventually(async () => (await engine.status()).skipped).toHaveLength(1);
    chmodSync(outside, 0o600);
    await eventually(() => holding(vault, 'walrus')).toEqual(['a.md']);

    const state = async () => (await engine.status()).folders[0].state;
    chmodSync(vault.notes, 0);
    await eventually(state).toBe('offline');
    chmodSync(vault.notes, 0o700);
    await eventually(state).toBe('ready');
  });
});
