import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/lib/time.js';
import { requestIdOf, startGuardedWorld } from '../support/guards.js';

/** It is 12:00 in Moscow, and senior1 has confirmed a run for later. */
async function scheduled(text, edits = {}) {
  const world = await startGuardedWorld({ timezone: 'Europe/Moscow', ...edits }, { at: '2027-03-01T09:00:00Z' });
  const senior = world.as('senior1');
  const card = await senior.getsCard(text, 'When: 2027-03-01 22:00 Europe/Moscow');
  senior.presses(card);
  await senior.sees('Scheduled for 2027-03-01 22:00 Europe/Moscow');
  return Object.assign(world, { senior, card });
}

test('a delay too long for a number is refused as too far, and its sender is still heard', async () => {
  const engineer = (await startGuardedWorld()).as('engineer1');
  await engineer.asks(`restart nginx on staging in ${'9'.repeat(320)} minutes`, 'invalid_time');
  await engineer.getsCard('restart nginx on staging');
});

test('outside production a later run is listed, holds no hosts, survives a restart, and starts at its time', async () => {
  const { as, awx, senior, card, launched, passes, restart, silent } = await scheduled(
    'restart nginx on staging at 22:00',
  );

  senior.says('/status');
  await senior.sees(requestIdOf(card), '22:00');
  await as('engineer1').runs('restart nginx on staging');
  await restart();
  passes(10 * HOUR - 2 * MINUTE);
  await silent(senior);
  expect(awx.launches).toHaveLength(1);

  passes(2 * MINUTE);
  awx.finish(await launched(2));
  await senior.sees('was successful', requestIdOf(card));
});

test.each([
  ['in production', 'restart nginx on prod at 22:00'],
  ['for a reminder', 'remind me to restart nginx on staging at 22:00'],
])('%s nothing starts by itself: the time brings a fresh card, which takes only its own button', async (_, text) => {
  const { awx, senior, card, confirms, passes, silent } = await scheduled(text);
  awx.addHost('Production', 'prod-web-50', 'webservers');
  awx.addHost('Staging', 'stg-web-50', 'webservers');

  passes(10 * HOUR);
  const fresh = await senior.sees('The time that you set has come', 'web-50', 'Only the button');
  senior.says('yes');
  await senior.sees('button');
  senior.presses(card);
  await senior.sees('was used');
  await silent(senior);
  expect(awx.launches).toEqual([]);

  await confirms(senior, fresh);
});

test('approvers of a later production run are asked after the fresh card', async () => {
  const { as, senior, confirms, passes, silent } = await scheduled('restart nginx on prod at 22:00', {
    'environments.prod.approvals': 1,
  });
  const approver = as('senior2');
  await silent(approver);

  passes(10 * HOUR);
  senior.presses(await senior.sees('has come', 'Approvals needed: 1'));
  await senior.sees('Waiting for 1 approval');
  await confirms(approver, await approver.sees('Approve this run?'));
});

test('a later run can be cancelled', async () => {
  const { awx, senior, card, passes, rowOf, silent } = await scheduled('restart nginx on staging at 22:00');

  senior.says(`/cancel ${requestIdOf(card)}`);
  await senior.sees('Cancelled by senior1');
  passes(10 * HOUR);
  await senior.launches('restart nginx on dev');
  await silent(senior);
  expect(await rowOf(card)).toMatchObject({ outcome: 'withdrawn' });
  expect(awx.launches).toHaveLength(1);
});

test('a run missed by over five minutes is reported and not run; one missed by less still starts', async () => {
  const world = await scheduled('restart nginx on staging at 22:00');
  const { awx, senior, card } = world;
  senior.presses(await senior.getsCard('restart nginx on dev at 22:04'));
  await senior.sees('Scheduled');

  await world.bot.stop();
  world.passes(10 * HOUR + 6 * MINUTE);
  await world.startReplica();
  await senior.sees('could not start in time', requestIdOf(card));
  await world.launched();
  expect(awx.launches).toMatchObject([{ body: { inventory: awx.inventory('Development').id } }]);
});

test('a later run whose plan has changed does not start, and brings a new card', async () => {
  const { awx, senior, confirms, passes } = await scheduled('restart nginx on staging at 22:00');

  awx.addHost('Staging', 'stg-web-50', 'webservers');
  passes(10 * HOUR);
  await senior.sees('plan_changed');
  const fresh = await senior.sees('The plan has changed', 'stg-web-50', 'Only the button');
  expect(awx.launches).toEqual([]);
  await confirms(senior, fresh);
});

test.each(['staging', 'prod'])('a later run on %s meets the rules of its own time', async (environment) => {
  const { awx, senior, edit, passes, refused, seesStopped } = await scheduled(
    `restart nginx on ${environment} at 22:00`,
  );

  await edit({ [`environments.${environment}.freezes`]: [{ from: '21:00', until: '23:30', reason: 'Backups' }] });
  await refused(senior, `deploy 1.10 to ${environment} at 23:00`, 'frozen', '23:30');
  passes(10 * HOUR);
  await seesStopped(senior, 'frozen', 'Backups');
  expect(awx.launches).toEqual([]);
});

test('a time too far ahead, or one run too many, is refused', async () => {
  const { senior, refused } = await scheduled('restart nginx on staging at 22:00');

  await refused(senior, 'restart nginx on staging in 40 days', 'invalid_time', 'at most 31 days', 'nearer the time');
  await refused(senior, 'restart nginx on staging today at 09:00', 'invalid_time', 'has passed', 'a later time');
  for (let count = 1; count < 20; count++) {
    senior.presses(await senior.getsCard('restart nginx on dev at 23:00'));
    await senior.sees('Scheduled');
  }
  await refused(senior, 'restart nginx on dev at 23:00', 'invalid_time', '20 runs scheduled', '/cancel');
});

test.each([
  ['forward', '2027-03-27T11:00:00Z', '2027-03-28 09:00', 20],
  ['back', '2027-10-30T10:00:00Z', '2027-10-31 09:00', 22],
])('from noon, "tomorrow at 9" keeps to the wall clock when the clocks go %s', async (_, at, shown, hours) => {
  const { as, awx, events, launched, passes, silent } = await startGuardedWorld({ timezone: 'Europe/Berlin' }, { at });
  const engineer = as('engineer1');

  engineer.presses(
    await engineer.getsCard('перезапусти nginx на стейджинге завтра в 9 утра', `${shown} Europe/Berlin`),
  );
  await engineer.sees('Запланировано');
  passes(hours * HOUR - 2 * MINUTE);
  await silent(engineer);
  expect(await events('due')).toEqual([]);
  passes(2 * MINUTE);
  await launched();
  expect(awx.launches).toHaveLength(1);
});
