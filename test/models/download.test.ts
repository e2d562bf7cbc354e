import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { addedVault, anotherEngine, eventually, watchedVault } from '../indexing/support.ts';
import { hasModel } from '../support/model.ts';
import { FILLER } from '../support/vault.ts';
import {
  copyModel,
  expectFallback,
  firstByMeaning,
  mockHub,
  MODEL,
  temporaryFolder,
  WEIGHTS,
} from './support.ts';

const ALL_FILES = MODEL.files.map(({ path }) => path);
const weightsIn = (modelDir) =>
  readdirSync(join(modelDir, MODEL.folder, 'onnx')).filter((name) => !name.endsWith('.part'));

describe.skipIf(!hasModel)('downloading', () => {
  test('runs in the background with progress, and meaning starts without a restart', async () => {
    const hub = await mockHub();
    const rest = Promise.withResolvers();
    hub.sendWeights = (response, bytes) => {
      response.write(bytes.subarray(0, 2e6));
      void rest.promise.then(() => response.end(bytes.subarray(2e6)));
    };
    const { engine } = await addedVault(FILLER, { modelDir: temporaryFolder() });
    engine.keepCurrent();
    await eventually(() => engine.activity().download?.done ?? 0).toBeGreaterThan(2e6);
    expect(engine.activity().download.total).toBe((await engine.status()).model.bytes);
    await eventually(async () => (await engine.status()).notes).toBe(6);
    await expectFallback(engine, 'model-downloading');
    rest.resolve();
    await eventually(() => firstByMeaning(engine)).toBe('bread');
    expect(hub.requests).toEqual(ALL_FILES);
  });

  test('fetches each file once, however many ask, and only a damaged one again', async () => {
    const hub = await mockHub();
    const modelDir = temporaryFolder();
    const vault = await addedVault({}, { modelDir });
    const engines = [vault.engine, vault.engine, anotherEngine(vault, { modelDir })];
    await Promise.all(engines.map((engine) => engine.installModel()));
    expect(hub.requests).toEqual(ALL_FILES);
    writeFileSync(join(modelDir, MODEL.folder, 'config.json'), '{}');
    expect(await vault.engine.installModel()).toMatchObject({ state: 'ready' });
    expect(hub.requests).toEqual([...ALL_FILES, 'config.json']);
  });

  test('that goes wrong keeps no file, says why, and leaves keyword search working', async () => {
    const hub = await mockHub();
    const modelDir = temporaryFolder();
    const vault = await addedVault(FILLER, { modelDir });
    for (const [why, sendWeights] of [
      [/403/, (response) => response.writeHead(403).end()],
      [/checksum/, (response, bytes) => response.end(bytes.fill(1, 100, 200))],
      [/larger/, (response, bytes) => response.end(Buffer.concat([bytes, bytes]))],
      [
        /could not be downloaded/,
        (response, bytes) => response.write(bytes.subarray(0, 1e6), () => response.destroy()),
      ],
    ]) {
      hub.sendWeights = sendWeights;
      expect((await vault.index({ embed: true })).notices).toEqual([expect.stringMatching(why)]);
      expect((await vault.engine.status()).model.message).toMatch(why);
      expect(weightsIn(modelDir)).toEqual([]);
      await expectFallback(vault.engine, 'model-missing');
    }
  });

  test('is never started by a search, nor while offline by setting or by variable', async () => {
    const hub = await mockHub();
    const vault = await addedVault(FILLER, { modelDir: temporaryFolder() });
    await vault.index();
    await expectFallback(vault.engine, 'model-missing');
    for (const [offline, variable] of [
      [true, ''],
      [false, '1'],
    ]) {
      vi.stubEnv('DOWSER_OFFLINE', variable);
      await vault.engine.updateSettings({ offline });
      vault.engine.keepCurrent();
      await expect(vault.engine.installModel()).rejects.toThrow('downloads are turned off');
      expect((await vault.index({ embed: true })).notices).toEqual([expect.stringContaining('turned off')]);
    }
    expect(hub.requests).toEqual([]);
  });

  test.each([
    ['going offline', (engine) => engine.updateSettings({ offline: true })],
    ['closing', (engine) => engine.close()],
  ])('is stopped by %s', async (_, stop) => {
    const hub = await mockHub();
    hub.sendWeights = (response, bytes) => response.write(bytes.subarray(0, 1e6));
    const modelDir = temporaryFolder();
    const { engine } = await watchedVault({}, { modelDir });
    const install = engine.installModel().catch((error) => error);
    await eventually(() => hub.requests).toContain(WEIGHTS);
    await stop(engine);
    expect(await install).toMatchObject({ code: 'cancelled' });
    expect(weightsIn(modelDir)).toEqual([]);
  });

  test('does not start once the engine is closing', async () => {
    const hub = await mockHub();
    const { engine } = await addedVault({}, { modelDir: temporaryFolder() });
    const install = engine.installModel().catch((error) => error);
    await engine.close();
    expect(await install).toMatchObject({ code: 'cancelled' });
    expect(hub.requests).toEqual([]);
  });

  test('is not needed when another process installs the model', async () => {
    const modelDir = temporaryFolder();
    const { engine } = await watchedVault({}, { modelDir });
    copyModel(join(modelDir, MODEL.folder));
    await eventually(() => firstByMeaning(engine)).toBe('bread');
  });
});
