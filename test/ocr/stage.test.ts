import { copyFileSync, renameSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { PICTURE_LIMITS } from '../../src-main/contract/ocr.ts';
import { message } from '../extract/make.ts';
import { drawn, pdf } from '../extract/support.ts';
import { holding } from '../indexing/support.ts';
import { png, scannedPage, texture, tiff } from './pictures.ts';
import { eventually, ocrSpy, PATIENCE_MS, vaultWithScans } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE_MS });

test('scans are read wherever they lie, papers first, and never twice', async () => {
  const spy = ocrSpy();
  const vault = await vaultWithScans(
    {
      'IMG_0001.jpg': texture(1).jpegsaveBuffer(),
      'mixed.pdf': pdf([drawn(['A typed page about walnuts.']), await scannedPage('A scan about apricots')]),
      'kitchen.md': 'What the fitter left:\n\n![[pasted.png]]\n',
      'pasted.png': await png('The thermostat is new'),
      'mail.eml': message({ subject: 'Shop', attached: { 'till.png': await png('Smoked paprika') } }),
    },
    spy,
  );
  const { engine } = vault;
  const firstHit = async (query: string) => (await engine.search({ query, mode: 'fts' })).hits[0];

  await engine.index({ embed: false });
  expect(spy.pages).toEqual([]);

  await engine.index({ embed: true });
  expect(spy.pages.toSorted()).toEqual(['IMG_0001.jpg 1', 'mail.eml 1', 'mixed.pdf 2', 'pasted.png 1']);
  expect([spy.pages[0], spy.pages[3]]).toEqual(['mixed.pdf 2', 'IMG_0001.jpg 1']);
  expect((await firstHit('walnuts')).page).toBe(1);
  expect((await firstHit('apricots')).page).toBe(2);
  expect(await firstHit('paprika')).toMatchObject({ path: vault.path('mail.eml'), trail: ['till.png'] });
  expect(await vault.find('thermostat')).toEqual(['pasted.png', 'kitchen.md']);
  const [{ words }] = await engine.scannedWords({ path: vault.path('pasted.png'), part: null });
  expect(words.map(({ text }) => text)).toEqual(['The', 'thermostat', 'is', 'new']);

  renameSync(vault.path('mixed.pdf'), vault.path('renamed.pdf'));
  copyFileSync(vault.path('pasted.png'), vault.path('copy.png'));
  await engine.index({ embed: true });
  await engine.rebuild();
  await engine.index({ embed: true });
  expect(await holding(vault, 'apricots')).toEqual(['renamed.pdf']);
  expect(await holding(vault, 'thermostat')).toContain('copy.png');
  expect(spy.pages).toHaveLength(4);
});

test('a pause, or the death of the recogniser, costs only the page in hand', async () => {
  let pausing: Promise<void> | undefined;
  const spy = ocrSpy((child, count) => {
    if (count === 2) pausing = vault.engine.setPaused(true);
    if (count === 4) void child.kill();
  });
  const vault = await vaultWithScans({ 'fax.tif': await tiff('Walnuts', 'Apricots', 'Damsons') }, spy);
  vault.engine.keepCurrent({ download: false });
  await eventually(() => pausing !== undefined).toBe(true);
  await pausing;
  expect(spy.pages).toHaveLength(2);

  await vault.engine.setPaused(false);
  await eventually(() => holding(vault, 'damsons')).toEqual(['fax.tif']);
  expect(spy.pages.map((page) => page.at(-1))).toEqual(['1', '2', '2', '3', '3']);
});

test('a picture that is too large or damaged is listed, found by name and never decoded', async () => {
  const poster = await png('Small');
  poster.writeUInt32BE(20_000, 16);
  poster.writeUInt32BE(20_000, 20);
  poster.writeUInt32BE(crc32(poster.subarray(12, 29)), 29);
  const spy = ocrSpy();
  const vault = await vaultWithScans({ 'poster.png': poster, 'torn.jpg': 'No picture at all' }, spy);
  await vault.engine.index({ embed: true });
  const { skipped } = await vault.engine.status();
  expect(Object.fromEntries(skipped.map((file) => [vault.nameOf(file), file.reason]))).toEqual({
    'poster.png': expect.stringContaining(`${PICTURE_LIMITS.megapixels} megapixels`),
    'torn.jpg': expect.stringContaining('damaged'),
  });
  expect(await vault.find('poster')).toEqual(['poster.png']);
  expect(spy.pages).toEqual([]);
});
