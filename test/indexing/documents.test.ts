import { readFileSync, realpathSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { expect, test } from 'vitest';
import { describeWithShared } from '../support/shared.ts';
import { indexedVault } from '../support/vault.ts';
import { addedVault, holding } from './support.ts';

describeWithShared('real documents', 'data', (data) =>
  test('each phrase finds its file', async () => {
    const { engine } = await addedVault({});
    await engine.addFolders([realpathSync(join(data, 'documents'))]);
    await engine.index({ embed: false });
    const skipped = new Map(
      (await engine.status()).skipped.map(({ path, reason }) => [basename(path), reason]),
    );
    const rows = readFileSync(join(data, 'documents.tsv'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split('\t'));
    for (const [file, phrase, unreadable] of rows) {
      const query = phrase ? `"${phrase.replace(/["“”]/g, ' ')}"` : parse(file).name;
      const { hits } = await engine.search({ query, mode: 'fts' });
      expect
        .soft(
          hits.map(({ path }) => basename(path)),
          query,
        )
        .toContain(file);
      // A scan is left to OCR.
      if (/password|encrypt/i.test(unreadable ?? '')) expect.soft(skipped.get(file)).toMatch(/password/);
      else expect.soft(skipped.get(file)).toBeUndefined();
    }
  }, 120_000),
);

test("a Logseq page is shown under its name, and not its file's", async () => {
  const vault = await indexedVault({ 'term___block.md': '- walrus' });
  expect((await vault.engine.readNote(vault.path('term___block.md'))).title).toBe('term/block');
});

test('a file that cannot be read is listed with its reason, and found by its name', async () => {
  const vault = await indexedVault({ 'Walrus report.docx': 'not an archive' });
  const status = await vault.engine.status();
  expect(status.skipped).toEqual([
    { path: vault.path('Walrus report.docx'), reason: expect.stringContaining('damaged') },
  ]);
  expect(status.problems.map(({ kind }) => kind)).toContain('skipped-files');
  expect(await holding(vault, 'walrus')).toEqual(['Walrus report.docx']);
});
