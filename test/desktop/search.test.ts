import { renameSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { paragraphs } from '../support/vault.ts';
import { daysAgo, eventually, hasFocus, inView, MOD, previewShows, sharedApp } from './fixture.ts';

const dowser = sharedApp({
  'Home Life/Roof.md': `---\ndate: ${daysAgo(3)}\ntags: [house, urgent]\n---\nThe chimney leaks after a storm.`,
  'Home Life/Stove.md': '---\ndate: 2020-03-14\ntags: [house]\n---\nSweep the chimney before winter.',
  'Work/Factory.txt': 'The factory chimney came down in one piece.',
  'Work/Diary.md': ['A heron at dawn.', 'A heron at noon.', 'A heron at dusk.'].join(
    `\n\n${paragraphs(40)}\n\n`,
  ),
  'שלום.md': 'הארובה דולפת אחרי הסערה',
  ...Object.fromEntries(
    Array.from({ length: 150 }, (_, n) => [`Cards/Card ${n}.md`, `Flashcard number ${n}.`]),
  ),
});

const sortedTitles = async () => (await dowser.titles()).sort();
const selectedRow = () => dowser.rows.and(dowser.page.locator('[aria-selected=true]'));

test('a result has its title, folder, date, tags and highlighted snippet', async () => {
  await dowser.search('leaking');
  expect(await dowser.titles()).toEqual(['Roof']);
  expect(await dowser.rows.locator('.facts').textContent()).toMatch(/^Home Life\d days ago#house#urgent$/);
  expect(await dowser.rows.locator('mark').allTextContents()).toEqual(['leaks']);
});

test('further passages open on request, and each leads to its place in the preview', async () => {
  await dowser.search('heron');
  await dowser.field.press(`${MOD}+e`);
  const passages = dowser.rows.locator('.passage');
  await eventually(() => passages.count()).toBe(2);
  const time = /heron at (\w+)/.exec(await passages.first().textContent())[1];
  await dowser.field.press('ArrowDown');
  const paragraph = dowser.preview.locator('p', { has: dowser.page.locator('mark[data-current]') });
  await eventually(() => paragraph.textContent()).toContain(time);
  expect(await inView(paragraph)).toBe(true);
});

test('a long list grows as it is scrolled, with few rows in the page', async () => {
  await dowser.search('flashcard');
  const grid = dowser.page.getByRole('grid');
  await eventually(async () => {
    await grid.evaluate(({ parentElement }) => parentElement.scrollBy(0, 1e6));
    return grid.getAttribute('aria-rowcount');
  }).toBe('150');
  expect(await dowser.rows.count()).toBeLessThan(25);
});

test('arrow keys move the selection, keep it in view and leave the focus in the field', async () => {
  await dowser.search('flashcard');
  for (const key of ['PageDown', 'PageDown', 'ArrowDown', 'ArrowDown', 'ArrowUp'])
    await dowser.field.press(key);
  expect(await selectedRow().getAttribute('aria-rowindex')).toBe('12');
  await eventually(() => inView(selectedRow())).toBe(true);
  await previewShows(dowser, await selectedRow().locator('.result-title').textContent());
  expect(await dowser.field.getAttribute('aria-activedescendant')).toBe('results-11');
  expect(await hasFocus(dowser.field)).toBe(true);
});

test('while typing fast, the list never empties and never goes back to an older reply', async () => {
  await dowser.search('chim');
  await dowser.page.evaluate(() => {
    window.seen = [];
    const pane = document.querySelector('.results-pane');
    const note = () => window.seen.push(pane.querySelector('[role=row]') ? pane.dataset.query : undefined);
    new MutationObserver(note).observe(pane, { subtree: true, childList: true, attributes: true });
  });
  await dowser.field.pressSequentially('ney sweep before winter');
  await dowser.settled();
  const seen = await dowser.page.evaluate(() => window.seen);
  expect(seen).not.toContain(undefined);
  expect(seen).toEqual(seen.toSorted());
  expect(seen.at(-1)).toBe('chimney sweep before winter');
});

test('chips write the query, and read it', async () => {
  const { page, field } = dowser;
  await dowser.search('chimney');
  await page.getByRole('combobox', { name: 'Folder' }).click();
  await page.getByRole('combobox', { name: 'Find a folder' }).fill('life');
  await page.getByRole('option', { name: /Home Life/ }).click();
  await eventually(sortedTitles).toEqual(['Roof', 'Stove']);
  expect(await field.inputValue()).toBe('chimney path:"Notes/Home Life" ');
  await eventually(() => hasFocus(field)).toBe(true);

  await page.getByRole('button', { name: 'Date' }).click();
  await page.getByRole('button', { name: 'Past week' }).click();
  await eventually(sortedTitles).toEqual(['Roof']);
  await page.getByRole('button', { name: 'Clear the folder filter' }).click();
  expect(await field.inputValue()).toMatch(/^chimney after:\d{4}-\d\d-\d\d $/);

  await dowser.search('chimney #house ext:md ');
  await page.getByRole('combobox', { name: 'Tag house' }).waitFor();
  await page.getByRole('combobox', { name: 'Type md' }).click();
  await page.getByRole('option', { name: /txt/ }).click();
  expect(await field.inputValue()).toBe('chimney #house ext:txt ');
  await page.getByRole('button', { name: 'Clear the tag filter' }).click();
  await eventually(sortedTitles).toEqual(['Factory']);
});

test.each([
  ['chimney tag:ur', 'Enter', 'chimney tag:urgent '],
  ['chimney -path:hom', 'Tab', 'chimney -path:"Notes/Home Life" '],
])('%s is completed with %s', async (typed, key, completed) => {
  await dowser.field.fill(typed);
  await dowser.page.getByRole('listbox', { name: 'Filter values' }).waitFor();
  await dowser.field.press(key);
  expect(await dowser.field.inputValue()).toBe(completed);
});

test('a filter that cannot be read is explained, and the last results are dimmed and do not open', async () => {
  const opened = await dowser.recordOpening();
  await dowser.search('sweep');
  await dowser.search('sweep after:someday');
  expect(await dowser.page.getByRole('status', { name: 'Notices' }).textContent()).toContain('after:someday');
  for (const left of ['.result', '.preview']) {
    const opacity = await dowser.page
      .locator(left)
      .evaluate((element) => getComputedStyle(element.closest('[inert]')).opacity);
    expect(Number(opacity)).toBeLessThan(0.5);
  }
  await dowser.field.press('Enter');
  await dowser.search('storm');
  await dowser.field.press('Enter');
  await eventually(opened).toEqual([['openPath', dowser.home.path('Home Life/Roof.md')]]);
});

test('the date chip takes any range of days, with both its ends', async () => {
  const { page, field } = dowser;
  await dowser.search('chimney');
  await page.getByRole('button', { name: 'Date' }).click();
  await page.getByLabel('From').fill('2020-03-01');
  await page.getByLabel('To', { exact: true }).fill('2020-03-14');
  await page.keyboard.press('Enter');
  await eventually(dowser.titles).toEqual(['Stove']);
  expect(await field.inputValue()).toBe('chimney after:2020-03-01 before:2020-03-15 ');
  await page.getByRole('button', { name: /^Date.*14.*2020/ }).click();
  expect(await page.getByLabel('To', { exact: true }).inputValue()).toBe('2020-03-14');
  await page.keyboard.press('Escape');
});

test('a saved search is offered on the empty field until it is forgotten', async () => {
  await dowser.search('chimney #urgent ');
  await dowser.field.press(`${MOD}+s`);
  await dowser.page.getByRole('button', { name: 'Save this search', pressed: true }).waitFor();
  await dowser.field.press('Escape');
  const saved = dowser.page.getByRole('region', { name: 'Saved searches' });
  await saved.getByRole('button', { name: 'chimney #urgent', exact: true }).click();
  await eventually(dowser.titles).toEqual(['Roof']);
  await dowser.field.press('Escape');
  await saved.getByRole('button', { name: 'Forget' }).click();
  await saved.waitFor({ state: 'detached' });
  expect((await dowser.call('settings')).value.savedSearches).toEqual([]);
});

test('one key moves to the preview, and back', async () => {
  await dowser.search('storm');
  await previewShows(dowser, 'Roof');
  await dowser.page.keyboard.press('F6');
  expect(await hasFocus(dowser.preview.locator('.preview-scroller'))).toBe(true);
  await dowser.page.keyboard.press('F6');
  expect(await hasFocus(dowser.field)).toBe(true);
});

test('the selection follows its note through a rename', async () => {
  await dowser.search('chimney');
  await dowser.field.press('ArrowDown');
  const path = await selectedRow().getAttribute('data-path');
  const renamed = path.replace(/(?=\.\w+$)/, ' again');
  for (const [from, to] of [
    [path, renamed],
    [renamed, path],
  ]) {
    renameSync(from, to);
    await eventually(() => selectedRow().getAttribute('data-path')).toBe(to);
  }
});

test('a corrected spelling is shown, with a way back', async () => {
  await dowser.search('factroy ');
  await dowser.page.getByText('Corrected “factroy” to factory').waitFor();
  await dowser.preview.locator('mark', { hasText: 'factory' }).waitFor();
  await dowser.page.getByRole('button', { name: 'Search as typed' }).click();
  await dowser.page.getByText('No note matches').waitFor();
});

test('an empty result offers what to try', async () => {
  await dowser.search('"chimney sweep" tag:missing');
  await dowser.page.getByRole('button', { name: 'Remove the filters' }).click();
  await dowser.settled();
  await dowser.page.getByRole('button', { name: 'Search without quotes' }).click();
  await eventually(async () => (await dowser.titles())[0]).toBe('Stove');
});

test('a search that led to a note is kept, until the recent searches are cleared', async () => {
  await dowser.search('storm');
  await dowser.rows.first().click();
  await dowser.field.press('Escape');
  const recent = dowser.page.getByRole('region', { name: 'Recent searches' });
  await recent.getByRole('button', { name: 'storm' }).click();
  await eventually(dowser.titles).toEqual(['Roof']);
  await dowser.field.press('Escape');
  await recent.getByRole('button', { name: 'Clear recent searches' }).click();
  await recent.waitFor({ state: 'detached' });
  expect((await dowser.call('settings')).value.recentSearches).toEqual([]);
});

test('right-to-left text runs right to left in the field, the result and the preview', async () => {
  await dowser.search('הארובה');
  await previewShows(dowser, 'שלום');
  for (const element of [
    dowser.field,
    dowser.rows.locator('.snippet'),
    dowser.preview.locator('article p'),
  ]) {
    expect(await element.evaluate((node) => getComputedStyle(node).direction)).toBe('rtl');
  }
});

test('a saved note shows in the results and the preview without a keystroke', async () => {
  await dowser.search('zeppelin ');
  writeFileSync(dowser.home.path('Airship.md'), 'A zeppelin went over.');
  await dowser.preview.getByText('went over').waitFor();
  writeFileSync(dowser.home.path('Airship.md'), 'A zeppelin came back again.');
  await dowser.preview.getByText('came back').waitFor();
  expect(await dowser.titles()).toEqual(['Airship']);
});
