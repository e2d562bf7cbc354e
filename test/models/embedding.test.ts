import { cpSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import {
  addedVault,
  anotherEngine,
  eventually,
  holding,
  indexerOf,
  modelSpy,
  watchedVault,
} from '../indexing/support.ts';
import { hasModel, modelDir } from '../support/model.ts';
import { FILLER } from '../support/vault.ts';

const section = (heading, word) =>
  `## ${heading}\n\n${`We spoke about the ${word} for a long time that day. `.repeat(12)}\n\n`;
const diary = (word) => section('Monday', 'roof') + section('Tuesday', word) + section('Friday', 'boiler');
const unembedded = async (engine) => {
  const { passages, embedded } = await engine.status();
  return passages - embedded;
};

describe.skipIf(!hasModel)('embedding', () => {
  test('an edit embeds only what changed; a rename, move, touch or copy embeds nothing', async () => {
    const vault = await addedVault({ 'a.md': diary('garden'), 'in/b.md': 'A walrus.' });
    const { embedded: all } = await vault.index({ embed: true });
    expect(all).toBeGreaterThan(3);
    vault.write({ 'a.md': diary('garden').replace('garden', 'cellar') });
    expect(await vault.index({ embed: true })).toMatchObject({ updated: 1, embedded: 1 });
    for (const change of [
      () => renameSync(vault.path('a.md'), vault.path('z.md')),
      () => renameSync(vault.path('in'), vault.path('out')),
      () => utimesSync(vault.path('z.md'), 1e9, 1e9),
      () => cpSync(vault.path('z.md'), vault.path('out/y.md')),
      () => rmSync(vault.path('z.md')),
    ]) {
      change();
      expect(await vault.index({ embed: true })).toMatchObject({ embedded: 0, notices: [] });
      expect(await unembedded(vault.engine)).toBe(0);
    }
    const { vectors, bits } = snapshot(vault.dataDir);
    expect([parseInt(vectors), parseInt(bits)]).toEqual([all, all]);
  });

  test('a name counts for meaning, and a new one costs one short embedding', async () => {
    const spy = modelSpy();
    const vault = await addedVault(
      { ...FILLER, 'Untitled.md': diary('garden') },
      { spawnProcess: spy.spawnProcess },
    );
    await vault.index({ embed: true });
    spy.passages.length = 0;
    renameSync(vault.path('Untitled.md'), vault.path('Mortgage.md'));
    expect(await vault.index({ embed: true })).toMatchObject({ embedded: 1 });
    expect(spy.passages[0].length).toBeLessThan(200);
    expect((await vault.find('home loan', { mode: 'vector' }))[0]).toBe('Mortgage.md');
  });

  test("every note's opening is embedded before the rest of any", async () => {
    const long = (word) => Array.from({ length: 60 }, (_, i) => section(`Day ${i}`, word)).join('');
    const vault = await addedVault({ 'a.md': long('walrus'), 'b.md': long('heron'), 'c.md': long('otter') });
    await vault.index();
    const { texts } = indexerOf(vault).nextToEmbed({ fingerprint: 'any', dimensions: 384 });
    expect(
      texts
        .slice(0, 3)
        .map((text) => /^Day 0\n[^]*?(walrus|heron|otter)/.exec(text)?.[1])
        .sort(),
    ).toEqual(['heron', 'otter', 'walrus']);
  });

  test('a rebuild keeps the vectors, unless it is told not to', async () => {
    const vault = await addedVault(FILLER);
    const { embedded } = await vault.index({ embed: true });
    const whole = snapshot(vault.dataDir);
    for (const vectors of [false, true]) {
      await vault.engine.rebuild({ vectors });
      expect(await vault.index({ embed: true })).toMatchObject({
        updated: 6,
        embedded: vectors ? embedded : 0,
      });
      expect(snapshot(vault.dataDir)).toEqual(whole);
    }
  });

  test('while watching, a note that leaves and comes back under another name keeps its vectors', async () => {
    const spy = modelSpy();
    const vault = await watchedVault({ 'a.md': 'A walrus.' }, { modelDir, spawnProcess: spy.spawnProcess });
    await eventually(() => unembedded(vault.engine)).toBe(0);
    rmSync(vault.path('a.md'));
    await eventually(() => holding(vault, 'walrus')).toEqual([]);
    vault.write({ 'b.md': 'A walrus.', 'c.md': 'A heron.' });
    await eventually(() => vault.engine.status()).toMatchObject({ notes: 8, embedded: 14 });
    expect(spy.passages.filter((text) => text.includes('walrus'))).toHaveLength(1);
  });

  test('it resumes after a restart, with what is left', async () => {
    const vault = await addedVault(FILLER);
    await vault.index({ embed: true });
    vault.write({ 'a.md': 'A walrus.' });
    await vault.index();
    await vault.engine.close();
    const spy = modelSpy();
    const engine = anotherEngine(vault, { spawnProcess: spy.spawnProcess });
    engine.keepCurrent({ download: false });
    await eventually(() => unembedded(engine)).toBe(0);
    expect(spy.passages).toEqual([expect.stringContaining('walrus')]);
  });

  test('after a crash in the background it goes on by itself, and the model is loaded again', async () => {
    const spy = modelSpy((child, count) => count === 2 && child.kill());
    const vault = await watchedVault({}, { modelDir, spawnProcess: spy.spawnProcess });
    await eventually(() => vault.engine.status()).toMatchObject({ embedded: 12, problems: [] });
    await eventually(() => spy.running.size).toBe(1);
    const { started } = spy;
    for (const child of spy.running) child.kill();
    await eventually(() => spy.started).toBe(started + 1);
    expect((await vault.find('baking a loaf', { mode: 'vector' }))[0]).toBe('other/bread.md');
  });
});
