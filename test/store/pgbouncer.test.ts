import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runService } from '../../src/cli/commands/serve.js';
import { readSettings } from '../../src/cli/settings.js';
import { openPostgres } from '../../src/store/drivers/postgres.js';
import { takeLaunchLock } from '../../src/store/locks.js';
import { interlock, interlockApart } from '../support/cli.js';
import { freshDatabase, POSTGRES_URL } from '../support/database.js';
import { folderWith } from '../support/folder.js';
import { startWorld } from '../support/world.js';

const PGBOUNCER = process.env.TEST_PGBOUNCER;

/** The same database's address, through a PgBouncer that lasts for the test. */
async function throughPgBouncer(direct, settings) {
  const spare = createServer().listen(0, '127.0.0.1');
  await once(spare, 'listening');
  const { port } = spare.address();
  await once(spare.close(), 'close');

  const url = new URL(direct);
  const password = url.password && `password=${url.password}`;
  const dir = folderWith({
    'pgbouncer.ini': `[databases]
* = host=${url.hostname} port=${url.port || 5432} user=${url.username} ${password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
${settings}
`,
  });
  chmodSync(dir, 0o755);
  // It refuses to run as root.
  const user = process.getuid() === 0 ? ['-u', 'nobody'] : [];
  const bouncer = spawn(PGBOUNCER, [...user, join(dir, 'pgbouncer.ini')]);
  onTestFinished(() => void bouncer.kill());
  let log = '';
  bouncer.stderr.on('data', (text) => (log += text));
  await expect.poll(() => log).toContain('process up');
  url.host = `127.0.0.1:${port}`;
  return url.href;
}

describe.runIf(PGBOUNCER && POSTGRES_URL)('through PgBouncer', () => {
  test('in session mode doctor passes, one replica leads, and a job runs after a hand-over', async () => {
    const direct = await freshDatabase();
    const url = await throughPgBouncer(direct.url, 'pool_mode = session\ndefault_pool_size = 26');
    const world = await startWorld({ saved: { db: { ...direct, url }, restore() {} } });
    expect((await interlockApart(['doctor'], { env: world.environment })).out).toMatch(/ok +database/);
    await expect.poll(() => world.bot.store.leading).toBe(true);
    const second = await world.startReplica();
    expect(second.store.leading).toBe(false);
    await world.bot.stop();
    expect((await world.as('engineer1').runs('restart nginx on staging')).text).toContain('successful');
  });

  test('the time-outs hold, so a frozen process loses the launch lock', async () => {
    const direct = await freshDatabase();
    const ignored = 'ignore_startup_parameters = statement_timeout,idle_in_transaction_session_timeout';
    const frozen = openPostgres(await throughPgBouncer(direct.url, ignored), { impatient: true });
    const shown = ['statement_timeout', 'lock_timeout'].map((name) => `current_setting('${name}') as ${name}`);
    expect(await frozen.query(`select ${shown}`)).toEqual([{ statement_timeout: '15s', lock_timeout: '5s' }]);
    const gate = frozen.transaction(async (transaction) => {
      await takeLaunchLock(transaction);
      await direct.transaction(takeLaunchLock);
    });
    await expect(gate).rejects.toThrow();
    await frozen.close();
  });

  test.each([0, 1])('transaction mode is refused, with server_round_robin = %i', async (roundRobin) => {
    const { bot, db, environment } = await startWorld();
    await bot.stop();
    const settings = `pool_mode = transaction\nserver_round_robin = ${roundRobin}\nmin_pool_size = 3`;
    const env = { ...environment, DATABASE_URL: await throughPgBouncer(db.url, settings) };
    await expect(runService(readSettings(env), new AbortController().signal)).rejects.toThrow('pool_mode = session');
    expect((await interlockApart(['doctor'], { env })).out).toMatch(/failed +database .*pool_mode = session/);
    expect(await interlock(['pause'], { env })).toMatchObject({ status: 1, out: expect.stringContaining('pool_mode') });
  });
});
