import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, names, NOTES, testHome } from './dowser.ts';

describe.runIf(process.platform === 'linux')('the built command', () => {
  test('keeps its compiled code, and works with nowhere to keep it', async () => {
    const home = testHome(NOTES);
    await home.json(['add', 'notes', '--no-embed']);
    for (const cache of [join(home.base, 'cache'), home.path('roof.md')]) {
      const { hits } = await home.json(['search', '--mode', 'fts', 'Hale'], {
        env: { XDG_CACHE_HOME: cache, NODE_COMPILE_CACHE: undefined },
      });
      expect(names(hits)).toEqual(['roof.md']);
    }
    expect(readdirSync(join(home.base, 'cache/dowser/code'))).not.toEqual([]);
  });

  test.each(['status --json', '--help', '--version', 'help search'])(
    'says when the output of %s is lost',
    (call) => {
      const { env } = testHome(NOTES);
      const { status, stderr } = spawnSync('sh', ['-c', `"$0" ${call} > /dev/full`, CLI], {
        env,
        encoding: 'utf8',
      });
      expect([status, stderr]).toEqual([1, 'dowser: The output could not be written (ENOSPC).\n']);
    },
  );
});
