import { defineConfig } from 'vitest/config';

// `--mode shared` and `--mode browser` run the checks that need more than Node.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'test' ? 'test/**/*.test.ts' : `test/${mode}/*.check.ts`],
    globalSetup: 'test/support/global-setup.ts',
    // Most tests wait on a socket or on the database, so every core can take one.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 10 } },
  },
}));
