import { expect, test } from 'vitest';
import { auditor } from './audit.ts';
import { eventually, homeForTest, launchForTest, localServer, openSettings } from './fixture.ts';

test('an encrypted index says so; without its key it is locked, and can be rebuilt', async () => {
  const home = homeForTest({ 'Heron.md': 'A heron at dawn.' });
  const first = await launchForTest(home, { env: { DOWSER_KEY: 'the first passphrase' } });
  await first.addFolder(home.notes);
  await first.indexed(1, { embedded: false });
  await (await openSettings(first, 'Library')).getByText('Encrypted', { exact: true }).waitFor();
  await first.close();

  const dowser = await launchForTest(home, { env: { DOWSER_KEY: 'another passphrase' } });
  const { page } = dowser;
  await page.getByRole('heading', { name: 'The index is locked' }).waitFor();
  const { audit, findings } = await auditor(dowser);
  await audit('locked');
  await page.getByRole('button', { name: 'Rebuild' }).click();
  await page.getByRole('alertdialog').waitFor();
  await audit('confirmation');
  expect(findings).toEqual([]);
  await page.getByRole('alertdialog').getByRole('button', { name: 'Rebuild' }).click();
  await eventually(dowser.titles).toEqual(['Heron']);
});

// Elsewhere the environment does not set the language.
test.runIf(process.platform === 'linux')(
  "the system's language is offered for scans, and data that fails its check is not installed",
  async () => {
    const source = await localServer((_request, response) => response.end('not the data'));
    const env = { LC_ALL: 'de_DE.UTF-8', DOWSER_OFFLINE: undefined, DOWSER_TESSDATA_URL: source.url };
    const dowser = await launchForTest(homeForTest({}), { env: { ...env, HF_ENDPOINT: source.url } });
    const settings = await openSettings(dowser, 'Library');
    await settings.locator('.setting-row', { hasText: /^GermanThe language of this computer/ }).waitFor();
    await settings.getByRole('combobox', { name: 'Add a language' }).click();
    await dowser.page.getByLabel('Find a language').fill('fren');
    await dowser.page.getByRole('option', { name: 'French' }).click();
    await dowser.page.locator('.toast', { hasText: 'French' }).waitFor();
    expect(source.asked).toContain('/fra.traineddata');
    expect((await dowser.call('settings')).value.ocrLanguages).toEqual([]);
  },
);
