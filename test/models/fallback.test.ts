import { readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import {
  addedVault,
  engineProcess,
  eventually,
  freshBuild,
  modelSpy,
  pathsHolding,
} from '../indexing/support.ts';
import { hasModel } from '../support/model.ts';
import { FILLER, indexedVault } from '../support/vault.ts';
import { copyModel, expectFallback, firstByMeaning, MODEL, temporaryFolder, WEIGHTS } from './support.ts';

const without = (name) => ({
  env: {
    ABSENT_PACKAGE: name,
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'without-package.cjs'))}`,
  },
});

describe.skipIf(!hasModel)('search falls back to keywords, hit for hit, and says why', () => {
  test('when the model is damaged, half there or missing, until it is back', async () => {
    const modelDir = temporaryFolder();
    const folder = copyModel(join(modelDir, MODEL.folder));
    const weights = join(folder, WEIGHTS);
    const { engine } = await indexedVault(FILLER, { modelDir, embed: true });
    for (const [reason, harm] of [
      ['model-corrupt', () => writeFileSync(weights, readFileSync(weights).fill(1, 1e6, 1e6 + 8))],
      ['model-corrupt', () => truncateSync(weights, 1e6)],
      ['model-missing', () => renameSync(weights, `${weights}.part`)],
      ['model-missing', () => rmSync(folder, { recursive: true })],
    ]) {
      harm();
      await expectFallback(engine, reason);
    }
    copyModel(folder);
    expect(await firstByMeaning(engine)).toBe('bread');
  });

  test('when the model crashes on a query, until it runs again', async () => {
    const spy = modelSpy();
    let crashing = true;
    const spawnProcess = (script, env) => {
      const child = spy.spawnProcess(script, env);
      const send = (message) =>
        crashing && message.method === 'embedQuery' ? child.kill() : child.send(message);
      return { ...child, send };
    };
    const { engine } = await indexedVault(FILLER, { spawnProcess, embed: true });
    await expectFallback(engine, 'model-crashed');
    crashing = false;
    await eventually(() => firstByMeaning(engine)).toBe('bread');
  });

  test('when ONNX Runtime cannot be loaded', async () => {
    const vault = await indexedVault(FILLER, { embed: true });
    vault.write({ 'a.md': 'walrus' });
    const { engine } = engineProcess(vault, without('^onnxruntime-node'));
    expect((await engine.index({ embed: true })).notices).toEqual([expect.stringContaining('onnxruntime')]);
    expect(await pathsHolding(engine, 'walrus')).toHaveLength(1);
    await expectFallback(engine, 'model-crashed');
    const { problems } = await engineProcess(vault, without('^onnxruntime-node')).engine.status();
    expect(problems).toMatchObject([{ kind: 'model', message: expect.stringContaining('ONNX Runtime') }]);
    await vault.index({ embed: true });
    expect((await vault.engine.status()).problems).toEqual([]);
  });

  test('when sqlite-vec cannot be loaded', async () => {
    const { engine } = engineProcess(await addedVault(FILLER), without('^sqlite-vec-'));
    expect((await engine.index({ embed: true })).notices).toEqual([expect.stringContaining('sqlite-vec')]);
    await expectFallback(engine, expect.any(String));
    expect((await engine.status()).problems.map(({ kind }) => kind)).toEqual(['vectors']);
  });

  test('an index with vectors is kept up without sqlite-vec, and is whole when that is back', async () => {
    const vault = await indexedVault(FILLER, { embed: true });
    rmSync(vault.path('other/chess.md'));
    const { engine } = engineProcess(vault, without('^sqlite-vec-'));
    expect(await engine.index({ embed: true })).toMatchObject({ removed: 1 });
    await vault.engine.addFolders([vault.path('other')]);
    await engine.removeFolder(vault.path('other'));
    await vault.index({ embed: true });
    expect(snapshot(vault.dataDir)).toEqual((await freshBuild(vault, { embed: true })).contents);
  });
});
