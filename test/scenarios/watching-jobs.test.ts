import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/time.js';
import { ApiError } from '../support/fake-telegram.js';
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

/** A job that has run for 70 minutes, and that AWX then hides until its run is unknown. */
async function loseLongJob() {
  const world = await startWorld();
  const { as, awx, passes } = world;
  const job = await as('engineer1').launches(REQUEST);
  await expect.poll(() => world.db.query(`select from runs where doc->'job'->>'status' = 'running'`)).toHaveLength(1);
  passes(70 * MINUTE);
  const page = awx.intercept({ path: new RegExp(`/jobs/${job}/$`), status: 403, ...ALWAYS });
  awx.jobs.get(job).hidden = true;
  await page.reached;
  passes(24 * SECOND);
  await as('engineer1').sees('hidden from the bot');
  const showAgain = () => {
    awx.jobs.get(job).hidden = false;
    page.remove();
  };
  return { ...world, job, showAgain };
}

test('a long job that AWX hides for a moment keeps its hosts, and gets its true outcome', async () => {
  const { as, awx, job, showAgain, requests } = await loseLongJob();
  await as('senior1').asks(REQUEST, 'hosts_busy');

  showAgain();
  await as('engineer1').sees('I found the job');
  awx.finish(job, { failedHosts: ['stg-web-01'] });

  await as('engineer1').sees(`Job ${job} failed`, 'stg-web-01');
  expect((await requests())[0]).toMatchObject({ outcome: 'failed', job_id: job });
  await as('senior1').getsCard(REQUEST);
});

test('an unknown run lets go of its hosts an hour after it became unknown', async () => {
  const { as, passes } = await loseLongJob();
  passes(59 * MINUTE);
  await as('senior1').asks(REQUEST, 'hosts_busy');
  passes(MINUTE);
  await as('senior1').getsCard(REQUEST);
});

test('a run that the release left unknown, with no time, holds its hosts for one more hour', async () => {
  const { as, db, passes } = await loseLongJob();
  passes(120 * MINUTE);
  await db.query(`update runs set doc = doc - 'since'`);
  await as('senior1').asks(REQUEST, 'hosts_busy');
  await expect.poll(() => db.query(`select from runs where doc ? 'since'`)).toHaveLength(1);
  passes(60 * MINUTE);
  await as('senior1').getsCard(REQUEST);
});
