import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FILLER, indexedVault, writeFiles } from '../support/vault.ts';
import { anotherEngine, holding, onWindows, pathsHolding, secret, tracesOf } from './support.ts';

test.skipIf(onWindows)('the data folder and all in it are for their owner alone', async () => {
  const vault = await indexedVault(FILLER);
  chmodSync(vault.dataDir, 0o755);
  await vault.index();
  await holding(vault, 'bowline');
  const names = readdirSync(vault.dataDir);
  expect(names).toEqual(expect.arrayContaining(['index.sqlite', 'index.sqlite-wal', 'settings.json']));
  expect(['.', ...names].filter((name) => statSync(join(vault.dataDir, name)).mode & 0o077)).toEqual([]);
});

test.each([
  ['beside another folder', '..', false],
  ['hidden inside another folder', '.private', false],
  ['as the last folder', '..', true],
])('removing a folder %s leaves no byte of its words or paths', async (_, place, isLast) => {
  const vault = await indexedVault(FILLER);
  const words = Array.from({ length: 9 }, secret);
  const [folderName, fileName, title, tag, body, editedAway, deleted, unreadable, searched] = words;
  const folder = join(vault.notes, place, folderName);
  const note = `${fileName}.md`;
  const text = (word) => `---\ntitle: ${title}\ntags: [${tag}]\n---\n${word}`;
  writeFiles(folder, { [note]: text(editedAway), 'gone.md': deleted, [`${unreadable}.docx`]: 'no' });
  await vault.engine.addFolders([folder]);
  await vault.index();
  writeFiles(folder, { [note]: text(body) });
  rmSync(join(folder, 'gone.md'));
  await vault.index();
  await vault.engine.setImportance(join(folder, note), 'vital');
  await vault.engine.updateSettings({ recentSearches: [searched] });
  for (const leftover of ['index.damaged.sqlite', 'settings.json.tmp-0123456789abcdef']) {
    writeFileSync(join(vault.dataDir, leftover), folder);
  }
  const reader = anotherEngine(vault, { searchThread: true });
  expect(await pathsHolding(reader, body)).toHaveLength(1);
  expect(tracesOf(words, vault)).toEqual(words.filter((word) => word !== editedAway && word !== deleted));

  if (isLast) await vault.engine.removeFolder(vault.notes);
  await vault.engine.removeFolder(folder);
  expect(tracesOf(words, vault)).toEqual([]);
  expect(await pathsHolding(reader, body)).toEqual([]);
  expect(await pathsHolding(reader, 'bowline')).toHaveLength(isLast ? 0 : 1);
});

test('an erasure that was cut short is finished by the next run', async () => {
  const word = secret();
  const vault = await indexedVault({ 'a.md': word });
  await vault.engine.close();
  writeFileSync(join(vault.dataDir, 'settings.json'), '{"folders": []}');
  expect(tracesOf([word], vault)).toEqual([word]);
  await anotherEngine(vault).index({ embed: false });
  expect(tracesOf([word], vault)).toEqual([]);
});
