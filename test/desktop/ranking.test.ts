import { execFile } from 'node:child_process';
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { hasModel, hasPairModel, modelDir } from '../support/model.ts';
import { FILLER } from '../support/vault.ts';
import {
  daysAgo,
  eventually,
  homeForTest,
  launchForTest,
  MOD,
  previewShows,
  sharedApp,
  show,
} from './fixture.ts';

const note = (days: number, text: string, more = '') => `---\ndate: ${daysAgo(days)}\n${more}---\n${text}`;

const NOTES = {
  ...FILLER,
  'Roof repair.md': note(900, 'The roof repair is done. The roof no longer leaks.'),
  'Yesterday.md': note(1, 'Saw a man about the roof, then went shopping for shoes.'),
  'Policy.md': note(700, 'The policy pays for storm damage to the roof.', 'importance: vital\n'),
  'Old/Shed.md': note(800, 'New felt is needed on the roof of the shed.'),
  'Nights.md': note(400, 'I keep lying awake until three, tired but unable to fall asleep.'),
};

describe.skipIf(!hasModel)('with the model', () => {
  const dowser = sharedApp(NOTES, { model: true });
  const first = async () => (await dowser.titles())[0];
  const slider = (name: string) => dowser.page.getByRole('slider', { name });
  const hintOf = (name: string) =>
    slider(name).evaluate(
      (input) => document.getElementById(input.getAttribute('aria-describedby')).textContent,
    );
  async function press(name: string, role = 'button') {
    await dowser.page.getByRole(role, { name, exact: true }).click();
    await dowser.settled();
  }

  test('the sliders give the order and scores that the command line gives', async () => {
    await dowser.search('roof repair');
    const before = await dowser.titles();
    await dowser.slide('Balance', 70);
    await dowser.slide('Relevance', 0.5);
    await dowser.slide('Recency', 1.5);
    await dowser.slide('Importance', 0.8);
    await slider('Half-life').press('ArrowRight');
    await dowser.settled();
    expect(await dowser.titles()).not.toEqual(before);

    const weights = '--alpha 0.7 --relevance 0.5 --recency 1.5 --importance 0.8 --half-life 60'.split(' ');
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [join(import.meta.dirname, '../../out/main/cli.js'), 'search', 'roof repair', '--json', ...weights],
      { env: { ...process.env, DOWSER_DATA_DIR: dowser.home.dataDir, DOWSER_MODEL_DIR: modelDir } },
    );
    const expected = JSON.parse(stdout).hits.map(({ path, score }) => ({
      path,
      score: expect.closeTo(score, 3),
    }));
    expect(await dowser.hits()).toEqual(expected);

    await press('Reset the ranking');
    expect(await dowser.titles()).toEqual(before);
  });

  test('each preset puts its own kind of note first', async () => {
    await dowser.search('roof');
    await press('Recent');
    expect(await first()).toBe('Yesterday');
    await press('Important');
    expect(await first()).toBe('Policy');
    await press('Exact words');
    expect(await dowser.page.getByRole('radio', { name: 'Keyword' }).isChecked()).toBe(true);
    await dowser.field.press(`${MOD}+Shift+B`);
    await eventually(first).toBe('Roof repair');
    expect(await dowser.page.locator('.preset[aria-pressed=true]').textContent()).toBe('Best match');
  });

  test('the bar gives its numbers on keyboard focus, and they add up to the score', async () => {
    await dowser.search('roof');
    await press('Recent');
    await dowser.rows.first().getByRole('button', { name: 'Further passages' }).focus();
    await dowser.page.keyboard.press('Shift+Tab');
    const table = dowser.page.getByRole('tooltip');
    await table.waitFor();
    const parts = (await table.locator('tbody td:last-child').allTextContents()).map(Number);
    expect(parts.map((part) => part > 0)).toEqual([true, true, true, false]);
    expect(parts.reduce((sum, part) => sum + part)).toBeCloseTo((await dowser.hits())[0].score, 1);
    await press('Best match');
  });

  test('a slider that would do nothing is disabled, and says why', async () => {
    await dowser.search('roof');
    expect(await slider('Balance').isEnabled()).toBe(true);
    expect([await slider('Half-life').isEnabled(), await hintOf('Half-life')]).toEqual([
      false,
      'Raise Recency to use',
    ]);
    await dowser.slide('Balance', 80);
    for (const mode of ['Keyword', 'Meaning']) {
      await press(mode, 'radio');
      expect(await slider('Balance').isEnabled()).toBe(false);
      expect(await hintOf('Balance')).toContain(`${mode} mode`);
      expect(await dowser.page.getByRole('status', { name: 'Notices' }).textContent()).toBe('');
    }
    await press('Hybrid', 'radio');
    expect(await slider('Balance').inputValue()).toBe('80');
    await press('Reset the ranking');
  });

  test('weak matches by meaning alone are set apart from the good ones', async () => {
    const kinds = new Set();
    for (const query of ['roof', 'house maintenance', 'bakery', 'astronomy', 'gardening']) {
      await dowser.search(query);
      const weak = (await dowser.call('search', { query })).value.hits.map((hit) => hit.weak);
      const labelled = (await dowser.rows.allTextContents()).map((text) => text.includes('Weak match'));
      expect(labelled).toEqual(weak.slice(0, labelled.length));
      expect(await dowser.page.getByText('Loosely related').count()).toBe(weak.at(-1) ? 1 : 0);
      for (const kind of labelled) kinds.add(kind);
    }
    expect(kinds).toEqual(new Set([true, false]));
  });

  test.skipIf(!hasPairModel)(
    'the careful search follows the quick results, and has its part in the score',
    async () => {
      const careful = dowser.page.getByRole('switch', { name: 'Careful search' });
      await careful.click();
      await dowser.page.evaluate(() => {
        window.seen = [];
        const pane = document.querySelector('.results-pane');
        const note = () =>
          pane.dataset.query === 'Who pays for the roof?' &&
          window.seen.push(pane.querySelector('[role=row] [data-signal=pair]') !== null);
        new MutationObserver(note).observe(pane, { subtree: true, childList: true, attributes: true });
      });
      await dowser.search('Who pays for the roof?');
      await dowser.rows
        .first()
        .getByRole('button', { name: /careful \d/ })
        .waitFor();
      expect([...new Set(await dowser.page.evaluate(() => window.seen))]).toEqual([false, true]);
      const { hits } = (await dowser.call('search', { query: 'Who pays for the roof?', rerank: true })).value;
      expect((await dowser.hits())[0]).toEqual({
        path: hits[0].path,
        score: expect.closeTo(hits[0].score, 3),
      });
      await careful.click();
    },
  );

  test('a mark offers to turn Importance on, while that is off', async () => {
    await show(dowser, 'title:shed', 'Shed');
    await dowser.field.press(`${MOD}+k`);
    await dowser.page.getByRole('menuitem', { name: /this note/ }).press('ArrowRight');
    await dowser.page.getByRole('menuitemradio', { name: 'Vital' }).press('Enter');
    await press('Turn it on');
    expect(await slider('Importance').inputValue()).toBe('1');
    await dowser.call('setImportance', (await dowser.hits())[0].path, null);
    await press('Reset the ranking');
  });

  test('marks on a note and a folder count, and a mark follows a renamed file', async () => {
    const { page, home } = dowser;
    async function mark(what: RegExp, level: string) {
      await dowser.field.press(`${MOD}+k`);
      await page.getByRole('menuitem', { name: what }).press('ArrowRight');
      await page.getByRole('menuitemradio', { name: level }).press('Enter');
      await page.getByRole('menu').first().waitFor({ state: 'detached' });
    }
    await dowser.slide('Relevance', 0.05);
    await dowser.slide('Importance', 2);
    await show(dowser, 'title:policy', 'Policy');
    await mark(/this note/, 'Trivial');
    await show(dowser, 'title:shed', 'Shed');
    await mark(/Mark the folder Old/, 'Vital');
    await dowser.search('"roof"');
    const ends = async () => [await first(), (await dowser.titles()).at(-1)];
    await eventually(ends).toEqual(['Shed', 'Policy']);

    renameSync(home.path('Policy.md'), home.path('Cover.md'));
    await eventually(ends).toEqual(['Shed', 'Cover']);
    await dowser.rows.last().click();
    await previewShows(dowser, 'Cover');
    await dowser.preview.getByText('Trivial').waitFor();
  });
});

test.skipIf(!hasModel)(
  'a paraphrase finds a note; the ranking is remembered; without the model, words still work',
  async () => {
    const home = homeForTest(NOTES);
    cpSync(modelDir, home.modelDir, { recursive: true });
    const dowser = await launchForTest(home);
    await dowser.addFolder(home.notes);
    await dowser.indexed(Object.keys(NOTES).length);
    await dowser.search('insomnia');
    await eventually(async () => (await dowser.titles())[0]).toBe('Nights');

    await dowser.search('roof');
    expect((await dowser.titles())[0]).toBe('Roof repair');
    const thumb = await dowser.page.locator('.weight[data-signal=recency] .weight-thumb').boundingBox();
    await dowser.page.mouse.move(thumb.x + 7, thumb.y + 7);
    await dowser.page.mouse.down();
    await dowser.page.mouse.move(thumb.x + 400, thumb.y, { steps: 4 });
    await eventually(async () => (await dowser.titles())[0]).toBe('Yesterday');
    await dowser.page.mouse.up();
    await eventually(async () => (await dowser.call('settings')).value.weights.recency).toBe(2);
    await dowser.close();

    rmSync(home.modelDir, { recursive: true });
    const again = await launchForTest(home);
    await again.search('roof');
    expect(await again.page.getByRole('slider', { name: 'Recency' }).inputValue()).toBe('2');
    expect((await again.titles())[0]).toBe('Yesterday');
    await again.page.getByText('Keyword results only. The meaning model is not installed.').waitFor();
    expect(await again.page.getByRole('slider', { name: 'Balance' }).isEnabled()).toBe(false);
  },
);
