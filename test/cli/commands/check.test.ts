import { expect, test } from 'vitest';
import { interlock } from '../../support/cli.js';
import { folderWith } from '../../support/folder.js';
import { exampleFiles } from '../../support/rulebook.js';

test('check fails with every problem on stderr', async () => {
  const dir = folderWith(exampleFiles({ 'environments.prod.aprovals': 1, 'people.senior1.roles': ['x'] }));
  const { status, stdout, stderr } = await interlock(['check'], { cwd: dir });
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^policies\/environments.yaml:\d+:5: Unknown key.*\npolicies\/people.yaml:\d+:\d+: The role/);
});
