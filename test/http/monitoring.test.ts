import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { mountMonitoring } from '../../src/http/monitoring.js';
import { listen } from '../../src/http/server.js';
import { openPostgres } from '../../src/store/drivers/postgres.js';
import { Store } from '../../src/store/store.js';
import { loseLaunch } from '../cli/support.js';
import { POSTGRES_URL } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';
import { ROOT } from '../support/rulebook.js';
import { startWorld } from '../support/world.js';

async function get(url, path) {
  const reply = await fetch(url + path);
  return `${reply.status} ${await reply.text()}`;
}

test('metrics and log lines follow a request, and hold none of its text', async () => {
  const world = await startWorld({ withModel: true });
  const { as, bot } = world;
  await as('engineer1').runs('restart nginx on staging');
  await as('junior1').asks('restart nginx on prod', 'playbook_not_allowed');
  await as('junior1').asks('zebra crossing ahead');
  await as('senior1').asks('/pause prod zebra');
  await loseLaunch(world);
  await world.settled();

  const metrics = await get(bot.url, '/metrics');
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'interlock_decisions_total{stage="gate",verdict="allowed"} 2',
      'interlock_decision_reasons_total{verdict="denied",reason="playbook_not_allowed"} 1',
      'interlock_model_calls_total{result="ok"} 1',
      'interlock_message_to_answer_seconds_count 4',
      'interlock_yes_to_launch_seconds_count 2',
      'interlock_job_seconds_count{outcome="successful"} 1',
      'interlock_queue_size{queue="inbox"} 0',
      'interlock_queue_age_seconds{queue="runs"} 0',
      'interlock_unknown_launches 1',
      'interlock_paused{environment="prod"} 1',
      'interlock_leader 1',
    ]),
  );
  const { groups } = parse(readFileSync(join(ROOT, 'deploy/alerts.yml'), 'utf8'));
  const named = groups[0].rules.flatMap(({ expr }) => expr.match(/interlock_\w+/g) ?? []);
  expect(named.length).toBeGreaterThan(8);
  for (const name of named) expect(metrics).toMatch(RegExp(`^${name}[ {]`, 'm'));

  const [{ request_id: id }] = await world.requests();
  const lines = world.logLines.map((line) => JSON.parse(line)).filter((line) => line.request_id === id);
  const events = (await world.events()).filter((event) => event.request_id === id);
  expect(lines.map(({ kind, actor }) => [kind, actor])).toEqual(events.map(({ kind, actor }) => [kind, actor]));
  expect(lines.at(-1)).toMatchObject({ level: 'info', outcome: 'successful' });
  expect(metrics + world.logLines.join('')).not.toMatch(/zebra|restart nginx/);
  expect(await get(bot.url, '/readyz')).toBe('200 ready\n');
});

test('a confirmed run that waits for AWX shows as a queue that ages', async () => {
  const { as, awx, bot, passes } = await startWorld();
  const card = await as('engineer1').getsCard('restart nginx on staging');
  await awx.down();
  as('engineer1').presses(card);
  await expect.poll(() => get(bot.url, '/metrics')).toContain('interlock_queue_size{queue="runs"} 1');
  passes(100_000);
  expect(await get(bot.url, '/metrics')).toMatch(/interlock_queue_age_seconds\{queue="runs"\} 1\d\d\b/);
  await awx.up();
});

test('the probes tell starting, a failing or hung database, and draining apart', async () => {
  const http = await listen('127.0.0.1', 0, console);
  onTestFinished(() => http.close());
  const stop = new AbortController();
  const monitor = mountMonitoring(http, { now: Date.now, log: console, signal: stop.signal });
  expect(await get(http.url, '/healthz')).toBe('200 ok\n');
  expect(await get(http.url, '/readyz')).toMatch(/^503 the database/);

  const query = vi.fn(async () => []);
  monitor(new Store({ query }));
  expect(await get(http.url, '/readyz')).toMatch(/^503 starting/);
  http.open();
  expect(await get(http.url, '/readyz')).toMatch(/^200/);

  for (const fault of [() => Promise.reject(new Error('down')), () => new Promise(() => undefined)]) {
    query.mockImplementation(fault);
    const [ready, metrics] = await Promise.all([get(http.url, '/readyz'), get(http.url, '/metrics')]);
    expect(ready).toMatch(/^503 the database/);
    expect(metrics).toMatch(/^200[^]*^interlock_database_up 0$/m);
    expect(metrics).not.toMatch(/^interlock_unknown_launches/m);
  }
  stop.abort();
  expect(await get(http.url, '/readyz')).toBe('503 draining\n');
});

test.runIf(POSTGRES_URL)('a read-only database shows, and the bot answers once it is mended', async () => {
  const { as, bot, db } = await startWorld();
  const name = new URL(db.url).pathname.slice(1);
  const admin = openPostgres(POSTGRES_URL);
  onTestFinished(() => admin.close());
  await admin.query(`alter database ${name} set default_transaction_read_only = on`);
  await admin.query('select pg_terminate_backend(pid) from pg_stat_activity where datname = $1', [name]);
  as('engineer1').says('restart nginx on staging');
  await expect.poll(() => get(bot.url, '/readyz')).toMatch(/^503 .*read-only/);
  await expect
    .poll(() => get(bot.url, '/metrics'))
    .toMatch(/^interlock_failed_writes_total [1-9][^]*^interlock_database_up 1[^]*^interlock_database_writable 0/m);

  await admin.query(`alter database ${name} reset default_transaction_read_only`);
  await as('engineer1').sees('Confirm');
  await expect.poll(() => get(bot.url, '/readyz')).toBe('200 ready\n');
});

test('checkpoints that cannot be written show, until they can', async () => {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, 'checkpoints'), 'a file in the way');
  const { bot } = await startWorld({ env: { INTERLOCK_DATA_DIR: dataDir } });
  await expect.poll(() => get(bot.url, '/readyz')).toMatch(/^503 checkpoints/);
  expect(await get(bot.url, '/metrics')).toMatch(/^interlock_checkpoints_writable 0/m);
  rmSync(join(dataDir, 'checkpoints'));
  await expect.poll(() => get(bot.url, '/readyz')).toBe('200 ready\n');
});
