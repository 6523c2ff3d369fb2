import { expect, test } from 'vitest';
import { findWarnings } from '../../../src/authoring/check/warnings.js';
import { exampleRulebook } from '../../support/rulebook.js';

const NOW = Date.parse('2027-01-01T00:00Z');

test.each([
  [{ 'environments.prod.approvals': 1 }, []],
  [{ 'environments.prod.approvals': 2 }, ['Too few people can approve in prod']],
  [{ 'playbooks.deploy-app.overrides.dev.approvals': 3 }, ['approve in dev (deploy-app)']],
  [{ 'environments.prod.approvals': 2, 'roles.security.can': ['approve'] }, ['approve in prod']],
  [{ 'environments.prod.approvals': 1, 'environments.prod.approvers': ['security'] }, ['approve in prod']],
  [{ 'environments.prod.approvals': 1, 'people.senior1.awx': 'a', 'people.senior2.awx': 'a' }, ['approve in prod']],
  [{ 'environments.staging.inventory': 'Production' }, ['In staging, all of the group webservers']],
  [{ 'environments.staging.inventory': 'Production', 'environments.prod.group': 'live' }, []],
  [{ 'roles.platform.can': [] }, ['nobody can resume']],
])('warnings for %j', (edits, warnings) => {
  expect(findWarnings(exampleRulebook(edits), NOW)).toEqual(warnings.map((text) => expect.stringContaining(text)));
});
