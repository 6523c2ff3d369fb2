import { expect, test } from 'vitest';
import { formatMatrix } from '../../../src/authoring/check/matrix.js';
import { exampleRulebook } from '../../support/rulebook.js';

const NOW = Date.parse('2027-01-01T00:00Z');

test('the matrix follows the roles of playbook, environment and override, and the end of rights', () => {
  const rulebook = exampleRulebook({
    'playbooks.deploy-app.overrides.prod.roles': ['junior'],
    'people.senior2.until': '2027-01-01',
  });
  const matrix = formatMatrix(rulebook, NOW);
  expect(matrix).toMatch(/^deploy-app +staging +engineer1, senior1$/m);
  expect(matrix).toMatch(/^deploy-app +prod +\(nobody\)$/m);
  expect(matrix).toMatch(/^collect-diagnostics +dev +junior1, engineer1, senior1$/m);
  expect(matrix).not.toMatch(/^vacuum-db +dev/m);
});

test('the matrix names the approvers where approvals are needed', () => {
  const rulebook = exampleRulebook({ 'environments.prod.approvals': 1, 'roles.engineer.can': ['approve'] });
  expect(formatMatrix(rulebook, NOW)).toMatch(/^deploy-app +prod .*; approved by 1 of: senior1, senior2$/m);
});
