import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { requestIdOf, startGuardedWorld } from '../support/guards.js';

test('a dry run locks its hosts, shows what would change, and offers the real run as a new request', async () => {
  const { as, awx, confirms, lastLaunch, refused } = await startGuardedWorld();
  const engineer = as('engineer1');

  const job = await confirms(engineer, await engineer.getsCard('dry run deploy 1.10 to staging', 'Check mode: ON'));
  expect(lastLaunch()).toMatchObject({ job_type: 'check', diff_mode: true });
  await refused(as('senior1'), 'deploy 1.11 to staging', 'hosts_busy');
  awx.finish(job);
  const outcome = await engineer.sees('(a dry run)', 'A real run would change', 'stg-app-01');

  engineer.presses(outcome);
  const card = await engineer.sees('Confirm this run?', 'Check mode: off', 'version=1.10');
  expect(requestIdOf(card)).not.toBe(requestIdOf(outcome));
  expect(awx.launches).toHaveLength(1);
  await confirms(engineer, card);
  expect(lastLaunch()).toMatchObject({ job_type: 'run', extra_vars: { version: '1.10' } });
});

test('a retry takes only the failed hosts that the card showed, and "run again" meets the rules of today', async () => {
  const { as, awx, confirms, edit, lastLaunch } = await startGuardedWorld();
  const engineer = as('engineer1');
  const ending = { failedHosts: ['stg-app-03', 'stg-db-01'], unreachableHosts: ['stg-app-07'] };

  engineer.presses(await engineer.runs('deploy 1.10 to staging except stg-app-01', ending));
  awx.finish(await confirms(engineer, await engineer.sees('Hosts (2): stg-app-03, stg-app-07', 'version=1.10')));
  await engineer.sees('was successful');
  expect(lastLaunch().limit).toBe('stg-app-03,stg-app-07');

  engineer.says('/history');
  const history = await engineer.sees('Your latest runs');
  engineer.presses(history, 1);
  await engineer.sees('Confirm this run?', 'Hosts (21): stg-app-02');
  await edit({ 'people.engineer1.roles': ['junior'] });
  engineer.presses(history, 1);
  await engineer.sees('playbook_not_allowed');
  expect(awx.launches).toHaveLength(2);
});

test('with AWX down at the yes, the requester is told once, and the run starts when AWX is back', async () => {
  const { as, awx, launched, passes, silent } = await startGuardedWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard('restart nginx on staging');

  await awx.down();
  engineer.presses(card);
  await engineer.sees('AWX is not answering', 'Nothing is launched yet', 'keep trying until');
  passes(4 * MINUTE);
  await awx.up();
  awx.finish(await launched());
  await engineer.sees('was successful');
  await silent(engineer);
  expect(awx.launches).toHaveLength(1);
});

test('a run that cannot start within five minutes of its yes is dropped, be AWX down or slow', async () => {
  const { as, awx, passes, rowOf, silent } = await startGuardedWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard('restart nginx on staging');

  await awx.down();
  engineer.presses(card);
  await engineer.sees('AWX is not answering');
  passes(5 * MINUTE);
  await engineer.sees('could not start in time', 'Nothing was launched');
  await awx.up();
  expect(await rowOf(card)).toMatchObject({ outcome: 'expired' });

  const second = await engineer.getsCard('restart nginx on staging');
  const slow = awx.intercept({ path: '/script/', hold: true });
  engineer.presses(second);
  await slow.reached;
  passes(5 * MINUTE);
  slow.release();
  await engineer.sees('could not start in time');
  await silent(engineer);
  expect(awx.launches).toEqual([]);
});

test('a launch that AWX rejects is reported, and uses up neither a slot nor its hosts', async () => {
  const { as, awx } = await startGuardedWorld({ 'environments.prod.rate_limit': '1/hour' });
  const senior = as('senior1');

  awx.intercept({ method: 'POST', status: 400, body: '{"playbook":["Missing a revision to run."]}' });
  senior.presses(await senior.getsCard('restart nginx on prod'));
  await senior.sees('was not launched', 'Missing a revision');
  await senior.launches('restart nginx on prod');
});
