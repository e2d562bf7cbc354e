import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { names, testHome } from '../cli/dowser.ts';
import { withIndex } from '../indexing/support.ts';
import { localServer, temporaryFolder } from '../models/support.ts';
import { png, tiff } from './pictures.ts';
import { eventually, PATIENCE_MS } from './support.ts';
import { noModelDir } from '../support/model.ts';

vi.setConfig({ testTimeout: PATIENCE_MS });

const WITHOUT_MODEL = { env: { DOWSER_MODEL_DIR: noModelDir } };

test('--no-ocr leaves a picture unread, and `dowser ocr` has it read and erased', async () => {
  const home = testHome({ 'till.png': await png('Smoked paprika') }, WITHOUT_MODEL);
  const found = async (): Promise<string[]> => names((await home.json(['search', '"paprika"'])).hits);
  await home.run(['add', '--no-ocr', home.notes]);
  expect(await found()).toEqual([]);

  for (const [state, expected] of Object.entries({ on: ['till.png'], off: [] })) {
    await home.run(['ocr', state, home.notes]);
    await home.run(['index']);
    expect(await found()).toEqual(expected);
  }
});

test('a scan counts once, though it is written again with its text', async () => {
  const home = testHome({ 'till.png': await png('Smoked paprika') }, WITHOUT_MODEL);
  const report = async (...call) => JSON.parse((await home.run([...call, '--json'])).stdout);
  expect(await report('add', home.notes)).toMatchObject({ added: 1, updated: 0, removed: 0 });
  expect(await report('rebuild')).toMatchObject({ added: 0, updated: 1, removed: 0 });
});

test('after kill -9, the pages that were read are not read again', async () => {
  const pages = Array.from({ length: 20 }, (_, index) => `Invoice number ${101 + index}`);
  const home = testHome({ 'fax.tif': await tiff(...pages) }, WITHOUT_MODEL);
  const saved = (): number[] => withIndex(home, (db) => db.prepare('SELECT page FROM scans').pluck().all());
  await home.run(['add', '--no-embed', home.notes]);
  const child = home.start(['index']);
  await eventually(() => saved().length).toBeGreaterThan(1);
  child.kill('SIGKILL');
  await once(child, 'close');
  expect(saved().length).toBeLessThan(pages.length);

  // Reading the page again would overwrite this.
  withIndex(home, (db) => db.exec(`UPDATE scans SET text = 'Kept' WHERE page = 1`));
  await home.run(['index']);
  const { hits } = await home.json(['search', '"kept" "invoice number 120"']);
  expect(names(hits)).toEqual(['fax.tif']);
  expect(saved()).toHaveLength(pages.length);
});

test("the system's language is offered, and data with another hash is not installed", async () => {
  const { url } = await localServer((_, response) => response.end(Buffer.alloc(1_525_436)));
  const models = temporaryFolder();
  const home = testHome({}, { env: { DOWSER_MODEL_DIR: models, LC_ALL: 'de_AT.UTF-8' } });
  const german = async (): Promise<unknown> =>
    JSON.parse((await home.run(['ocr', 'languages', '--json'])).stdout).find(({ code }) => code === 'deu');

  const download = { env: { DOWSER_OFFLINE: '', DOWSER_TESSDATA_URL: url } };
  expect(await home.run(['ocr', 'install', 'German'], download)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/checksum|hash/i),
  });
  expect(await german()).toMatchObject({ state: 'available', suggestedBy: 'system' });
});
