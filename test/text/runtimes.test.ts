import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

// Whoever changes these terms must raise ANALYSER_VERSION.
const TEXT = 'Alien ★★ ☐ ♞ 🀄 🫪 ❝Crème❞ Straße İzmir running ＡＢ½ C++ 圖書 \u{323b0} ข้าว كَتَبَ ёлка ©';
const TERMS = 'alien ★ ★ ☐ ♞ 🀄 🫪 creme strass izmir run ab1⁄2 c++ 图 书 \u{323b0} ข้ า ว كتب елка';

async function analyseUnder(runtime: string) {
  const { stdout } = await promisify(execFile)(
    runtime,
    [join(import.meta.dirname, 'describe-analyser.ts'), TEXT],
    {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      maxBuffer: 2 ** 25,
    },
  );
  return JSON.parse(stdout);
}

test('the analyser gives the same terms under Node and under Electron', async () => {
  const runtimes = [process.execPath, createRequire(import.meta.url)('electron')];
  const [node, electron] = await Promise.all(runtimes.map(analyseUnder));
  expect([node.terms.join(' '), electron.terms.join(' ')]).toEqual([TERMS, TERMS]);
  // Their versions of Unicode may differ, so this is of the characters that both have.
  const shared = Object.keys(node.characters).filter((code) => code in electron.characters);
  expect(shared.length).toBeGreaterThan(80_000);
  expect(shared.filter((code) => node.characters[code] !== electron.characters[code])).toEqual([]);
});
