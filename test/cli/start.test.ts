import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, names, NOTES, testHome } from './dowser.ts';

async function homeWithCache() {
  const cache = mkdtempSync(join(tmpdir(), 'dowser-cache-'));
  onTestFinished(() => rmSync(cache, { recursive: true }));
  const home = testHome(NOTES, { env: { XDG_CACHE_HOME: cache } });
  await home.json(['add', 'notes', '--no-embed']);
  const search = async (options = {}) =>
    names((await home.json(['search', '--mode', 'fts', 'Hale'], options)).hits);
  return { home, search, folder: join(cache, 'dowser/code/search') };
}

test.runIf(process.platform === 'linux')(
  'compiled code is kept, and made again when it is of no use',
  async () => {
    const { search, folder } = await homeWithCache();
    const files = () => readdirSync(folder).map((name) => [name, statSync(join(folder, name)).ino]);
    await search();
    const kept = files();
    expect(await search()).toEqual(['roof.md']);
    expect(files()).toEqual(kept);

    const DAMAGE = [
      (bytes) => bytes.subarray(0, 100),
      (bytes) => bytes.fill(0, bytes.length / 8, bytes.length / 4),
    ];
    for (const damage of DAMAGE) {
      for (const [name] of kept) writeFileSync(join(folder, name), damage(readFileSync(join(folder, name))));
      const damaged = files();
      writeFileSync(join(folder, 'main-of-an-earlier-build.js'), '');
      expect(await search()).toEqual(['roof.md']);
      expect(files().map(([name, inode], i) => [name, inode === damaged[i][1]])).toEqual(
        kept.map(([name]) => [name, false]),
      );
    }
  },
);

test.runIf(process.platform === 'linux')('a search works with nowhere to keep compiled code', async () => {
  const { home, search } = await homeWithCache();
  expect(await search({ env: { XDG_CACHE_HOME: home.path('roof.md') } })).toEqual(['roof.md']);
});

test("a keyword search loads none of Node's large modules", async () => {
  const { home } = await homeWithCache();
  const spy = join(home.base, 'spy.cjs');
  writeFileSync(
    spy,
    'process.on("exit", () => require("fs").writeSync(2, process.moduleLoadList.join("\\n")))',
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(spy)}` };
  const { stdout, stderr } = await home.run(['search', '--json', '--mode', 'fts', 'Hale'], { env });
  expect(stdout).toContain('roof.md');
  expect(stderr).toContain('NativeModule fs');
  expect(stderr).not.toMatch(/NativeModule (child_process|net|crypto|perf_hooks|worker_threads)$/m);
});

test.runIf(process.platform === 'linux')(
  'the built file runs by itself, and says when its output is lost',
  async () => {
    const { home } = await homeWithCache();
    const { status, stderr } = spawnSync('sh', ['-c', '"$0" status --json > /dev/full', CLI], {
      env: home.env,
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([1, 'dowser: The output could not be written (ENOSPC).\n']);
  },
);
