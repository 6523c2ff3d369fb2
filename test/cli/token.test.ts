import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkGrant } from '../../src/programs/grant.js';
import { CLI } from '../support/cli.js';
import { blankEmbedded, emptyPostgres, POSTGRES_URL } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';
import { exampleRulebook, ROOT } from '../support/rulebook.js';

test('tokens are made, listed and revoked before the bot has ever started', async () => {
  const cwd = scratchFolder();
  if (!POSTGRES_URL) blankEmbedded(join(cwd, 'database'));
  const env = { INTERLOCK_DIR: ROOT, INTERLOCK_DATA_DIR: cwd, DATABASE_URL: POSTGRES_URL ? await emptyPostgres() : '' };
  const token = (line) =>
    spawnSync(process.execPath, [...CLI, 'token', ...line.split(' ')], {
      cwd,
      env,
      encoding: 'utf8',
    });

  expect(token('create agent --for senior1 --expires 2d --environment dev,staging')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ilk_\w+\n$/),
  });
  expect(token('create agent --for senior2')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('interlock token revoke agent'),
  });
  expect(token('revoke agent').status).toBe(0);
  const listed = JSON.parse(token('list --json').stdout);
  expect(listed).toMatchObject({
    program: 'agent',
    person: 'senior1',
    state: 'revoked',
    environments: ['dev', 'staging'],
  });
  expect(Date.parse(listed.expires_at) - Date.parse(listed.created_at)).toBe(2 * 86_400_000);
});

test.each([
  [{ program: 'My Agent' }, 'lower-case'],
  [{ person: 'nobody' }, 'no person "nobody"'],
  [{ person: 'senior2' }, 'has ended'],
  [{ playbooks: ['wipe'] }, 'no playbook "wipe"'],
  [{ environments: ['qa'] }, 'no environment "qa"'],
])('a token that could never work is not made: %j', (edits, words) => {
  const rulebook = exampleRulebook({ 'people.senior2.until': '2020-01-01' });
  expect(() => checkGrant(rulebook, { program: 'agent', person: 'senior1', ...edits }, Date.now())).toThrow(words);
});
