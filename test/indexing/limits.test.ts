import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src-main/contract/limits.ts';
import { FILLER, indexedVault } from '../support/vault.ts';
import { addedVault, eventually, holding, indexerOf } from './support.ts';

const MB = 2 ** 20;

function indexerWith(vault, limits) {
  const script = join(import.meta.dirname, 'faulty-reader.ts');
  return indexerOf(vault, { script, seconds: 120, memoryBytes: 256 * MB, ...limits });
}

test.each([
  ['hangs.pdf', 'more than 4 seconds', { seconds: 4 }],
  ['exits.md', 'parser crashed'],
  ['throws.pdf', 'parser crashed'],
  ['heap.pdf', 'more than 256 MB'],
  ['buffers.pdf', 'more than 256 MB'],
])('a parser that goes wrong on %s costs that file, once', async (name, reason, limits) => {
  const vault = await addedVault(FILLER);
  const indexer = indexerWith(vault, limits);
  await indexer.reconcile();
  vault.write({ [name]: 'walrus', 'before.md': 'heron', 'later.md': 'heron' });
  await indexer.reconcile();
  expect((await vault.engine.status()).skipped).toEqual([
    { path: vault.path(name), reason: expect.stringContaining(reason) },
  ]);
  expect(await holding(vault, 'heron')).toEqual(['before.md', 'later.md']);
  expect(await holding(vault, name.split('.')[0])).toEqual([name]);
  expect(await indexer.reconcile()).toMatchObject({ updated: 0, unchanged: 8 });
});

test('a parser that fails to load erases nothing, and its file is read by the next run', async () => {
  const vault = await indexedVault({ 'unloadable.md': 'walrus' });
  vault.write({ 'unloadable.md': 'heron', 'unloadable.txt': 'heron' });
  await indexerWith(vault).reconcile();
  expect(await holding(vault, 'walrus')).toEqual(['unloadable.md']);
  expect((await vault.engine.status()).skipped).toHaveLength(2);
  await vault.index();
  expect(await holding(vault, 'heron')).toEqual(['unloadable.md', 'unloadable.txt']);
  expect((await vault.engine.status()).skipped).toEqual([]);
});

test('a parser that goes wrong on a part costs that part', async () => {
  const parts = { 'a.md': 'heron', 'exits.md': 'walrus', 'z.md': 'heron' };
  const zip = zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, Buffer.from(text)])),
  );
  const vault = await addedVault({ 'all.zip': zip });
  await indexerWith(vault).reconcile();
  const { hits } = await vault.engine.search({ query: 'heron', mode: 'fts' });
  expect(hits.map(({ part }) => part).sort()).toEqual(['a.md', 'z.md']);
  expect((await vault.engine.status()).skipped).toMatchObject([
    { part: 'exits.md', reason: expect.stringContaining('crashed') },
  ]);
});

test('a huge file that is still being read holds up no note, not even one whose batch failed', async () => {
  const vault = await addedVault({
    ...FILLER,
    'hangs.log': '',
    'exits.md': 'x',
    'line.md': 'walrus '.repeat(MB / 7),
  });
  truncateSync(vault.path('hangs.log'), 50 * MB);
  const indexer = indexerWith(vault, { memoryBytes: 2048 * MB });
  const run = indexer.reconcile().catch((error) => error);
  await eventually(() => holding(vault, 'bowline')).toEqual(['other/knots.md']);
  await eventually(() => holding(vault, 'walrus')).toEqual(['line.md']);
  vault.write({ 'new.md': 'heron' });
  indexer.extraction.request([vault.path('new.md')]);
  await eventually(() => holding(vault, 'heron')).toEqual(['new.md']);
  await indexer.close();
  expect(await run).toMatchObject({ code: 'cancelled' });
});

/** A Word file whose parts claim to expand to 4 GB. */
function archiveBomb() {
  const zip = Buffer.from(zipSync({ 'word/document.xml': new Uint8Array(MB) }));
  zip.writeUInt32LE(0xf000_0000, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

test('files past a limit are refused, naming it, within a cap on memory and time', async () => {
  const vault = await addedVault({ 'text.txt': '', 'scan.pdf': '', 'bomb.docx': archiveBomb() });
  truncateSync(vault.path('text.txt'), LIMITS.textBytes + 1);
  truncateSync(vault.path('scan.pdf'), LIMITS.fileBytes + 1);
  await indexerWith(vault, { seconds: 20, memoryBytes: 120 * MB }).reconcile();
  expect((await vault.engine.status()).skipped.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/too large.* 512 MB/),
    expect.stringMatching(/too large.* 512 MB/),
    expect.stringMatching(/too large.* 128 MB/),
  ]);
});

test('a query past the limit is refused, naming it', async () => {
  const vault = await indexedVault(FILLER);
  expect(await vault.find('bowline'.padStart(LIMITS.queryCharacters))).toEqual(['other/knots.md']);
  await expect(vault.find('x'.repeat(LIMITS.queryCharacters + 1))).rejects.toThrow(/10,?000/);
});
