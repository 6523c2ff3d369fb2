import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSettings } from '../../../src/cli/settings.js';
import { withStore } from '../../../src/cli/wiring/store.js';
import { interlock } from '../../support/cli.js';
import { blankEmbedded, emptyPostgres, POSTGRES_URL } from '../../support/database.js';
import { folderWith, scratchFolder } from '../../support/folder.js';
import { ROOT } from '../../support/rulebook.js';
import { AWX_TOKEN, startWorld } from '../../support/world.js';

test('the stop switch works before the first start and with broken files, and its reason is masked', async () => {
  const dir = folderWith({ 'playbook-catalog.yaml': 'playbooks: [' });
  blankEmbedded(join(dir, '.interlock/database'));
  const env = { INTERLOCK_DIR: dir, DATABASE_URL: '', CONTROLLER_OAUTH_TOKEN: AWX_TOKEN };
  await interlock(['db', 'init'], { env });

  expect(await interlock(['pause', '--reason', `leaked ${AWX_TOKEN}`], { env })).toMatchObject({ status: 0 });
  expect((await interlock(['pause', 'prod'], { env })).out).toMatch(/no rulebook can be read[^]*Paused prod/);
  expect((await interlock(['resume', 'prod'], { env })).out).toMatch(/Lifted[^]*Still paused: all environments/);
  expect(await interlock(['reload'], { env })).toMatchObject({ status: 1, out: expect.stringMatching(/yaml:\d+:\d+/) });

  const [texts, pauses] = await withStore(readSettings(env), 'reads', ({ db }) =>
    Promise.all([db.query('select text from audit_texts'), db.query('select environment from pauses')]),
  );
  expect(pauses).toEqual([{ environment: '' }]);
  expect(texts).toEqual([{ text: expect.stringContaining('leaked') }]);
  expect(texts[0].text).not.toContain(AWX_TOKEN);
});

test.each(['pause', 'resume', 'reload', 'token list', 'token create agent --for senior1', 'runs list'])(
  '%s creates no database',
  async (line) => {
    const dataDir = scratchFolder();
    mkdirSync(join(dataDir, 'database'));
    const env = { INTERLOCK_DIR: ROOT, INTERLOCK_DATA_DIR: dataDir };
    const { status, out } = await interlock(line.split(' '), { env });
    expect([status, out]).toEqual([2, expect.stringMatching(/no database.*DATABASE_URL.*db init/)]);
    expect(readdirSync(dataDir, { recursive: true })).toEqual(['database']);
  },
);

test.runIf(POSTGRES_URL)("pause makes no tables in a database that is not the bot's", async () => {
  const env = { DATABASE_URL: await emptyPostgres() };
  for (const line of ['pause', 'runs list'])
    expect((await interlock(line.split(' '), { env })).out).toContain('holds no Interlock tables');
});

describe.runIf(POSTGRES_URL)('beside a running bot', () => {
  test('pause ends an open card and refuses a mistyped environment; resume lets runs through', async () => {
    const { as, environment, awx } = await startWorld();
    const engineer = as('engineer1');
    await engineer.getsCard('restart nginx on staging');

    expect(await interlock(['pause', 'stagin'], { env: environment })).toMatchObject({
      status: 2,
      out: expect.stringContaining('dev, staging, prod'),
    });
    expect((await interlock(['pause', 'staging', '--reason', 'incident'], { env: environment })).out).toContain(
      'ended: 1',
    );
    await engineer.sees('paused');
    await as('platform1').sees('incident');
    await interlock(['resume'], { env: environment });
    await engineer.launches('restart nginx on staging');
    expect(awx.launches).toHaveLength(1);
  });
});
