import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { hasModel, modelDir } from '../support/model.ts';
import { FILLER } from '../support/vault.ts';
import { addedVault, engineProcess, eventually, freshBuild, pathsHolding } from './support.ts';

const sum = (reports, key) => reports.reduce((total, report) => total + report[key], 0);

test('three processes at once meet no lock error, do the work once and lose no setting', async () => {
  const vault = await addedVault(FILLER);
  const engines = [1, 2, 3].map(() => engineProcess(vault).engine);
  const notes = Object.keys(FILLER).map(vault.path);
  const [reports] = await Promise.all([
    Promise.all(engines.map((engine) => engine.index({ embed: hasModel }))),
    ...engines.flatMap((engine) => [engine.status(), pathsHolding(engine, 'bowline')]),
    ...notes.map((path, i) => engines[i % 3].setImportance(path, 'vital')),
  ]);
  expect(['added', 'updated', 'embedded'].map((key) => sum(reports, key))).toEqual([
    6,
    0,
    hasModel ? (await vault.engine.status()).passages : 0,
  ]);
  expect(Object.keys((await vault.engine.settings()).marks).sort()).toEqual(notes.sort());
  expect(snapshot(vault.dataDir)).toEqual((await freshBuild(vault, { embed: hasModel })).contents);
});

test('of two watching processes, one carries on when the other is killed', async () => {
  const vault = await addedVault(FILLER);
  const [first, second] = [1, 2].map(() => engineProcess(vault, { env: { DOWSER_MODEL_DIR: vault.base } }));
  for (const { engine } of [first, second]) await engine.keepCurrent({ download: false });
  await eventually(() => pathsHolding(second.engine, 'bowline')).toHaveLength(1);
  vault.write({ 'a.md': 'walrus' });
  await first.stop();
  await eventually(() => pathsHolding(second.engine, 'walrus')).toHaveLength(1);
});

// A thread, timer or child that was left would keep the process from ending.
test.each(['starting', 'words', 'watching', ...(hasModel ? ['meaning'] : [])])(
  'closing during %s leaves nothing running',
  async (moment) => {
    const { dataDir } = await addedVault(FILLER);
    const env = { ...process.env, DOWSER_DATA_DIR: dataDir, DOWSER_MODEL_DIR: modelDir };
    const script = join(import.meta.dirname, 'closing-process.ts');
    const output = await promisify(execFile)(process.execPath, [script, moment], { env, timeout: 25_000 });
    expect(output).toEqual({ stdout: 'closed\n', stderr: '' });
  },
);
