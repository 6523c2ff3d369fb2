import { expect, test } from 'vitest';
import { SECOND } from '../../src/lib/time.js';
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
