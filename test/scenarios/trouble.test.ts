import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/domain/time.js';
import { ApiError } from '../support/fake-telegram.js';
import { OPS_CHAT } from '../support/rulebook.js';
import { startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on staging';
const ALWAYS = { times: Infinity, body: '{"detail": "No."}' };

test('a bot that starts while Telegram is down still watches its jobs', async () => {
  const { as, awx, telegram, bot, startReplica, events } = await startWorld();
  const job = await as('engineer1').launches(REQUEST);
  await bot.stop();
  const backUp = telegram.intercept('getMe', () => Promise.reject(new ApiError(502, 'Bad Gateway')));

  const starting = startReplica();
  awx.finish(job);

  await expect.poll(() => events('outcome')).toHaveLength(1);
  backUp();
  await starting;
  await as('engineer1').sees(`Job ${job}`, 'successful');
});

test('a job whose own page keeps failing is reported as the list shows it', async () => {
  const { as, awx, passes } = await startWorld();
  const job = await as('engineer1').launches(REQUEST);
  const page = awx.intercept({ path: new RegExp(`/jobs/${job}/$`), status: 500, ...ALWAYS });

  awx.finish(job, { failedHosts: ['stg-web-01'] });
  await page.reached;
  passes(30 * SECOND);

  await as('engineer1').sees(`Job ${job} failed`, 'incomplete');
});

test('a job that AWX hides from the bot has an unknown outcome, and the operators hear of it', async () => {
  const { as, awx, passes } = await startWorld();
  const job = await as('engineer1').launches(REQUEST);
  const page = awx.intercept({ path: new RegExp(`/jobs/${job}/$`), status: 403, ...ALWAYS });

  awx.jobs.get(job).hidden = true;
  await page.reached;
  passes(30 * SECOND);

  await as('engineer1').sees('hidden from the bot', 'unknown');
  await as('platform1').sees('runs settle');
});

test('a cancel that AWX refuses is told as that, and the job is watched to its end', async () => {
  const { as, awx } = await startWorld();
  const engineer = as('engineer1');
  const job = await engineer.launches(REQUEST);
  awx.intercept({ path: '/cancel/', status: 403, ...ALWAYS });

  await engineer.asks('/cancel', 'asking AWX');
  await engineer.sees('refuses to cancel');

  awx.finish(job);
  expect((await engineer.sees('successful')).text).not.toMatch('stopped');
});

test('a job that starts before a pause could cancel it goes on', async () => {
  const { as, awx, db } = await startWorld();
  awx.jobs.stayPending = true;
  const job = await as('engineer1').launches(REQUEST);
  const cancel = awx.intercept({ path: '/cancel/', hold: true, status: 502 });

  await as('senior1').asks('/pause');
  await cancel.reached;
  awx.jobs.start(job);
  cancel.release();

  await expect.poll(() => db.query(`select from runs where doc ? 'cancel'`)).toEqual([]);
  expect(awx.requests.filter(({ path }) => path.includes('/cancel/'))).toHaveLength(1);
  expect(awx.jobs.get(job).status).toBe('running');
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

test('a /pause that the database cannot write for a while is obeyed when it can', async () => {
  const { as, logRefuses, logLines, events } = await startWorld();
  const mend = await logRefuses('pause');

  as('senior1').says('/pause');
  await expect
    .poll(() => logLines.filter((line) => line.includes('the inbox will try again')).length)
    .toBeGreaterThan(5);
  await mend();

  await as('senior1').sees(/paused/i);
  expect(await events('pause')).toHaveLength(1);
});

test("one person cannot use up a group's 20 messages a minute", async () => {
  const { as, telegram, settled } = await startWorld();

  for (let count = 0; count < 40; count++) as('engineer1', { chat: OPS_CHAT }).says('/whoami@interlock_bot');
  await settled();

  expect(telegram.unread(OPS_CHAT).length).toBeLessThan(20);
  expect(telegram.unread(OPS_CHAT).at(-1).text).toMatch(/too many/i);
});
