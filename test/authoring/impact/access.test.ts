import { expect, test } from 'vitest';
import { findAccessChanges } from '../../../src/authoring/impact/access.js';
import { exampleRulebook } from '../../support/rulebook.js';

test('a change of approvers names who gains and loses approving, and where', () => {
  const base = { 'playbooks.deploy-app.overrides.prod.approvals': 1, 'roles.security.can': ['approve'] };
  const proposed = exampleRulebook({ ...base, 'environments.prod.approvers': ['security'] });
  expect(findAccessChanges(exampleRulebook(base), proposed, 0).rights).toEqual([
    { change: 'gains', right: 'approve in prod (deploy-app)', people: ['security1'] },
    { change: 'loses', right: 'approve in prod (deploy-app)', people: ['senior1', 'senior2'] },
  ]);
});
