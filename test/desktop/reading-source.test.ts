import { expect, test } from 'vitest';
import { FULL, GLANCE, loadPreview } from '../../src-main/desktop/preview.ts';
import { mailbox, message } from '../extract/make.ts';
import { indexedVault } from '../support/vault.ts';

test('a message of a large mailbox comes first from the index, and then from the file', async () => {
  const { engine } = await indexedVault({ 'inbox.mbox': mailbox([message({ subject: 'Boiler' })]) });
  const [hit] = (await engine.search({ query: 'boiler', mode: 'fts' })).hits;
  const first = await loadPreview(engine, hit, 1, { ...GLANCE, containerBytes: 100 });
  expect(first).toMatchObject({ format: 'mail', extent: 'glance', source: null });
  expect(first.text).toContain('Hello.');
  const { source, extent } = await loadPreview(engine, hit, 1, FULL);
  expect([Buffer.from(source).toString(), extent]).toEqual([expect.stringContaining('Subject:'), 'whole']);
});

test('Markdown that Windows saved gives the same source as a clean file', async () => {
  const text = '# Grüße\n\nHerr **Müller** fährt über die Straße nach Köln.\n';
  const { engine, path } = await indexedVault({
    'Old.md': Buffer.from(text.replaceAll('\n', '\r\n'), 'latin1'),
  });
  expect((await loadPreview(engine, { path: path('Old.md'), part: null }, 1, GLANCE)).text).toBe(text);
});
