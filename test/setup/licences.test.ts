import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { collectLicences } from '../../scripts/licences/build.ts';
import { packageNotice, renderNotices } from '../../scripts/licences/notice.ts';
import { partNotices } from '../../scripts/licences/parts.ts';
import { testHome } from '../cli/dowser.ts';

test.each([
  ['the main bundles', 'commander'],
  ['the page', 'react-dom'],
  ["the page's workers", 'highlight.js'],
  ['native code', 'ONNX Runtime'],
  ['WebAssembly', "PDF.js's JBIG2"],
  ['fonts', 'Inter font'],
  ['language data', 'tessdata_fast'],
])('the notices of the build cover %s', (_, name) => {
  const notices = readFileSync(join(import.meta.dirname, '../../out/THIRD-PARTY-NOTICES.txt'), 'utf8');
  expect(notices.split('\n').some((line) => line.startsWith(name))).toBe(true);
});

test.each([
  'node_modules/new/build/new.node',
  'out\\renderer\\assets\\decoder.wasm',
  'out/renderer/assets/Fancy.woff2',
  'out/bin/napi-v6/win32/x64/DirectML.dll',
  'models/someone/model/onnx/model.onnx',
])('shipping %s with no notice is an error', (path) => {
  expect(() => partNotices(['out/main/cli.js', path])).toThrow(/No licence notice covers/);
});

test('a package with no licence file gets the standard text, or is an error', () => {
  const manifest = { name: 'small', version: '1.0.0', author: 'Ada Brook' };
  const notices = renderNotices([packageNotice({ ...manifest, license: 'ISC' }, [])]);
  expect(notices).toContain('small 1.0.0 (ISC), copyright Ada Brook');
  expect(notices).toContain('Permission to use, copy, modify');
  expect(() => packageNotice(manifest, [])).toThrow(/small 1.0.0 has no licence file/);
});

test('code under the LGPL is refused in a bundle', async () => {
  const { notes: root } = testHome({
    'main.js': 'import { decode } from "decoder"; decode();',
    'node_modules/decoder/package.json':
      '{ "name": "decoder", "version": "1.0.0", "license": "LGPL-3.0-only" }',
    'node_modules/decoder/index.js': 'export const decode = () => console.log(1);',
  });
  const options = { write: false, rollupOptions: { input: join(root, 'main.js') } };
  await expect(
    build({ root, configFile: false, logLevel: 'silent', plugins: [collectLicences()], build: options }),
  ).rejects.toThrow(/decoder.*LGPL/);
});
