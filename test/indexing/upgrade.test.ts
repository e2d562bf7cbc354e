import { chmodSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { findDifferences } from '../../src-main/ingest/differences.ts';
import { Indexer } from '../../src-main/ingest/indexer.ts';
import { readFiles } from '../../src-main/ingest/read-files.ts';
import { Connection } from '../../src-main/store/database.ts';
import { indexPath } from '../../src-main/store/files.ts';
import { writeNotes } from '../../src-main/store/note-writes.ts';
import { listAllPassages } from '../../src-main/store/passages.ts';
import { MIGRATIONS } from '../../src-main/store/schema.ts';
import { resetVectors } from '../../src-main/store/vectors.ts';
import { createVault, FILLER, paragraphs } from '../support/vault.ts';
import { addedVault, canBeDenied, engineProcess, holding } from './support.ts';

const NOTES = { ...FILLER, 'long.md': `# Long\n\n${paragraphs(300)}` };
const MODEL = { fingerprint: 'any', dimensions: 384 };

function indexerOf({ dataDir }) {
  const indexer = new Indexer(dataDir, () => {});
  onTestFinished(() => indexer.close());
  return indexer;
}

test('passages are the same whether the model or the notes came first', async () => {
  const [before, after] = [await addedVault({ 'other/bread.md': 'At first.' }), await addedVault(NOTES)];
  const [first, second] = [indexerOf(before), indexerOf(after)];
  await first.reconcile();
  expect([first.adoptModel(MODEL), second.adoptModel(MODEL)]).toEqual([1, 0]);
  before.write(NOTES);
  await Promise.all([first.reconcile(), second.reconcile()]);
  expect(snapshot(after.dataDir).passages).toMatch(/^0 rows/);
  const { passages } = await after.engine.status();
  expect([first.adoptModel(MODEL), second.adoptModel(MODEL)]).toEqual([passages, passages]);
  const hashes = (indexer) => indexer.nextToEmbed().hashes.sort();
  expect(hashes(second)).toEqual(hashes(first));
});

test.each([false, true])('an index of format 1 opens whole (with a model: %s)', async (hasModel) => {
  const vault = createVault(NOTES);
  onTestFinished(() => vault.dispose());
  await vault.engine.addFolders([vault.notes]);
  const old = Connection.forWriting(vault.dataDir, MIGRATIONS.slice(0, 1));
  const { added } = findDifferences(old, await vault.engine.settings(), vault.notes);
  writeNotes(old, (await readFiles(added)).notes);
  // That format listed the passages even with no model.
  if (hasModel) resetVectors(old, MODEL);
  else listAllPassages(old);
  old.close();
  const stored = snapshot(vault.dataDir);

  expect(await holding(vault, 'bowline')).toEqual(['other/knots.md']);
  expect(await vault.engine.index({ embed: false })).toMatchObject({ unchanged: 7, added: 0, updated: 0 });
  indexerOf(vault).adoptModel(MODEL);
  expect(snapshot(vault.dataDir)).toEqual(stored);
});

test.runIf(canBeDenied)('one that cannot be written is refused with the reason', async () => {
  const vault = await addedVault(NOTES);
  Connection.forWriting(vault.dataDir, MIGRATIONS.slice(0, 1)).close();
  chmodSync(indexPath(vault.dataDir), 0o400);
  const { engine } = engineProcess(vault, { obeysPermissions: true });
  await expect(engine.search({ query: 'bowline', mode: 'fts' })).rejects.toThrow(
    'must be writable to be upgraded',
  );
});
