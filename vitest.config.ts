import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** Importing nock patches Node's `http` for good, so a file that does gets a process of its own. */
const NOCK_USERS = ['test/awx/client.test.ts'];

/** These start processes or open database folders. Left to the end, each would keep one core busy and the rest idle. */
const SLOW = /test\/(scenarios\/cli|upgrade\/upgrade|cli\/agent|cli\/commands\/(doctor|token|stop-switch))\.test/;

class SlowFirst extends BaseSequencer {
  override async sort(files) {
    const isSlow = ({ moduleId }) => Number(SLOW.test(moduleId));
    const isolated = ({ project }) => Number(project.config.isolate);
    // Isolated files stay in front, since a worker is kept only while the next file can use it.
    return (await super.sort(files)).sort((a, b) => isolated(b) - isolated(a) || isSlow(b) - isSlow(a));
  }
}

const EACH_TEST = {
  setupFiles: 'test/support/setup.ts',
  // These change only how fast V8 runs the same code.
  execArgv: [
    // Optimizing the embedded database's WebAssembly costs more than the tests would gain from it.
    '--liftoff-only',
    // Fewer collections of garbage, and no threads for them, since no core is free.
    '--min-semi-space-size=64',
    '--max-semi-space-size=64',
    '--single-threaded-gc',
  ],
  testTimeout: 60_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 20_000, interval: 10 } },
};

const PROJECTS = [
  { test: { ...EACH_TEST, name: 'alone', include: NOCK_USERS } },
  // A worker keeps its modules and its database from file to file. test/support/setup.ts keeps that safe.
  { test: { ...EACH_TEST, name: 'pooled', include: ['test/**/*.test.ts'], exclude: NOCK_USERS, isolate: false } },
];

// `--mode shared`, `--mode browser` and `--mode ansible` run the checks that need more than Node.
export default defineConfig(({ mode }) => ({
  test: {
    ...(mode === 'test' ? { projects: PROJECTS } : { ...EACH_TEST, include: [`test/${mode}/*.check.ts`] }),
    globalSetup: 'test/support/global-setup.ts',
    // The extra one uses the time that the others spend waiting on timers.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
  },
}));
