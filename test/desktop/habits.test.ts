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
    while (reached.length < 40 && !reached.at(-1)?.startsWith('Shortcuts')) {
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

  test('fits in 700 pixels', async () => {
    await dowser.resize(700, 480);
    await show(
      dowser,
      'lemur tag:three tag:four ext:md after:2001 path:Notes ',
      'A long name '.repeat(12).trim(),
    );
    const overflowing = await dowser.page.evaluate(() =>
      [
        ...document.querySelectorAll(
          'body, .search-bar, .toolbar, .chips, .sliders, .preview-header, .preview-scroller, footer',
        ),
      ]
        .filter((element) => element.scrollWidth > element.clientWidth)
        .map((element) => element.className),
    );
    expect(overflowing).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')('keeps its own files private', () => {
    for (const folder of ['', 'window'])
      expect(statSync(join(dowser.home.dataDir, folder)).mode & 0o077).toBe(0);
  });
});

test('the size of the window and the hiding of the sliders are remembered', async () => {
  const home = homeForTest({});
  const dowser = await launchForTest(home);
  await dowser.resize(860, 610);
  await dowser.field.press(`${MOD}+t`);
  await eventually(() => dowser.call('layout')).toEqual({ value: { rankingOpen: false } });
  await dowser.close();

  const { page } = await launchForTest(home);
  await eventually(() => page.evaluate(() => [innerWidth, innerHeight])).toEqual([860, 610]);
  expect(await page.getByRole('slider').count()).toBe(0);
});
