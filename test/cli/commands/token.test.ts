import { join } from 'node:path';
import { expect, test } from 'vitest';
import { interlock } from '../../support/cli.js';
import { blankEmbedded, emptyPostgres, POSTGRES_URL } from '../../support/database.js';
import { scratchFolder } from '../../support/folder.js';
import { ROOT } from '../../support/rulebook.js';

test('tokens are made, listed and revoked before the bot has ever started', async () => {
  const dataDir = scratchFolder();
  if (!POSTGRES_URL) blankEmbedded(join(dataDir, 'database'));
  const env = {
    INTERLOCK_DIR: ROOT,
    INTERLOCK_DATA_DIR: dataDir,
    DATABASE_URL: POSTGRES_URL ? await emptyPostgres() : '',
  };
  await interlock(['db', 'init'], { env });
  const token = (line) => interlock(['token', ...line.split(' ')], { env });

  expect(await token('create agent --for senior1 --expires 2d --environment dev,staging')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ilk_\w+\n$/),
  });
  expect(await token('create agent --for senior2')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('interlock token revoke agent'),
  });
  expect((await token('revoke agent')).status).toBe(0);
  const listed = JSON.parse((await token('list --json')).stdout);
  expect(listed).toMatchObject({
    program: 'agent',
    person: 'senior1',
    state: 'revoked',
    environments: ['dev', 'staging'],
  });
  expect(Date.parse(listed.expires_at) - Date.parse(listed.created_at)).toBe(2 * 86_400_000);
});
