import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import electron from 'electron';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import {
  closeDialog,
  eventually,
  hasFocus,
  homeForTest,
  inView,
  launchForTest,
  MOD,
  openSettings,
  sharedApp,
  show,
} from './fixture.ts';
import { launchCommand } from './launch.ts';

describe('a running app', () => {
  const dowser = sharedApp({
    [`${'A long name '.repeat(12)}.md`]: `---\ntags: [one, two, three, four, five]\n---\nA lemur. ${'x'.repeat(400)}`,
  });

  test('has every command in its native menus and on the shortcut sheet', async () => {
    const missing = await dowser.app.evaluate(
      ({ Menu }, ids) => ids.filter((id) => !Menu.getApplicationMenu().getMenuItemById(id)),
      Object.keys(COMMANDS),
    );
    expect(missing).toEqual([]);
    await dowser.menu('shortcuts');
    const sheet = await dowser.page.getByRole('dialog', { name: 'Keyboard shortcuts' }).textContent();
    for (const { label, keys } of Object.values(COMMANDS))
      if (keys) expect(sheet).toContain(label.replace('…', ''));
    await closeDialog(dowser);
  });

  test('is brought forward by a second launch, which then ends', async () => {
    const window = await dowser.app.browserWindow(dowser.page);
    await dowser.page.getByRole('slider', { name: 'Recency' }).focus();
    await window.evaluate((own) => own.hide());
    const { args, env } = launchCommand(dowser.home);
    expect(await once(spawn(electron, args, { env, stdio: 'ignore' }), 'exit')).toEqual([0, null]);
    await eventually(() => window.evaluate((own) => own.isVisible())).toBe(true);
    await eventually(() => hasFocus(dowser.field)).toBe(true);
  });

  test('takes a new global shortcut, and gives it up', async () => {
    const SHORTCUT = 'Control+Alt+Shift+F9';
    const registered = () =>
      dowser.app.evaluate(({ globalShortcut }, keys) => globalShortcut.isRegistered(keys), SHORTCUT);
    const settings = await openSettings(dowser, 'General');
    await settings.getByTitle('Change the global shortcut').press('Enter');
    await dowser.page.keyboard.press(SHORTCUT);
    await eventually(registered).toBe(true);
    expect(await dowser.call('updateSettings', { globalShortcut: 'Nonsense+' })).toHaveProperty('error');
    expect((await dowser.call('settings')).value.globalShortcut).toBe(SHORTCUT);
    await settings.getByRole('button', { name: 'Turn off' }).click();
    await eventually(registered).toBe(false);
    await closeDialog(dowser);
  });

  test('can be tabbed through, and typing anywhere goes to the search field', async () => {
    const { page } = dowser;
    await dowser.search('lemur');
    await dowser.preview.locator('mark').waitFor();
    const reached = [];
    while (reached.length < 50 && !reached.at(-1)?.startsWith('Shortcuts')) {
      await page.keyboard.press('Tab');
      reached.push(
        await page.evaluate(
          () => document.activeElement.ariaLabel ?? document.activeElement.innerText.split('\n')[0],
        ),
      );
    }
    const stops = [
      'Ask',
      'Hybrid',
      'Folder',
      'Date',
      'Recent',
      'Importance',
      'Further passages',
      'Actions',
      'Note text',
    ];
    expect([...new Set(reached)].filter((name) => stops.includes(name))).toEqual(stops);
    await page.keyboard.type('s');
    expect(await dowser.field.inputValue()).toBe('lemurs');
  });

  test('opens the folder dialog where the last folder was chosen', async () => {
    await dowser.addFolder(dowser.home.notes);
    await eventually(() => dowser.app.evaluate(() => globalThis.dialogOptions.defaultPath)).toBe(
      dowser.home.base,
    );
  });

  test.each([
    [700, 480, 1],
    [800, 600, 1],
    [800, 600, 1.5],
    [1200, 800, 1.5],
  ])('fits in %i × %i at a zoom of %d', async (width, height, zoom) => {
    await dowser.resize(width, height, zoom);
    await show(
      dowser,
      'lemur tag:three tag:four ext:md after:2001 path:Notes ',
      'A long name '.repeat(12).trim(),
    );
    const faults = await dowser.page.evaluate(() => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const cut = all(
        'body, .search-bar, .toolbar, .chip .truncate, .sliders, .weight-heading, .preview-header, .preview-scroller, footer',
      ).filter((element) => element.scrollWidth > element.clientWidth);
      const controls = all(
        '.top :is(#query, .ask, .icon-button, .segmented, .chip, .preset, .careful, .weight)',
      );
      const overlapping = controls.filter((one) =>
        controls.some((other) => {
          const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
          return (
            one !== other &&
            a.right > b.left + 1 &&
            b.right > a.left + 1 &&
            a.bottom > b.top + 1 &&
            b.bottom > a.top + 1
          );
        }),
      );
      return [...cut, ...overlapping].map((element) => `${element.className} ${element.textContent}`);
    });
    expect(faults).toEqual([]);
    expect(await inView(dowser.rows)).toBe(true);
    // Where the sliders would crowd the results out, they start folded.
    expect(await dowser.page.getByRole('slider').count()).toBe(height / zoom < 450 ? 0 : 5);
  });

  test.skipIf(process.platform === 'win32')('keeps its own files private', () => {
    for (const folder of ['', 'window'])
      expect(statSync(join(dowser.home.dataDir, folder)).mode & 0o077).toBe(0);
  });
});

test('the sizes of the window and its panes, and the hiding of the sliders, are remembered', async () => {
  const home = homeForTest({ 'Note.md': 'A note.' });
  const dowser = await launchForTest(home);
  const resultsWidth = async ({ page }) =>
    Math.round((await page.locator('.results-pane').boundingBox()).width / 10) * 10;
  await dowser.addFolder(home.notes);
  await dowser.resize(860, 610);
  await dowser.field.press(`${MOD}+t`);
  await dowser.page.getByRole('separator', { name: 'Width of the results' }).hover();
  await dowser.page.mouse.down();
  await dowser.page.mouse.move(500, 300, { steps: 3 });
  await dowser.page.mouse.up();
  await eventually(async () => (await dowser.call('layout')).value.resultsWidth).toBeGreaterThan(55);
  await dowser.close();

  const again = await launchForTest(home);
  await eventually(() => again.page.evaluate(() => [innerWidth, innerHeight])).toEqual([860, 610]);
  await eventually(() => resultsWidth(again)).toBe(500);
  expect(await again.page.getByRole('slider').count()).toBe(0);
});
