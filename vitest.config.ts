import { defineConfig } from 'vitest/config';

const PACKAGE_TESTS = 'test/package/**/*.test.ts';

export default defineConfig(({ mode }) => ({
  test:
    mode === 'packages'
      ? // These install real packages, so `npm run test:packages` runs them, and `npm test` does not.
        { include: [PACKAGE_TESTS], fileParallelism: false, testTimeout: 600_000, hookTimeout: 600_000 }
      : {
          include: ['test/**/*.test.ts'],
          exclude: [PACKAGE_TESTS],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
}));
