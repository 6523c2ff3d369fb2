import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { interlock } from '../../support/cli.js';
import { folderWith } from '../../support/folder.js';

test('init writes a rulebook that passes check and admits nobody, and a private .env', async () => {
  const dir = folderWith();
  expect(await interlock(['init'], { cwd: dir })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('wrote .env'),
  });
  expect(statSync(join(dir, '.env')).mode & 0o777).toBe(0o600);
  expect(await interlock(['check', '--matrix'], { cwd: dir })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^deploy-app +prod +senior1, senior2$[^]*is valid: 3 playbooks/m),
    stderr: expect.stringContaining('Nobody has a Telegram id'),
  });
});
