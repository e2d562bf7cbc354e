import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { MULTILINGUAL_MODEL } from '../../src-main/models/descriptors.ts';
import { addedVault, eventually, indexerOf } from '../indexing/support.ts';
import { hasModel } from '../support/model.ts';
import { FILLER, indexedVault, writeFiles } from '../support/vault.ts';
import {
  copyModel,
  expectFallback,
  firstByMeaning,
  GERMAN,
  installedFolder,
  MODEL,
  temporaryFolder,
  WEIGHTS,
} from './support.ts';

test('vectors that arrive after a change of model are not saved', async () => {
  const vault = await indexedVault(FILLER);
  const indexer = indexerOf(vault);
  const next = (fingerprint) => indexer.nextToEmbed({ fingerprint, dimensions: 8, keepsOld: false });
  const batch = next('old');
  const vectors = batch.texts.map(() => Float32Array.of(1, 0, 0, 0, 0, 0, 0, 0));
  next('new');
  indexer.saveVectors('old', batch, vectors);
  expect(next('new').unembedded).toBe(batch.unembedded);
  indexer.saveVectors('new', batch, vectors);
  expect(next('new')).toBeNull();
});

test('an unknown model, or a folder that holds none, is refused by name', async () => {
  const { engine, notes } = await addedVault({}, { modelDir: temporaryFolder() });
  await expect(engine.useModel('walrus')).rejects.toThrow(/walrus.*all-MiniLM-L6-v2/);
  await expect(engine.importModel(notes)).rejects.toThrow('lacks config.json');
});

test('a damaged description of an imported model stops nothing', async () => {
  const modelDir = temporaryFolder();
  writeFiles(modelDir, { 'imported/mine/dowser-model.json': '{"id": "imp' });
  const vault = await indexedVault(FILLER, { modelDir });
  writeFileSync(
    join(vault.dataDir, 'settings.json'),
    JSON.stringify({ folders: [vault.notes], model: 'imported/mine' }),
  );
  expect(await vault.find('bowline')).toEqual(['other/knots.md']);
  expect((await vault.engine.models()).filter(({ inUse }) => inUse)).toMatchObject([
    { id: 'imported/mine', state: 'corrupt' },
  ]);
});

test('the multilingual model is offered for notes in another language, until a model is chosen', async () => {
  const vault = await indexedVault(FILLER, { modelDir: temporaryFolder() });
  expect(await vault.engine.modelOffer()).toBeNull();
  vault.write(GERMAN);
  await vault.index();
  expect(await vault.engine.modelOffer()).toMatchObject({
    model: { id: MULTILINGUAL_MODEL.id, state: 'missing' },
    languages: ['de'],
  });
  await vault.engine.useModel(MODEL.id);
  expect(await vault.engine.modelOffer()).toBeNull();
});

describe.skipIf(!hasModel)('with the real model', () => {
  test('a change of model never mixes vectors, and search works throughout', async () => {
    const vault = await addedVault(FILLER, { modelDir: temporaryFolder() });
    const { engine } = vault;
    expect(await engine.importModel(installedFolder)).toMatchObject({
      id: MODEL.id,
      imported: false,
      state: 'ready',
    });
    await vault.index({ embed: true });
    const first = snapshot(vault.dataDir);

    // The same weights with a prefix give other vectors, so they are another model.
    const other = await engine.importModel(installedFolder, { passagePrefix: 'passage: ' });
    expect(other).toMatchObject({ imported: true, dimensions: 384, inUse: false });
    await engine.useModel(other.id);
    expect((await engine.status()).embedded).toBe(0);
    // The old vectors answer until the new are whole.
    expect(await firstByMeaning(engine)).toBe('bread');
    expect(snapshot(vault.dataDir).vectors).toBe(first.vectors);
    expect(await vault.index({ embed: true })).toMatchObject({ embedded: (await engine.status()).passages });
    expect(snapshot(vault.dataDir).vectors).not.toBe(first.vectors);
    expect(await firstByMeaning(engine)).toBe('bread');

    engine.keepCurrent({ download: false });
    await engine.useModel(MODEL.id);
    await eventually(() => snapshot(vault.dataDir)).toEqual(first);
    await eventually(() => firstByMeaning(engine)).toBe('bread');
  }, 120_000);

  test('an imported model whose folder is gone counts as missing, and its vectors are kept', async () => {
    const modelDir = temporaryFolder();
    const vault = await addedVault(FILLER, { modelDir });
    const { engine } = vault;
    await engine.importModel(installedFolder);
    const { id } = await engine.importModel(installedFolder, { passagePrefix: 'passage: ' });
    await engine.useModel(id);
    await vault.index({ embed: true });
    const before = snapshot(vault.dataDir);

    renameSync(join(modelDir, 'imported'), join(modelDir, 'away'));
    const notices = [expect.stringContaining('Import it again')];
    expect(await vault.index({ embed: true })).toMatchObject({ embedded: 0, notices });
    expect((await engine.status()).model).toMatchObject({ id, state: 'missing' });
    await expectFallback(engine, 'model-missing');
    expect(snapshot(vault.dataDir)).toEqual(before);

    renameSync(join(modelDir, 'away'), join(modelDir, 'imported'));
    expect(await firstByMeaning(engine)).toBe('bread');
  });

  test('weights that lie beside the graph are imported with it', async () => {
    const source = copyModel(temporaryFolder());
    writeFiles(source, { [`${WEIGHTS}_data`]: 'more weights', 'onnx/model_fp16.onnx_data': 'not its own' });
    const modelDir = temporaryFolder();
    const { engine } = await addedVault({}, { modelDir });
    const { id } = await engine.importModel(source, { pooling: 'mean' });
    expect(readdirSync(join(modelDir, id, 'onnx')).sort()).toEqual([
      'model_quantized.onnx',
      'model_quantized.onnx_data',
    ]);
  });

  test('a model that does not run is not imported', async () => {
    const source = copyModel(temporaryFolder());
    writeFileSync(join(source, WEIGHTS), 'not a model');
    const { engine } = await addedVault({}, { modelDir: temporaryFolder() });
    await expect(engine.importModel(source)).rejects.toMatchObject({ code: 'model-unavailable' });
    expect((await engine.models()).filter(({ imported }) => imported)).toEqual([]);
  });
});
