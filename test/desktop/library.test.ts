import { createReadStream, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { hasModel, modelDir } from '../support/model.ts';
import { FILLER, writeFiles } from '../support/vault.ts';
import {
  closeDialog,
  eventually,
  homeForTest,
  launchForTest,
  localServer,
  openSettings,
  show,
} from './fixture.ts';

test('the library: skipped files, ignore patterns, rebuild, an offline folder, and removal', async () => {
  const home = homeForTest({
    'Keep.md': 'A quokka hides the xylophonist.',
    'Drafts/Draft.md': 'A quokka in draft.',
    'Broken.pdf': 'This is no PDF.',
  });
  const dowser = await launchForTest(home);
  const { page } = dowser;
  await dowser.addFolder(home.notes);
  await dowser.indexed(2, { embedded: false });
  await dowser.search('title:broken');
  await dowser.preview.locator('.notice', { hasText: /PDF/ }).waitFor();
  await dowser.search('quokka');

  const settings = await openSettings(dowser, 'Library');
  await eventually(() => settings.locator('.setting-row', { hasText: 'Broken.pdf' }).textContent()).toMatch(
    /\.pdf.*PDF/,
  );
  await settings.getByText(/\d [kM]B for 2 notes/).waitFor();
  await settings.locator('.setting-row', { hasText: /^Not encrypted.*DOWSER_KEY/ }).waitFor();
  await settings.getByLabel('Importance of Notes').selectOption('vital');
  await eventually(async () => (await dowser.call('settings')).value.marks).toEqual({
    [home.notes]: 'vital',
  });
  await settings.getByLabel('Ignore patterns').fill('Drafts/\n');
  await settings.getByRole('button', { name: 'Save patterns' }).click();
  await settings.getByText(/for 1 note/).waitFor();

  await settings.getByRole('button', { name: 'Rebuild' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Rebuild' }).click();
  await page.locator('.toast', { hasText: 'Rebuilding' }).waitFor();
  await dowser.indexed(1, { embedded: false });
  await closeDialog(dowser);
  await eventually(dowser.titles).toEqual(['Keep']);

  renameSync(home.notes, `${home.notes} unplugged`);
  await dowser.app.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
  await show(dowser, 'quokka hides', 'Keep');
  await dowser.preview.getByText('cannot be reached just now').waitFor();
  await dowser.preview.getByText('xylophonist').waitFor();
  await page.getByRole('button', { name: '1 folder offline' }).click();
  await settings.getByText('Offline', { exact: true }).waitFor();

  await settings.getByRole('button', { name: 'Remove Notes' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Remove' }).click();
  await settings.getByText(/for 0 notes/).waitFor();
  await closeDialog(dowser);
  await page.getByRole('button', { name: 'Choose a folder' }).waitFor();
  await dowser.close();
  const holding = readdirSync(home.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) =>
      ['utf8', 'utf16le'].some((encoding) => readFileSync(file).includes('xylophon', 0, encoding)),
    );
  expect(holding).toEqual([]);
});

test.skipIf(!hasModel)('the model: forbidden, downloaded, repaired and imported', async () => {
  const [{ folder, files }] = KNOWN_MODELS;
  let hubIsUp = false;
  const hub = await localServer(({ url }, response) => {
    if (!hubIsUp) return response.writeHead(404).end();
    createReadStream(join(modelDir, folder, files.find(({ path }) => url.endsWith(`/${path}`)).path)).pipe(
      response,
    );
  });
  const home = homeForTest({ ...FILLER, 'Nights.md': 'I keep lying awake, unable to fall asleep.' });
  const dowser = await launchForTest(home, { env: { DOWSER_OFFLINE: undefined, HF_ENDPOINT: hub.url } });
  await dowser.addFolder(home.notes);
  await dowser.search('insomnia');
  await dowser.page.getByRole('button', { name: 'Model settings' }).click();
  const settings = dowser.page.getByRole('dialog', { name: 'Settings' });
  const model = settings.locator('.setting-row', { hasText: 'In use' });
  const forbid = settings.getByRole('switch', { name: 'Forbid all network use' });
  const download = model.getByRole('button', { name: 'Download' });

  await forbid.click();
  await eventually(() => download.isDisabled()).toBe(true);
  const askedBefore = hub.asked.length;
  expect(await dowser.call('installModel')).toHaveProperty('error');
  expect(hub.asked).toHaveLength(askedBefore);

  await forbid.click();
  await eventually(() => hub.asked.length).toBeGreaterThan(askedBefore);
  await eventually(async () => (await dowser.call('status')).value.model.state).toBe('missing');
  hubIsUp = true;
  await download.click();
  await model.getByText(/· Installed/).waitFor();
  await closeDialog(dowser);
  await eventually(async () => (await dowser.titles())[0]).toBe('Nights');

  writeFileSync(join(home.modelDir, folder, 'tokenizer.json'), 'damaged');
  await openSettings(dowser, 'Model');
  await model.getByRole('button', { name: 'Repair' }).click();
  await model.getByText(/· Installed/).waitFor();

  const brought = join(home.base, 'brought');
  writeFiles(
    brought,
    Object.fromEntries(files.map(({ path }) => [path, readFileSync(join(modelDir, folder, path))])),
  );
  await forbid.click();
  writeFileSync(join(home.modelDir, folder, 'tokenizer.json'), 'damaged again');
  await model.getByText('Damaged').waitFor();
  await dowser.willChoose(brought);
  await settings.getByRole('button', { name: 'Import from a folder' }).click();
  await model.getByText(/· Installed/).waitFor();
});
