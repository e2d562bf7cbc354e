import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { auditor } from './audit.ts';
import {
  closeDialog,
  eventually,
  MOD,
  openSettings,
  previewShows,
  SAMPLE_PDF,
  sharedApp,
} from './fixture.ts';

const attachment = (name: string, type: string, bytes: Buffer) =>
  `--cut\nContent-Type: ${type}\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${bytes.toString('base64')}\n`;

const MAILBOX = [
  'From plumber@example.org Mon Mar  4 09:00:00 2024',
  'From: plumber@example.org',
  'Subject: Boiler repair',
  'Message-ID: <1@example.org>',
  'Date: Mon, 4 Mar 2024 09:00:00 +0000',
  'Content-Type: multipart/mixed; boundary=cut',
  '',
  '--cut\n\nThe thermocouple is replaced.',
  attachment('invoice.pdf', 'application/pdf', readFileSync(SAMPLE_PDF)),
  attachment('readme.txt', 'text/plain', Buffer.from('#!/bin/sh\necho polecat')),
  '--cut--\n',
].join('\n');

const book = (rating: number, date: string, text: string) =>
  `---\nrating: ${rating}\nauthor: "[[Ada Brook]]"\ndate: ${date}\n---\n${text}`;

const dowser = sharedApp(
  {
    'inbox.mbox': MAILBOX,
    'Books/Tides.md': book(9, '2021-03-10', 'A novel of the harbour.'),
    'Books/Moor.md': book(4, '2023-06-01', 'A novel of the moor, a novel of rain.'),
    'Books/Salt.md': book(7, `${new Date().getFullYear() - 1}-06-05`, 'A novel of the marsh. #seaside'),
    'Ada Brook.md': '---\nisbn: "9780141182636"\n---\nShe writes.',
    'Plan.sync-conflict-20240101-101010-ABCDEFG.md': 'Plant the quince.',
    'Holiday.mov': 'No text.',
    'Chrome Passwords.csv': 'name,url,username,password\nbank,https://bank.example,me,wolverine\n',
    'deploy.py': 'print("capybara")',
  },
  { notes: 8 },
);

const sortedTitles = async () => (await dowser.titles()).sort();
const option = (name: string | RegExp) => dowser.page.getByRole('option', { name });

async function act(name: RegExp) {
  await dowser.field.press(`${MOD}+k`);
  await dowser.page.getByRole('menuitem', { name }).click();
  await dowser.page.getByRole('menu').waitFor({ state: 'detached' });
}

test('a part shows where it lies, and is marked and copied on its own', async () => {
  await dowser.search('guaranteed');
  expect(await dowser.rows.locator('.facts').textContent()).toContain(
    'inbox.mbox › Boiler repair › invoice.pdf',
  );
  await dowser.preview.locator('.preview-heading').waitFor();
  await dowser.field.press(`${MOD}+k`);
  await dowser.page.getByRole('menuitem', { name: /this note/ }).press('ArrowRight');
  await dowser.page.getByRole('menuitemradio', { name: 'Vital' }).press('Enter');
  await dowser.rows.getByText('Vital').waitFor();

  await dowser.search('thermocouple');
  await previewShows(dowser, 'Boiler repair');
  await act(/Copy text/);
  const clipboard = () => dowser.app.evaluate((electron) => electron.clipboard.readText());
  await eventually(clipboard).toContain('The thermocouple is replaced.');
  await act(/Copy link/);
  await eventually(clipboard).toMatch(/^\[Boiler repair\]\(file:.*inbox\.mbox#.+\)$/);
});

test('name-only files and conflict copies are labelled, and a property can be the snippet', async () => {
  await dowser.search('holiday');
  expect(await dowser.rows.locator('.badge').allTextContents()).toEqual(['MOV', 'Name only']);
  await dowser.search('quince');
  expect(await dowser.rows.locator('.badge').allTextContents()).toEqual(['Conflict copy']);
  await dowser.search('9780141182636');
  expect(await dowser.rows.locator('.snippet-key, mark').allTextContents()).toEqual([
    'isbn',
    '9780141182636',
  ]);
});

test('properties, their values and links are completed', async () => {
  const { field } = dowser;
  await field.fill('[rat');
  await option(/rating/).waitFor();
  await field.press('Tab');
  await field.pressSequentially('>=');
  await option(/^7/).click();
  expect(await field.inputValue()).toBe('[rating:>=7] ');
  await eventually(sortedTitles).toEqual(['Salt', 'Tides']);

  await field.fill('[[ada');
  await option(/Ada Brook/).waitFor();
  await field.press('Enter');
  expect(await field.inputValue()).toBe('links:"Ada Brook" ');
  await eventually(sortedTitles).toEqual(['Moor', 'Salt', 'Tides']);
});

test('the Property chip writes a comparison, and a typed one becomes a chip', async () => {
  const { page, field } = dowser;
  const { audit, findings } = await auditor(dowser);
  await dowser.search('novel');
  await page.getByRole('combobox', { name: 'Property' }).click();
  await option(/rating/).click();
  await page.getByRole('combobox', { name: 'A value of rating' }).fill('<7');
  await option('< 7').waitFor();
  await audit('values of a property');
  await page.keyboard.press('Enter');
  await eventually(dowser.titles).toEqual(['Moor']);
  expect(await field.inputValue()).toBe('novel [rating:<7] ');

  await dowser.search('novel rating:9 note:plain ');
  await page.getByRole('combobox', { name: 'rating: 9' }).waitFor();
  expect(await page.locator('.chip[data-active]').count()).toBe(1);
  await page.getByRole('button', { name: 'Clear the rating filter' }).click();
  expect(await field.inputValue()).toBe('novel note:plain ');
  expect(findings).toEqual([]);
});

test('results are sorted by date or by a property, either way', async () => {
  const sortBy = async (name: RegExp) => {
    await dowser.page.getByRole('combobox', { name: /^Sort/ }).first().click();
    await option(name).click();
  };
  await dowser.search('novel');
  await sortBy(/Oldest/);
  await eventually(dowser.titles).toEqual(['Tides', 'Moor', 'Salt']);
  await sortBy(/rating/);
  await eventually(dowser.titles).toEqual(['Tides', 'Salt', 'Moor']);
  expect(await dowser.rows.first().textContent()).toContain('rating: 9');
  await dowser.page.getByRole('button', { name: 'Reverse the order' }).click();
  await eventually(dowser.titles).toEqual(['Moor', 'Salt', 'Tides']);
  await sortBy(/Relevance/);
});

test('a date in plain words is a chip that comes off, and a nearest value can be clicked', async () => {
  const { page } = dowser;
  const { audit, findings } = await auditor(dowser);
  await dowser.search('novel last year');
  expect((await dowser.titles())[0]).toBe('Salt');
  await audit('date chip');
  await page.getByRole('button', { name: /^Do not read .* as a date/ }).click();
  await eventually(async () => (await dowser.titles())[0]).toBe('Moor');

  await dowser.search('novel tag:seasid ');
  await audit('nearest value');
  await page.getByRole('button', { name: 'Search for novel tag:seaside' }).click();
  await eventually(dowser.titles).toEqual(['Salt']);
  expect(findings).toEqual([]);
});

test('a result or its folder can be left out, and let back in', async () => {
  await dowser.search('harbour');
  await previewShows(dowser, 'Tides');
  await act(/Leave out the folder Books/);
  const undo = dowser.page.locator('.toast', { hasText: 'Left out 3 files' }).getByText('Undo');
  await eventually(dowser.titles).toEqual([]);
  await undo.click();
  await previewShows(dowser, 'Tides');
  await act(/Leave this out/);
  await dowser.page.getByText('Left out 1 file.').waitFor();
  await dowser.search('novel');
  await eventually(sortedTitles).toEqual(['Moor', 'Salt']);
});

test('the library counts name-only files, lets secrets and more extensions in, and guards a folder', async () => {
  const { page, home } = dowser;
  const settings = await openSettings(dowser, 'Library');
  await settings.getByRole('listitem').getByText('MOV 1').waitFor();
  await settings.getByRole('switch', { name: /MCP/ }).click();
  await settings.getByRole('switch', { name: /scans/ }).click();
  await settings.getByLabel('Extensions to read as text').fill('*.PY, .conf');
  await page.keyboard.press('Enter');
  await settings.getByRole('button', { name: 'Read Chrome Passwords.csv anyway' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Read anyway' }).click();
  await eventually(async () => (await dowser.call('settings')).value).toMatchObject({
    hiddenFromMcp: [home.notes],
    withoutOcr: [home.notes],
    textExtensions: ['py', 'conf'],
    readAnyway: [home.path('Chrome Passwords.csv')],
  });
  await closeDialog(dowser);
  await dowser.search('capybara OR wolverine');
  await eventually(() => dowser.rows.count()).toBe(2);
});

// Last, as it ends the app.
test('a part is opened and dragged as a private copy, never as a program, and the copy goes at quitting', async () => {
  const opened = await dowser.recordOpening();
  await dowser.search('polecat');
  await dowser.field.press('Enter');
  await dowser.page.locator('.toast', { hasText: 'could run as a program' }).waitFor();

  await dowser.search('guaranteed');
  await dowser.field.press('Enter');
  await dowser.rows.first().dragTo(dowser.preview);
  await eventually(async () => (await opened()).map(([how]) => how).sort()).toEqual([
    'openPath',
    'startDrag',
  ]);
  const copies = (await opened()).map(([, file]) => file);
  for (const copy of copies) {
    expect([basename(copy), copy.startsWith(dowser.home.notes)]).toEqual(['invoice.pdf', false]);
    expect(readFileSync(copy).equals(readFileSync(SAMPLE_PDF))).toBe(true);
    if (process.platform !== 'win32')
      expect((statSync(dirname(copy)).mode & 0o077) | (statSync(copy).mode & 0o177)).toBe(0);
  }
  await dowser.close();
  expect(copies.filter((copy) => existsSync(dirname(copy)))).toEqual([]);
});
