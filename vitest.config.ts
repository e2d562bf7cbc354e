import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const PACKAGE_TESTS = 'test/package/**/*.test.ts';
const WINDOW_TESTS = 'test/desktop/**/*.test.ts';
const TIMEOUTS = { testTimeout: 60_000, hookTimeout: 60_000 };

// No test may touch the developer's keyring. Those of encryption start one of their own.
process.env.DOWSER_NO_KEYRING = '1';
delete process.env.DOWSER_KEY;
// Each engine starts threads from the source, and would strip its types again.
process.env.NODE_COMPILE_CACHE = join(import.meta.dirname, 'node_modules/.cache/compiled');

// Many tests spend part of their time waiting.
const maxWorkers = availableParallelism() + 1;
const hasXvfb = spawnSync('Xvfb', ['-help']).status === 0;

const engine = {
  name: 'engine',
  include: ['test/**/*.test.ts'],
  exclude: [PACKAGE_TESTS, WINDOW_TESTS],
  maxWorkers,
};
const window = {
  name: 'window',
  include: [WINDOW_TESTS],
  ...(hasXvfb
    ? { setupFiles: ['test/desktop/own-display.ts'], maxWorkers }
    : { fileParallelism: false, sequence: { groupOrder: 1 } }),
};

export default defineConfig(({ mode }) => ({
  test:
    mode === 'packages'
      ? // These install real packages, so `npm run test:packages` runs them, and `npm test` does not.
        { include: [PACKAGE_TESTS], fileParallelism: false, testTimeout: 600_000, hookTimeout: 600_000 }
      : {
          projects: [engine, window].map((project) => ({ test: { ...project, ...TIMEOUTS } })),
        },
}));
