import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/lib/time.js';
import { requestIdOf, startGuardedWorld } from '../support/guards.js';

test('a conversation that cannot be read keeps nobody from pausing, or from being told', async () => {
  const { as, db } = await startGuardedWorld();
  const [security, senior] = [as('security1'), as('senior1')];
  // Release 0.1.0 stored an endless delay like this.
  const state = JSON.stringify({ language: 'ru', previous: { request: { later: { at: null } } } });
  for (const { id } of [security, senior])
    await db.query('insert into conversations values ($1, $2::text::jsonb)', [id, state]);

  await senior.asks('/pause', /[Pp]aused/);
  await security.sees('senior1');
});

test('a pause stops open cards and waiting runs, lets a running job go on, and survives a restart', async () => {
  const world = await startGuardedWorld({ 'environments.prod.approvals': 1 });
  const { as, awx, refused, seesStopped } = world;
  const [junior, engineer, senior, approver] = ['junior1', 'engineer1', 'senior1', 'senior2'].map((name) => as(name));
  const job = await engineer.launches('restart nginx on dev');
  engineer.presses(await engineer.getsCard('restart nginx on staging in 30 minutes'));
  await engineer.sees('Scheduled');
  senior.presses(await senior.getsCard('restart nginx on prod'));
  await senior.sees('Waiting for');
  const asking = await approver.sees('Approve this run?');
  const open = await junior.getsCard('collect diagnostics on web on dev');

  as('security1').says('/pause a token has leaked');
  await as('security1').sees('paused', 'Stopped before the launch: 3 runs', 'Still in AWX: 1 run');
  for (const person of [junior, engineer, senior]) await seesStopped(person, 'paused', 'security1');
  await as('platform1').sees('security1 paused', 'a token has leaked');

  await world.restart();
  await refused(senior, 'restart nginx on staging', 'paused', 'security1', '/resume');
  awx.finish(job);
  await engineer.sees('successful');
  senior.says('/resume');
  await senior.sees('right_missing', 'resume');
  as('platform1').says('/resume');
  await as('platform1').sees('lifted');

  junior.presses(open);
  await junior.sees('withdrawn');
  approver.presses(asking);
  await approver.sees('withdrawn');
  world.passes(31 * MINUTE);
  await senior.launches('restart nginx on staging');
  await world.silent(engineer);
  expect(awx.launches).toHaveLength(2);
});

test('a pause of one environment leaves the others, and lifting one leaves a pause of all', async () => {
  const { as, confirms, refused } = await startGuardedWorld();
  const [senior, platform] = [as('senior1'), as('platform1')];
  const card = await senior.getsCard('restart nginx on staging');

  platform.says('/pause production');
  await platform.sees('paused in prod');
  await confirms(senior, card);
  await refused(senior, 'collect diagnostics on web on prod', 'paused', 'in prod');

  platform.says('/pause');
  await platform.sees('paused');
  platform.says('/resume prod');
  await platform.sees('Still in force');
  await refused(senior, 'restart nginx on prod', 'paused');
});

test('a pause that lands while the gate reads AWX wins', async () => {
  const { as, awx, seesStopped, silent } = await startGuardedWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard('restart nginx on staging');

  const gate = awx.intercept({ path: '/script/', hold: true });
  engineer.presses(card);
  await gate.reached;
  as('platform1').says('/pause');
  await seesStopped(engineer, 'paused');
  as('platform1').says('/resume');
  await as('platform1').sees('paused');
  await as('platform1').sees('lifted');
  gate.release();

  // This launch waits behind the held one, so the gate has finished with that by then.
  await engineer.launches('restart nginx on dev');
  await silent(engineer);
  expect(awx.launches).toMatchObject([{ body: { inventory: awx.inventory('Development').id } }]);
});

test('a job that has not started is cancelled by a freeze, after five minutes, or by a pause', async () => {
  const { as, awx, passes, silent } = await startGuardedWorld(
    { 'environments.prod.freezes': [{ from: '22:00', until: '06:00' }] },
    { at: '2027-03-01T21:58:00Z' },
  );
  const senior = as('senior1');
  const running = await senior.launches('deploy 1.10 to prod');
  awx.jobs.stayPending = true;
  const frozen = await senior.launches('restart nginx on prod');
  const slow = await senior.launches('restart nginx on staging');

  passes(2 * MINUTE);
  await senior.sees(`Job ${frozen} was cancelled`, 'freeze began');
  await silent(senior);
  passes(3 * MINUTE);
  await senior.sees(`Job ${slow} was cancelled`, '5 minutes');

  const paused = await senior.launches('restart nginx on staging');
  as('platform1').says('/pause');
  await senior.sees(`Job ${paused} was cancelled`, 'paused');
  passes(HOUR);
  awx.finish(running);
  await senior.sees(`Job ${running} was successful`);
});

test("anyone cancels their own job; another's takes the right, and the owner is told who did it", async () => {
  const { as, awx, events, rowOf } = await startGuardedWorld();
  const [engineer, senior] = [as('engineer1'), as('senior1')];
  const seniors = await senior.launches('restart nginx on dev');
  const job = await engineer.launches('restart nginx on staging');

  engineer.says(`/cancel ${seniors}`);
  await engineer.sees('right_missing', 'cancel');
  senior.says(`/cancel ${job}`);
  await senior.sees('asking AWX to cancel');
  await engineer.sees('asking AWX to cancel');
  const outcome = await engineer.sees(`Job ${job} was cancelled`, 'senior1 asked', 'may already have changed');
  expect(await rowOf(outcome)).toMatchObject({ outcome: 'canceled' });
  expect(await events('cancel')).toMatchObject([{ actor: 'senior1' }]);
  expect(awx.jobs.get(seniors).status).toBe('running');

  const card = await engineer.getsCard('restart nginx on staging');
  senior.says(`/cancel ${requestIdOf(card)}`);
  await engineer.sees('Cancelled by senior1', 'Nothing was launched');
  await senior.sees('Cancelled by senior1');

  senior.says('/cancel');
  await senior.sees('asking AWX to cancel');
  await senior.sees(`Job ${seniors} was cancelled`);
});
