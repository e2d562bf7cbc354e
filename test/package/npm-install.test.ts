import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { testHome } from '../cli/dowser.ts';
import { sharedPath } from '../support/shared.ts';
import * as checks from './checks.ts';

const { exec, NOTES_WITH_PDF, root, scratchFolder } = checks;
const windows = process.platform === 'win32';
const PLATFORMS = ['darwin/arm64', 'linux/arm64', 'linux/x64', 'win32/arm64', 'win32/x64'];

/** As a user's npm runs: without this project's settings, which `npm run` passes on. */
function npm(cwd, ...args) {
  const ours = /^npm_(package|lifecycle|config_(ignore_scripts|local_prefix))/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ours.test(name)));
  return exec('npm', args, { cwd, env, shell: windows });
}

const SOURCES = {
  'the npm pack tarball': (folder) =>
    join(folder, npm(root, 'pack', '--silent', '--pack-destination', folder).trim()),
  // Git serves the last commit, not the working files.
  'a git URL': () => `git+${pathToFileURL(root)}#${exec('git', ['rev-parse', 'HEAD'], { cwd: root }).trim()}`,
};

test.each(Object.keys(SOURCES))('installed in an empty folder from %s, it works', async (source) => {
  const folder = scratchFolder();
  // Without one, npm would install into any folder above that has a package.json.
  writeFileSync(join(folder, 'package.json'), '{}');
  npm(folder, 'install', '--no-audit', '--no-fund', SOURCES[source](scratchFolder()));

  const installed = (path) => existsSync(join(folder, 'node_modules/dowser/out', path));
  expect(PLATFORMS.filter((each) => !installed(`bin/napi-v6/${each}/onnxruntime_binding.node`))).toEqual([]);
  expect(installed('renderer/pdfjs/wasm/openjpeg.wasm')).toBe(true);

  const bin = join(folder, 'node_modules/.bin/dowser');
  const home = testHome(NOTES_WITH_PDF, { command: windows ? ['cmd', '/c', `${bin}.cmd`] : [bin] });
  await checks.expectCommandFindsByMeaning(home);
  await checks.expectAskAnswers(home);
  await checks.expectWindowFindsByMeaning(home);
  await checks.expectBareCommandStartsApp(home);
  const table = sharedPath('data/household.tsv');
  if (existsSync(table)) await checks.expectHouseholdFound(home, table);
});
