// Takes the pictures in docs/images from the real window: `node test/desktop/screenshots.ts`, on a display.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { modelDir } from '../support/model.ts';
import { driveWindow, launchDowser } from './launch.ts';

const dataDir = mkdtempSync(join(tmpdir(), 'dowser-pictures-'));
const args = ['--force-device-scale-factor=1.5', '--disable-lcd-text'];
const dowser = await launchDowser({ dataDir, modelDir, args });
const { page, field } = dowser;

async function take(name: string, theme: 'light' | 'dark', of = page) {
  await dowser.setTheme(theme);
  // Long enough for the preview, the related notes and every animation.
  await page.waitForTimeout(2000);
  await of.screenshot({ path: join(import.meta.dirname, `../../docs/images/${name}-${theme}.png`) });
}

try {
  await dowser.resize(1160, 780);
  await take('first-run', 'light');
  await page.getByRole('button', { name: 'Try the sample notes' }).click();
  await dowser.indexed(23);

  await dowser.search('How often should I feed the starter?');
  await field.press('ControlOrMeta+Enter');
  // The first answer waits for the pair model to load.
  await page.locator('.answer').getByText('once a day').first().waitFor();
  await take('ask', 'dark');

  await dowser.search('roof repair cost');
  await dowser.slide('Recency', 0.3);
  await dowser.slide('Importance', 0.3);
  await field.focus();
  await page.mouse.move(0, 0);
  await take('search', 'light');

  await dowser.slide('Recency', 0);
  await dowser.slide('Importance', 0);
  await dowser.call('updateSettings', { stayInTray: true });
  const { page: bar } = await driveWindow(dowser.app, 'bar');
  await dowser.pressGlobalShortcut();
  await bar.getByRole('combobox').fill('leaking chimney');
  await take('bar', 'dark', bar);
} finally {
  await dowser.close();
  rmSync(dataDir, { recursive: true, force: true });
}
