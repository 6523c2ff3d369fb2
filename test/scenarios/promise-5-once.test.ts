import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { POSTGRES_URL } from '../support/database.js';
import { startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on staging';
const LAUNCH = { method: 'POST', path: '/launch/' };

test('updates that Telegram delivers again make one card and one job, across a restart too', async () => {
  const { as, awx, telegram, restart, launched, launchCalls, events } = await startWorld();
  const engineer = as('engineer1');

  const request = telegram.redeliver(engineer.says(REQUEST));
  await engineer.sees('Confirm this');
  const yes = telegram.redeliver(engineer.says('да'));
  awx.finish(await launched());
  await engineer.sees('was successful');
  await restart();
  telegram.redeliver(request);
  telegram.redeliver(yes);

  expect(await launchCalls()).toBe(1);
  expect(await events('message')).toHaveLength(2);
  expect(telegram.unread(engineer.id)).toEqual([]);
});

test('two presses and a typed yes together launch one job', async () => {
  const { as, launchCalls, events } = await startWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard(REQUEST);

  engineer.presses(card);
  engineer.presses(card);
  engineer.says('yes');

  expect(await launchCalls()).toBe(1);
  expect(await events('yes')).toHaveLength(1);
});

test.each([
  ['a dropped connection', { drop: true }],
  ["a proxy's 504", { status: 504 }],
  ['a page that is not JSON', { status: 201 }],
])('a launch answered by %s is found, not repeated', async (_, fault) => {
  const { as, awx, launchCalls } = await startWorld();
  awx.intercept({ ...LAUNCH, after: true, ...fault });

  const outcome = await as('engineer1').runs(REQUEST);

  expect(outcome.text).toMatch('was successful');
  expect(await launchCalls()).toBe(1);
});

test('a job that is not found in three minutes is unknown, keeps its hosts, and is adopted when it shows', async () => {
  const { as, awx, passes, restart, requests, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  awx.jobs.hideNew = true;
  const launch = awx.intercept({ ...LAUNCH, after: true, drop: true });

  engineer.presses(await engineer.getsCard(REQUEST));
  await launch.reached;
  await restart();
  passes(3 * MINUTE);
  await engineer.sees('unknown whether this job ran');
  await as('platform1').sees('unknown whether a job ran');
  await as('senior1').asks(REQUEST, 'hosts_busy');
  expect((await requests())[0].outcome).toBe('unknown');

  awx.jobs.reveal();
  await engineer.sees('I found the job');
  awx.finish(awx.launches[0].jobId);
  await engineer.sees('was successful');
  expect(await launchCalls()).toBe(1);
});

test("a launch that never reached AWX is not repeated, and somebody else's job is not taken for it", async () => {
  const { as, awx, passes, events, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const launch = awx.intercept({ ...LAUNCH, drop: true });

  engineer.presses(await engineer.getsCard(REQUEST));
  await launch.reached;
  awx.launchAs('admin', 'Restart nginx', { limit: (await events('launch'))[0].data.body.limit });
  passes(3 * MINUTE);

  await engineer.sees('unknown whether this job ran');
  expect(await launchCalls()).toBe(1);
  expect(await events('launched')).toEqual([]);
});

test("a launch that AWX rejects is told with AWX's reason, is not tried again, and frees its hosts", async () => {
  const { as, awx, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  awx.intercept({ ...LAUNCH, status: 400, body: JSON.stringify({ detail: 'The project is not synced' }) });

  await engineer.getsCard(REQUEST);
  await engineer.asks('yes', 'was not launched', 'The project is not synced');

  expect(await launchCalls()).toBe(1);
  await engineer.getsCard(REQUEST);
});

test('a job that could not be recorded is found again, not launched again', async () => {
  const { as, logRefuses, logLines, launched, launchCalls } = await startWorld();
  const mend = await logRefuses('launched');

  as('engineer1').presses(await as('engineer1').getsCard(REQUEST));
  await expect.poll(() => logLines.join('')).toMatch('will be tried again');
  await mend();

  await launched();
  expect(await launchCalls()).toBe(1);
});

test.runIf(POSTGRES_URL)('with two replicas one job is launched, and the second takes over its watch', async () => {
  const { as, awx, bot, telegram, startReplica, launched, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  await startReplica();

  const card = await engineer.getsCard(REQUEST);
  const press = engineer.presses(card);
  const job = await launched();
  await bot.stop();
  telegram.redeliver(press);
  awx.finish(job);

  await engineer.sees('was successful');
  expect(await launchCalls()).toBe(1);
  expect(telegram.unread(engineer.id)).toEqual([]);
});

test.runIf(POSTGRES_URL)('a leader cut off in the gate and its successor launch one job between them', async () => {
  const { as, awx, db, startReplica, launched, launchCalls, bot } = await startWorld();
  const engineer = as('engineer1');
  await startReplica();
  const card = await engineer.getsCard(REQUEST);
  const reading = awx.intercept({ method: 'GET', path: 'inventories', hold: true });

  engineer.presses(card);
  await reading.reached;
  await db.query(`select pg_terminate_backend(pid) from pg_locks where locktype = 'advisory' and granted
    and database = (select oid from pg_database where datname = current_database())`);
  await launched();
  reading.release();
  await bot.stop();

  expect(await launchCalls()).toBe(1);
});

test('of two unknown launches that fit one job, only the later takes it', async () => {
  const { as, awx, passes, requests, events } = await startWorld();
  const engineer = as('engineer1');
  awx.jobs.hideNew = true;
  for (const [count, after] of [
    [1, false],
    [2, true],
  ]) {
    const post = awx.intercept({ method: 'POST', path: '/launch/', drop: true, after });
    const card = await engineer.getsCard('collect diagnostics on web on staging');
    engineer.presses(card);
    await post.reached;
    passes(4 * MINUTE);
    await expect.poll(() => events('launch_unknown')).toHaveLength(count);
    while (!/runs settle/.test((await engineer.sees()).text));
  }

  awx.jobs.reveal();

  await expect.poll(requests).toMatchObject([{ outcome: 'unknown' }, { outcome: 'running' }]);
});

test("a job's blank branch, which AWX leaves for the project's own, is no reason to cancel it", async () => {
  const { as, awx, events, launched } = await startWorld({
    edits: { 'playbooks.restart-nginx.launch': { scm_branch: 'main' } },
  });
  awx.jobs.hideNew = true;
  const post = awx.intercept({ method: 'POST', path: '/launch/', drop: true, after: true });
  as('engineer1').presses(await as('engineer1').getsCard(REQUEST));
  await post.reached;

  awx.jobs.get(awx.launches[0].jobId).settings.scm_branch = '';
  awx.jobs.reveal();

  await launched();
  expect(await events('job_differs')).toEqual([]);
});
