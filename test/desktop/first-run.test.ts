import { expect, test } from 'vitest';
import { hasModel } from '../support/model.ts';
import { paragraphs } from '../support/vault.ts';
import { eventually, hasFocus, homeForTest, launchForTest } from './fixture.ts';

test('the first window is ready to type in, and one click brings the sample notes', async () => {
  const dowser = await launchForTest(homeForTest({}));
  const { page } = dowser;
  expect(await hasFocus(dowser.field)).toBe(true);
  expect(await page.getByRole('radiogroup', { name: 'Search by' }).getByRole('radio').count()).toBe(3);
  await eventually(() => page.getByRole('slider').count()).toBe(5);

  await page.getByRole('button', { name: 'Try the sample notes' }).click();
  await page.getByRole('button', { name: 'roof repair cost' }).click();
  await eventually(async () => (await dowser.titles())[0]).toBe('Roof repair');
  await page.getByRole('button', { name: /^\d+ notes in 1 folder$/ }).waitFor();
});

test('a dropped folder is added, and a dropped file is refused with a reason', async () => {
  const home = homeForTest({ 'Kayak.md': 'Paddle with the tide.' });
  const dowser = await launchForTest(home);
  const devtools = await dowser.page.context().newCDPSession(dowser.page);
  async function drop(path: string) {
    const drag = { x: 400, y: 400, data: { items: [], files: [path], dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver'])
      await devtools.send('Input.dispatchDragEvent', { type, ...drag });
    await dowser.page.getByText('Drop a folder to search it').waitFor();
    await devtools.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
  }

  await drop(home.path('Kayak.md'));
  await dowser.page.locator('.toast', { hasText: /folder/ }).waitFor();
  await drop(home.notes);
  await eventually(dowser.titles).toEqual(['Kayak']);
});

test.skipIf(!hasModel)('results come while indexing goes on, which can be paused and resumed', async () => {
  const filler = Array.from({ length: 150 }, (_, n) => [`log ${n}.md`, paragraphs(250, `Entry of log ${n}`)]);
  const home = homeForTest(
    { 'Kayak.md': 'Paddle with the tide.', ...Object.fromEntries(filler) },
    { model: true },
  );
  const dowser = await launchForTest(home);
  const { page } = dowser;
  await dowser.willChoose(home.notes);
  await page.getByRole('button', { name: 'Choose a folder' }).click();

  const progress = page.getByRole('progressbar');
  await eventually(() => progress.textContent()).toMatch(
    /Reading for meaning[\d,]+ of [\d,]+ passages · .+ left/,
  );
  await dowser.search('paddle');
  expect((await dowser.titles())[0]).toBe('Kayak');

  await page.getByRole('button', { name: 'Pause indexing' }).click();
  await page.getByRole('contentinfo').getByText('Paused').waitFor();
  expect((await dowser.call('activity')).value.paused).toBe(true);
  await page.getByRole('radio', { name: 'Meaning' }).click();
  await dowser.search('a tax return for the opera');
  await page.getByText('No match in the notes read so far').waitFor();
  await page.getByText(/Meaning covers \d+% of your notes so far/).waitFor();
  const embedded = async () => (await dowser.call('status')).value.embedded;
  const atPause = await embedded();
  await page.getByRole('button', { name: 'Resume indexing' }).click();
  await eventually(embedded).toBeGreaterThan(atPause);
});
