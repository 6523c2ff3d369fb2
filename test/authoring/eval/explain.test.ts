import { expect, test } from 'vitest';
import { explainInterpretation } from '../../../src/authoring/eval/explain.js';
import { interpret } from '../../../src/intent/interpret.js';
import { EXAMPLE, NOW } from '../../intent/reader.js';

async function explained(message, person = 'senior1') {
  const utterance = { rulebook: EXAMPLE, person, now: NOW, text: message };
  return explainInterpretation(utterance, await interpret(utterance));
}

test('a plan has typed values, defaults and the implied target', async () => {
  expect(await explained('deploy 1.10 to dev')).toEqual({
    outcome: 'plan',
    playbook: 'deploy-app',
    environment: 'dev',
    targets: ['app'],
    extra_vars: { version: '1.10', run_migrations: false },
    check_mode: false,
    reasons: [],
    missing: [],
    read_by: 'lexicon',
  });
});

test.each([
  [
    'diagnostics on frontend web-01 in dev, 5 min',
    { outcome: 'plan', targets: ['web-01'], extra_vars: { minutes: 5 } },
  ],
  ['deploy', { outcome: 'ask', playbook: 'deploy-app', missing: ['environment', 'version'] }],
  ['restart nginx on dev at 22:00', { outcome: 'ask', missing: ['time'] }],
  ['vacuum on dev', { outcome: 'deny', reasons: ['environment_not_allowed'] }],
])('%s', async (message, expected) => {
  expect(await explained(message)).toMatchObject(expected);
});

test('an unknown person is refused', async () => {
  expect(await explained('restart nginx on dev', 'nobody')).toMatchObject({
    outcome: 'deny',
    reasons: ['unknown_user'],
  });
});
