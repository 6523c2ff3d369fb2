import { defineConfig } from 'vitest/config';

/** Importing nock patches Node's `http` for good, so each of these files gets a process of its own. */
const NOCK_USERS = ['test/awx/client.test.ts', 'test/llm/gigachat.test.ts'];

// `--mode shared` and `--mode browser` run the checks that need more than Node.
export default defineConfig(({ mode }) => {
  const eachTest = {
    setupFiles: 'test/support/setup.ts',
    // V8 would spend more on optimizing the embedded database's WebAssembly than the tests spend running it.
    execArgv: ['--liftoff-only'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 10 } },
  };
  const suite = {
    projects: [
      { test: { ...eachTest, name: 'alone', include: NOCK_USERS } },
      // A worker keeps its modules and its database from file to file. test/support/setup.ts keeps that safe.
      { test: { ...eachTest, name: 'pooled', include: ['test/**/*.test.ts'], exclude: NOCK_USERS, isolate: false } },
    ],
  };
  return {
    test: {
      ...(mode === 'test' ? suite : { ...eachTest, include: [`test/${mode}/*.check.ts`] }),
      globalSetup: 'test/support/global-setup.ts',
      // Most tests wait on a socket or on the database, so every core can take one.
      maxWorkers: '100%',
    },
  };
});
