import { expect, onTestFinished, test } from 'vitest';
import { loadRulebook } from '../../../src/rulebook/load.js';
import { CONFIG, saved } from '../../authoring/import/support.js';
import { interlock } from '../../support/cli.js';
import { ROOT } from '../../support/rulebook.js';
import { startSandbox } from '../../support/sandbox.js';

test('import --awx drafts the templates of the live AWX', async () => {
  const rulebook = loadRulebook(ROOT);
  const sandbox = await startSandbox({ rulebook, port: 0 });
  onTestFinished(() => sandbox.close());
  const env = { INTERLOCK_DIR: ROOT, CONTROLLER_HOST: sandbox.url, CONTROLLER_OAUTH_TOKEN: 'token' };

  const { status, out } = await interlock(['import', '--awx'], { env });
  expect(status).toBe(0);
  expect(out).toContain(`template: ${rulebook.playbooks.get('restart-nginx').placements.get('prod').template}`);
});

test('the command prints drafts on stdout and the rest on stderr, and one bad file fails it', async () => {
  const files = [saved(CONFIG), saved('nothing: here')];
  const { status, stdout, stderr } = await interlock(['import', ...files], { cwd: ROOT });
  expect(status).toBe(1);
  expect(stdout).toContain('\n  rotate-logs:\n');
  expect(stderr).toMatch(/rotate-logs: Not carried over: "phrase"[^]*holds no job template/);
  expect(stdout + stderr).not.toContain('never-print');
});
