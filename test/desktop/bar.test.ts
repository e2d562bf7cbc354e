import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditor } from './audit.ts';
import {
  closeDialog,
  eventually,
  hasFocus,
  homeForTest,
  launchForTest,
  MOD,
  openSettings,
  previewShows,
} from './fixture.ts';
import { type Dowser, driveWindow } from './launch.ts';

/** Which windows are on the screen. */
const visible = ({ app }: Dowser) =>
  app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .filter((window) => window.isVisible())
      .map((window) => window.webContents.getURL().split('?')[1]),
  );

// A real login item would be left on a developer's Mac or PC.
test.runIf(process.platform === 'linux')(
  'from the tray, the shortcut shows a bar that opens, goes and grows',
  async () => {
    const home = homeForTest({
      'Alder.md': 'A kingfisher in the alder.',
      'Weir.md': 'Below the old weir, late in the day, there was a kingfisher.',
    });
    const env = { XDG_CONFIG_HOME: join(home.base, 'config') };
    const entry = join(env.XDG_CONFIG_HOME, 'autostart', 'app.dowser.Dowser.desktop');
    const first = await launchForTest(home, { env });
    await first.addFolder(home.notes);
    await first.indexed(2, { embedded: false });
    expect([existsSync(entry), first.app.windows().length]).toEqual([false, 1]);
    await (await openSettings(first, 'General')).getByRole('switch', { name: 'Start at login' }).click();
    await first.page.getByRole('switch', { name: 'Stay in the tray', checked: true }).waitFor();
    await eventually(() => existsSync(entry)).toBe(true);
    await first.closeWindow();
    await eventually(() => first.page.isClosed()).toBe(true);
    expect(await visible(first)).toEqual([]);
    await first.close();

    const dowser = await launchForTest(home, { env, args: ['--background'] });
    const opened = await dowser.recordOpening();
    const { page: bar, field } = dowser;
    const summon = async () => {
      await dowser.pressGlobalShortcut();
      await eventually(() => visible(dowser)).toEqual(['bar']);
    };
    expect([await visible(dowser), dowser.app.windows().length]).toEqual([[], 1]);

    await summon();
    await bar.keyboard.type('alder');
    await bar.keyboard.press('Enter');
    await eventually(opened).toEqual([['openPath', home.path('Alder.md')]]);
    await eventually(() => visible(dowser)).toEqual([]);

    await summon();
    expect(await field.inputValue()).toBe('');
    await bar.keyboard.type('weir');
    await bar.keyboard.press('Escape');
    await eventually(() => visible(dowser)).toEqual([]);

    await summon();
    await bar.keyboard.type('kingfisher');
    await bar.locator('.results-pane[data-query=kingfisher][aria-busy=false]').waitFor();
    const { audit, findings } = await auditor(dowser, bar);
    await audit('compact bar');
    expect(findings).toEqual([]);
    await bar.keyboard.press('ArrowDown');
    await bar.keyboard.press('Tab');
    await eventually(() => visible(dowser)).toEqual(['window']);
    const full = await driveWindow(dowser.app, 'window');
    await previewShows(full, 'Weir');
    expect([await full.field.inputValue(), await hasFocus(full.field)]).toEqual(['kingfisher', true]);

    await dowser.pressGlobalShortcut();
    await field.fill('Where is the kingfisher?');
    await field.press(`${MOD}+Enter`);
    await full.page.getByRole('region', { name: 'Answer' }).waitFor();

    await (await openSettings(full, 'General')).getByRole('switch', { name: 'Stay in the tray' }).click();
    await eventually(() => [existsSync(entry), bar.isClosed()]).toEqual([false, true]);
    await closeDialog(full);

    // Out of the tray, closing the window ends the app.
    await Promise.all([dowser.app.waitForEvent('close'), full.closeWindow()]);
  },
);
