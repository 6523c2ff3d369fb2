import { expect, onTestFinished, test } from 'vitest';
import { loadRulebook } from '../../src/rulebook/load.js';
import { startSandbox } from '../../src/sandbox/server.js';
import { ROOT } from '../support/rulebook.js';
import { interlock } from './support.js';

test('import --awx drafts the templates of the live AWX', async () => {
  const rulebook = loadRulebook(ROOT);
  const sandbox = await startSandbox({ rulebook, port: 0 });
  onTestFinished(() => sandbox.close());
  const env = { INTERLOCK_DIR: ROOT, CONTROLLER_HOST: sandbox.url, CONTROLLER_OAUTH_TOKEN: 'token' };

  const { status, out } = await interlock(env, 'import', '--awx');
  expect(status).toBe(0);
  expect(out).toContain(`template: ${rulebook.playbooks.get('restart-nginx').placements.get('prod').template}`);
});
