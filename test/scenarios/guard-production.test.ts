import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/lib/time.js';
import { startGuardedWorld } from '../support/guards.js';

test('production takes only what really succeeded on staging, with the same values', async () => {
  const { as, refused } = await startGuardedWorld({ 'environments.prod.promote_from': 'staging' });
  const [engineer, senior] = [as('engineer1'), as('senior1')];
  const notYet = (text = 'deploy 1.10 to prod') => refused(senior, text, 'not_promoted', 'in staging', 'there first');

  await notYet();
  await notYet('dry run deploy 1.10 to prod');
  await engineer.runs('deploy 1.10 to dev');
  await engineer.runs('dry run deploy 1.10 to staging');
  await engineer.runs('deploy 1.10 to staging', { ranOn: [] });
  await engineer.runs('deploy 1.10 to staging', { ranOn: ['localhost'] });
  await engineer.runs('deploy 1.10 to staging', { failedHosts: ['stg-app-01'] });
  await engineer.runs('deploy 1.1 to staging');
  await engineer.runs('deploy 1.10 to staging run_migrations=true');
  await notYet();

  await engineer.runs('deploy 1.10 to staging run_migrations=false');
  await senior.runs('deploy 1.10 to prod');
  await notYet('restart nginx on prod');
  await senior.getsCard('collect diagnostics on web on prod');

  await engineer.runs('update packages curl openssl on web on staging');
  await senior.getsCard('update packages openssl curl on web on prod');
});

test('the gate applies each guard that was added after the card', async () => {
  const { as, edit, stoppedAtGate } = await startGuardedWorld({ awx_roles: false });
  const senior = as('senior1');

  for (const [code, more] of [
    ['not_promoted', { 'environments.prod.promote_from': 'staging' }],
    ['too_many_hosts', { 'environments.prod.max_hosts': 5 }],
    ['playbook_not_allowed', { 'playbooks.deploy-app.roles': ['engineer'] }],
    ['environment_not_allowed', { 'playbooks.deploy-app.environments': ['dev'] }],
    ['unknown_playbook', { 'playbooks.deploy-app': undefined }],
    ['invalid_var', { 'playbooks.deploy-app.vars.version.pattern': '2\\.\\d+' }],
    ['invalid_ticket', { 'environments.prod.require_ticket': 'CHG-\\d+' }],
    ['awx_role_missing', { awx_roles: true }],
  ]) {
    const card = await senior.getsCard('deploy 1.10 to prod OPS-7');
    await edit(more);
    await stoppedAtGate(senior, card, code);
    await edit({});
  }
});

test('a one-off freeze stops an open card when it begins, spares what is read-only, and ends on time', async () => {
  const freeze = { from: '2027-03-01 13:00', until: '2027-03-02', reason: 'Audit' };
  const { as, passes, refused, stoppedAtGate } = await startGuardedWorld(
    { timezone: 'Europe/Moscow', 'environments.prod.freezes': [freeze] },
    { at: '2027-03-01T09:57:00Z' },
  );
  const senior = as('senior1');

  const card = await senior.getsCard('restart nginx on prod');
  passes(3 * MINUTE);
  await stoppedAtGate(senior, card, 'frozen', 'Audit');
  await refused(senior, 'restart nginx on prod', 'frozen', 'Audit', 'again from 2027-03-02 00:00 Europe/Moscow');
  await refused(senior, 'dry run restart nginx on prod', 'frozen');
  await senior.launches('collect diagnostics on web on prod');
  await senior.launches('restart nginx on staging');

  passes(11 * HOUR);
  await senior.launches('restart nginx on prod');
});

test("a weekly freeze follows its own zone's clock over a daylight-saving change", async () => {
  const weekend = { from: 'fri 18:00', until: 'mon 08:00', timezone: 'Europe/Berlin', reason: 'Weekend' };
  const { as, passes, refused } = await startGuardedWorld(
    { 'environments.prod.freezes': [weekend] },
    { at: '2027-03-26T16:55:00Z' },
  );
  const senior = as('senior1');
  const frozen = (until) => refused(senior, 'restart nginx on prod', 'frozen', 'Weekend', `${until} UTC`);

  await senior.getsCard('restart nginx on prod');
  senior.says('no');
  await senior.sees('Cancelled');
  passes(5 * MINUTE);
  await frozen('2027-03-29 06:00');
  passes(2 * DAY + 12 * HOUR + 55 * MINUTE);
  await frozen('2027-03-29 06:00');
  passes(5 * MINUTE);
  await senior.runs('restart nginx on prod');
  passes(4 * DAY + 10 * HOUR);
  await frozen('2027-04-05 06:00');
});

test('a ticket is asked for, checked as a whole, shown and logged', async () => {
  const { as, confirms, events, refused } = await startGuardedWorld({ 'environments.prod.require_ticket': 'OPS-\\d+' });
  const senior = as('senior1');

  await refused(senior, 'restart nginx on prod ticket DEVOPS-7', 'invalid_ticket', 'DEVOPS-7', 'matches OPS-\\d+');
  senior.says('restart nginx on prod');
  await senior.sees(/ticket/i, 'OPS-\\d+');
  await confirms(senior, await senior.getsCard('OPS-7', 'Ticket: OPS-7'));
  expect((await events('decision')).at(-1).data).toMatchObject({ stage: 'gate', ticket: 'OPS-7' });
  await senior.getsCard('restart nginx on staging');
});

test("rights end as their date begins in the rulebook's zone, even between the yes and the gate", async () => {
  const { as, awx, passes, refused, seesStopped } = await startGuardedWorld(
    { timezone: 'Europe/Moscow', 'people.senior1.until': '2027-03-02' },
    { at: '2027-03-01T20:58:00Z' },
  );
  const senior = as('senior1');

  await refused(senior, 'restart nginx on staging in 30 minutes', 'access_expired');
  const card = await senior.getsCard('restart nginx on staging');
  const gate = awx.intercept({ path: '/script/', hold: true });
  senior.presses(card);
  await gate.reached;
  passes(2 * MINUTE);
  gate.release();
  await seesStopped(senior, 'access_expired', '2027-03-02 00:00 Europe/Moscow');
  await refused(senior, '/pause', 'access_expired');
  expect(awx.launches).toEqual([]);
});

test('on a shared inventory, a host in the production group is production whatever else it is in', async () => {
  const { as, awx, lastLaunch, refused, stoppedAtGate } = await startGuardedWorld({
    'environments.staging.inventory': 'Main',
    'environments.staging.group': 'stage_hosts',
    'environments.prod.inventory': 'Main',
    'environments.prod.group': 'live_hosts',
  });
  const engineer = as('engineer1');

  await engineer.runs('restart nginx on staging');
  expect(lastLaunch().limit).toMatch(/^stg-web-01(,stg-web-\d+){21}$/);
  await refused(engineer, 'restart nginx on prod-web-01 on staging', 'production_host', 'production: prod-web-01');

  const card = await engineer.getsCard('restart nginx on staging');
  awx.addHost('Main', 'stg-web-02', 'live_hosts');
  await stoppedAtGate(engineer, card, 'production_host', 'stg-web-02');
  await refused(engineer, 'restart nginx on staging', 'production_host', /: stg-web-02\.$/m, 'Leave them out');
  await refused(engineer, 'restart nginx on stg-web-02 on staging', 'production_host');
  await refused(engineer, 'collect diagnostics on web on staging', 'production_host');

  await engineer.launches('restart nginx on staging except stg-web-02');
  expect(lastLaunch().limit).not.toContain('stg-web-02');
  await as('senior1').getsCard('restart nginx on prod', 'Hosts (23)', 'stg-web-02');
});

test('with awx_roles only a clear Execute passes, and it never opens production', async () => {
  const { as, awx, refused, stoppedAtGate } = await startGuardedWorld({
    awx_roles: true,
    'people.engineer1.awx': 'eva',
  });
  const engineer = as('engineer1');
  const { access } = awx.template('Restart nginx');
  const missing = (...words) => refused(engineer, 'restart nginx on staging', 'awx_role_missing', ...words);

  await refused(as('senior1'), 'restart nginx on staging', 'awx_role_missing', 'no AWX user', 'add awx');
  access.delete('eva');
  await missing('lacks Execute on Restart nginx', 'administrator');
  access.set('eva', 'read');
  await missing('lacks Execute');
  for (const unclear of ['unexplained', 'custom_role']) {
    access.set('eva', unclear);
    await missing('does not tell me');
  }

  access.set('eva', 'admin');
  await refused(engineer, 'restart nginx on prod', 'environment_forbidden');
  await engineer.runs('restart nginx on staging');
  const card = await engineer.getsCard('restart nginx on staging');
  access.delete('eva');
  await stoppedAtGate(engineer, card, 'awx_role_missing');
});
