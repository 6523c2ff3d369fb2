import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/time.js';
import { startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on staging';

test('a failure gives the task, host, message and last lines, and the model sees none of it', async () => {
  const { as, awx, model, requests, launched } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  const stdout = Array.from({ length: 300 }, (_, line) => `<b>line ${line}</b> /cancel`).join('\n');
  const ending = { failedHosts: ['stg-web-03'], unreachableHosts: ['stg-web-04'], message: 'port 80 is taken', stdout };

  const outcome = await engineer.runs(REQUEST, ending);

  expect(outcome.text).toMatch(/failed[^]*failed=1 unreachable=1[^]*stg-web-03 · Restart nginx · port 80 is taken/);
  expect(outcome.text).toMatch('<b>line 299</b>');
  expect(outcome.text).not.toMatch('line 100<');
  expect(outcome.entities.at(-1).type).toBe('pre');
  expect(model.calls).toEqual([]);
  expect(await requests()).toMatchObject([{ outcome: 'failed' }]);

  engineer.presses(outcome);
  engineer.presses(await engineer.sees('Confirm this', 'Hosts (2)'));
  await launched(2);
  expect(awx.launches[1].body.limit).toBe('stg-web-03,stg-web-04');
});

test.each([
  ['on no hosts', { ranOn: [] }, /⚠️ Job \d+ was partial: it ran on no hosts/],
  ['on fewer hosts', { ranOn: ['stg-web-01'] }, /on fewer hosts than shown[^]*\(21\): stg-web-02/],
  ['in an error of AWX', { status: 'error', explanation: 'No capacity' }, /error in AWX itself[^]*No capacity/],
  ['cancelled in AWX', { status: 'canceled' }, /was cancelled[^]*not through me/],
])('a job that ends %s is said to', async (_, ending, words) => {
  const { as } = await startWorld();

  expect((await as('engineer1').runs(REQUEST, ending)).text).toMatch(words);
});

test('results that come late are waited for, and those that never come are called incomplete', async () => {
  const { as, awx, passes } = await startWorld();
  const engineer = as('engineer1');
  const endsWithoutResults = async () => {
    const job = await engineer.launches(REQUEST);
    awx.finish(job, { resultsLate: true });
    await awx.intercept({ path: new RegExp(`/jobs/${job}/$`), after: true }).reached;
    return job;
  };

  awx.jobs.deliverResults(await endsWithoutResults());
  await engineer.sees('✅', 'changed=22');

  await endsWithoutResults();
  passes(30 * SECOND);
  expect((await engineer.sees('results are incomplete')).text).not.toMatch('no hosts');
});

test('a job deleted from AWX has an unknown outcome', async () => {
  const { as, awx, requests } = await startWorld();

  awx.deleteJob(await as('engineer1').launches(REQUEST));

  await as('engineer1').sees('deleted from AWX', 'unknown');
  expect(await requests()).toMatchObject([{ outcome: 'unknown' }]);
});

test('after five minutes a job that has not started is cancelled, and a running one goes on', async () => {
  const { as, awx, passes } = await startWorld();
  const running = await as('senior1').launches('deploy 1.2 on staging');
  await expect.poll(() => awx.jobs.get(running).status).toBe('running');
  awx.jobs.stayPending = true;
  await as('engineer1').launches(REQUEST);

  passes(5 * MINUTE);

  await as('engineer1').sees('was cancelled', 'had not started');
  expect(awx.jobs.get(running).status).toBe('running');
});

test('an open card, an open question and a running job all outlive a restart', async () => {
  const world = await startWorld();
  const [engineer, senior, junior] = ['engineer1', 'senior1', 'junior1'].map((name) => world.as(name));
  const job = await senior.launches('deploy 1.2 on staging');
  await engineer.getsCard(REQUEST);
  await junior.asks('collect diagnostics on dev', 'On which hosts?');

  await world.bot.stop();
  world.awx.finish(job);
  engineer.says('yes');
  await world.startReplica();

  await senior.sees(`Job ${job} was successful`);
  await junior.getsCard('web', 'dev-web-01');
  await world.launched(2);
});

test('an outcome that Telegram would not take is sent after a restart', async () => {
  const { as, awx, telegram, restart, events } = await startWorld();
  const job = await as('engineer1').launches(REQUEST);
  const mend = telegram.intercept('sendMessage', () => Promise.reject(new Error('no answer')));

  awx.finish(job);
  await expect.poll(() => events('outcome')).toHaveLength(1);
  await restart();
  mend();

  await as('engineer1').sees(`Job ${job} was successful`);
});

test('the rows of many healthy hosts do not crowd the failure out of the last lines', async () => {
  const { as } = await startWorld();

  const outcome = await as('engineer1').runs(REQUEST, { failedHosts: ['stg-web-03'] });

  expect(outcome.text).toMatch(
    /stg-web-03 · Restart nginx[^]*TASK \[Restart nginx[^]*PLAY RECAP.*\nstg-web-03 +: .*failed=1[^\n]*$/,
  );
});
