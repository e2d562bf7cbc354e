import { expect, test } from 'vitest';
import { hasModel } from '../support/model.ts';
import { auditor } from './audit.ts';
import { closeDialog, homeForTest, launchForTest, MOD, openSettings, show } from './fixture.ts';

test('axe finds nothing serious in any state, in either theme', { timeout: 180_000 }, async () => {
  const dowser = await launchForTest(homeForTest({}, { model: hasModel }));
  const { page, field, preview } = dowser;
  const { audit, findings } = await auditor(dowser);

  await audit('first run');
  await page.getByRole('button', { name: 'Try the sample notes' }).click();
  await dowser.indexed(23, { embedded: hasModel });

  await page.getByRole('button', { name: 'Important' }).click();
  await show(dowser, 'title:roof repair cost ', 'Roof repair');
  await field.press(`${MOD}+e`);
  await dowser.rows.locator('.passages').waitFor();
  await preview.locator('mark').first().waitFor();
  await audit('results');
  await field.press(`${MOD}+k`);
  await page.getByRole('menu').waitFor();
  await audit('actions');
  await page.keyboard.press('Escape');
  await page.getByRole('menu').waitFor({ state: 'detached' });

  await dowser.search('catalouge down ');
  await preview.locator('pre').waitFor();
  await audit('a corrected spelling, and code');
  await dowser.search('roof in March 2026');
  await page.getByRole('switch', { name: 'Careful search' }).click();
  await page.locator('.date-reading').waitFor();
  await audit('a date in words, in a careful search');
  await page.getByRole('switch', { name: 'Careful search' }).click();

  await dowser.search('How often should I feed the starter?');
  await field.press(`${MOD}+Enter`);
  await page.locator('.citation').first().waitFor();
  await audit('answer');

  await dowser.search('"no such words" tag:');
  await page.getByRole('listbox').waitFor();
  await audit('completion over no results');
  await dowser.search('guaranteed ext:pdf ');
  await preview.locator('canvas').first().waitFor();
  await page.getByRole('combobox', { name: 'Tag' }).click();
  await page.getByRole('option').first().waitFor();
  await audit('chip over a PDF');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Date' }).click();
  await page.getByLabel('From').waitFor();
  await audit('dates');
  await page.keyboard.press('Escape');

  await dowser.search('roof');
  await field.press(`${MOD}+s`);
  await dowser.search('roof after:someday');
  await audit('a query that cannot be read');

  await dowser.search('');
  await page.getByRole('combobox', { name: 'Sort' }).click();
  await page.getByRole('option', { name: 'Oldest first' }).waitFor();
  await audit('orders over saved searches');
  await page.keyboard.press('Escape');
  const settings = await openSettings(dowser, 'Library');
  for (const name of ['Library', 'Model', 'Answers', 'General']) {
    await settings.getByRole('tab', { name }).click();
    await settings.getByRole('tabpanel', { name }).locator('.setting-row').first().waitFor();
    await audit(name);
  }
  await closeDialog(dowser);
  await dowser.menu('shortcuts');
  await page.getByRole('dialog').waitFor();
  await audit('shortcuts');

  expect(findings).toEqual([]);
});
