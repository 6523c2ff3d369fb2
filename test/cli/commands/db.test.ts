import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runService } from '../../../src/cli/commands/serve.js';
import { readSettings } from '../../../src/cli/settings.js';
import { copyDatabase } from '../../../src/store/copy.js';
import { openEmbedded } from '../../../src/store/drivers/embedded.js';
import { openPostgres } from '../../../src/store/drivers/postgres.js';
import { interlock } from '../../support/cli.js';
import { blankEmbedded, emptyPostgres, POSTGRES_URL } from '../../support/database.js';
import { scratchFolder } from '../../support/folder.js';
import { startWorld } from '../../support/world.js';

const run = promisify(execFile);

/** The bot on a database of its own opening. Returns what stops it. */
async function serve(env) {
  const stop = new AbortController();
  let ended;
  await new Promise((onReady, fail) => {
    ended = runService(readSettings({ ...env, LOG_LEVEL: 'silent' }), stop.signal, { onReady, tickMs: 25 }).catch(fail);
  });
  const halt = () => (stop.abort(), ended);
  onTestFinished(halt);
  return halt;
}

async function contents(db) {
  const tables = await db.query(`select tablename from pg_tables where schemaname = 'public' order by 1`);
  return db.transaction(async (session) => {
    await session.query(`set local time zone 'UTC'`);
    const rows = {};
    for (const { tablename } of tables)
      rows[tablename] = (await session.query(`select t::text as row from ${tablename} t`)).map(({ row }) => row).sort();
    return rows;
  });
}

function connected(url) {
  const db = openPostgres(url);
  onTestFinished(() => db.close());
  return db;
}

describe.runIf(POSTGRES_URL)('with PostgreSQL', () => {
  test('db copy moves every row as it is, and the bot goes on with its open card', async () => {
    const world = await startWorld();
    await world.bot.stop();
    const dataDir = scratchFolder();
    const folder = blankEmbedded(join(dataDir, 'database'));
    const embedded = { ...world.environment, DATABASE_URL: '', INTERLOCK_DATA_DIR: dataDir };
    const moved = { ...embedded, DATABASE_URL: await emptyPostgres() };
    const engineer = world.as('engineer1');

    const halt = await serve(embedded);
    await engineer.asks('это "не", (запрос) \\ {null}\n🙂');
    const card = await engineer.getsCard('restart nginx on staging');
    expect((await interlock(['db', 'copy'], { env: moved })).out).toContain('in use by another process');
    await halt();
    const source = await openEmbedded(folder);
    await source.query(`insert into conversations select 9007199254740993 + n, 'null' from generate_series(0, 1200) n`);
    const original = await contents(source).finally(() => source.close());

    expect(await interlock(['db', 'copy'], { env: moved })).toMatchObject({
      status: 0,
      out: expect.stringContaining('intact'),
    });
    expect(await contents(connected(moved.DATABASE_URL))).toEqual(original);
    expect(await interlock(['db', 'copy'], { env: moved })).toMatchObject({
      status: 1,
      out: expect.stringContaining('not empty'),
    });

    expect(await interlock(['pause'], { env: embedded })).toMatchObject({
      status: 2,
      out: expect.stringContaining('was moved to PostgreSQL'),
    });

    await serve(moved);
    engineer.presses(card);
    await expect.poll(() => world.awx.launches.length).toBe(1);
    expect((await interlock(['audit', 'verify'], { env: moved })).status).toBe(0);
  });

  test('a copy that fails leaves no row behind', async () => {
    const world = await startWorld();
    await world.bot.stop();
    const target = connected(await emptyPostgres());
    await target.migrate();
    await target.query('alter table rulebooks add check (version < 0)');

    await expect(copyDatabase(world.db, target)).rejects.toThrow('check constraint');
    expect(Object.values(await contents(target)).flat()).toEqual([]);
  });

  test('a restore shows as a cut tail until it is recorded, and a card that already ran does not run again', async () => {
    const world = await startWorld();
    const { environment, awx } = world;
    const engineer = world.as('engineer1');
    const backup = scratchFolder();
    const dump = join(backup, 'interlock.dump');

    const card = await engineer.getsCard('restart nginx on staging');
    await run('pg_dump', ['--format=custom', `--file=${dump}`, environment.DATABASE_URL]);
    engineer.presses(card);
    awx.finish(await world.launched());
    await engineer.sees('successful');
    await world.bot.stop();
    cpSync(environment.INTERLOCK_DATA_DIR, join(backup, 'data'), { recursive: true });

    const restored = { ...environment, DATABASE_URL: await emptyPostgres(), INTERLOCK_DATA_DIR: join(backup, 'data') };
    await run('pg_restore', [
      '--single-transaction',
      '--no-owner',
      '--no-privileges',
      `--dbname=${restored.DATABASE_URL}`,
      dump,
    ]);
    expect(await interlock(['audit', 'verify'], { env: restored })).toMatchObject({
      status: 1,
      out: expect.stringContaining('record-restore'),
    });
    expect((await interlock(['pause', '--reason', 'restore'], { env: restored })).out).toContain('ended: 1');
    expect((await interlock(['audit', 'verify'], { env: restored })).status).toBe(1);
    expect(await interlock(['audit', 'record-restore', '--reason', 'disk lost'], { env: restored })).toMatchObject({
      status: 0,
    });
    expect(await interlock(['audit', 'verify'], { env: restored })).toMatchObject({ status: 0 });

    const halt = await serve(restored);
    await engineer.sees('paused');
    await interlock(['resume'], { env: restored });
    engineer.presses(card);
    await engineer.sees();
    await halt();
    expect(awx.launches).toHaveLength(1);
    expect(await interlock(['audit', 'verify'], { env: restored })).toMatchObject({ status: 0 });
    expect((await interlock(['audit', 'reconcile'], { env: restored })).out).toContain(String(await world.launched()));
  });
});
