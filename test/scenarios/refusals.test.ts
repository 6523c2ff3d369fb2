import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { startGuardedWorld } from '../support/guards.js';

test('what the rulebook alone refuses comes with a code, a reason and a remedy, and AWX never hears of it', async () => {
  const { as, awx, refused } = await startGuardedWorld({ 'people.senior2.until': '2020-01-01' });
  const [junior, engineer, senior] = [as('junior1'), as('engineer1'), as('senior1')];
  const nginx = 'restart nginx on staging';

  await refused(as(999), nginx, 'unknown_user', 'not on the list', 'Your id: 999');
  await refused(as('senior1', { chat: -77 }), `/run@interlock_bot ${nginx}`, 'chat_not_allowed', 'privately', '-77');
  await refused(as('senior2'), nginx, 'access_expired', 'ended at 2020-01-01', 'extend it');
  await refused(
    junior,
    'restart nginx on dev',
    'playbook_not_allowed',
    'may not run restart-nginx',
    'engineer, senior',
  );
  await refused(engineer, 'restart nginx on prod', 'environment_forbidden', 'roles: senior', 'you: dev, staging');
  await refused(senior, 'vacuum on dev', 'environment_not_allowed', 'not run in dev', 'from: staging, prod');
  await refused(senior, 'restart nginx on all on staging', 'target_not_allowed', 'all is a pattern', 'from: web');
  await refused(senior, 'restart nginx on stg-web-* on staging', 'target_not_allowed', 'stg-web-* is a pattern');
  await refused(senior, 'restart nginx on db on staging', 'target_not_allowed', 'does not run on db', 'from: web');
  await refused(senior, 'deploy 1.10 to staging force=true', 'unknown_var', 'no variable force', 'takes: version');
  await refused(senior, 'deploy version=abc to staging', 'invalid_var', 'cannot be abc', 'Ask again. It takes');
  await refused(senior, 'diagnostics on web on dev minutes=241', 'invalid_var', 'cannot be 241', 'at most 240');

  engineer.says('/pause');
  await engineer.sees('right_missing', 'needs the right pause', 'Ask someone who has it');
  await refused(engineer, 'перезапусти nginx на проде', 'environment_forbidden', /[а-я]{4}/, 'senior');
  expect(awx.requests.filter(({ path }) => path.includes('inventories'))).toEqual([]);
});

test('a playbook or environment that only the model could name is refused with the nearest choices', async () => {
  const { as, model, refused } = await startGuardedWorld({}, { withModel: true });
  const answer = (playbook_alias, environment) =>
    model.answers({ action: 'run', playbook_alias, target_scope: { environment, targets: [] }, extra_vars: [] });

  answer('restart-haproxy', 'staging');
  await refused(as('senior1'), 'run restart-haproxy on staging', 'unknown_playbook', 'restart-haproxy', 'nearest');
  answer('restart-nginx', 'qa');
  await refused(as('senior1'), 'restart nginx on qa', 'unknown_environment', 'no environment qa', 'dev, staging, prod');
});

test('a refusal gives every reason that applies, and comes before any question', async () => {
  const { as, refused, requests } = await startGuardedWorld();

  await refused(as('junior1'), 'deploy to prod force=true', 'playbook_not_allowed', 'forbidden', 'unknown_var');
  expect((await requests())[0].reasons.toSorted()).toEqual([
    'environment_forbidden',
    'playbook_not_allowed',
    'unknown_var',
  ]);
});

test('hosts are refused when unknown, outside the targets, disabled, ambiguous, unsafe, absent or too many', async () => {
  const { as, awx, refused } = await startGuardedWorld({ 'environments.prod.max_hosts': 21 });
  const senior = as('senior1');
  const restart = (host) => `restart nginx on ${host} on staging`;

  for (const host of ['stg-web-99', 'stg-db-01', 'stg-web-23', 'prod-web-01'])
    await refused(senior, restart(host), 'target_not_allowed', `no host ${host}`, 'from: web');
  await refused(senior, restart('web except stg-web-99'), 'target_not_allowed', 'no host stg-web-99');
  await refused(senior, 'restart nginx on prod', 'too_many_hosts', '22 hosts', 'may take 21', 'Name fewer');
  await senior.getsCard('restart nginx on prod except prod-web-01', 'Hosts (21)');

  for (const host of ['edge-1.east.example', 'edge-1.west.example', 'edge-2.east.example'])
    awx.addHost('Staging', host, 'webservers');
  await refused(senior, restart('edge-1'), 'target_not_allowed', 'Several hosts', 'edge-1.east.example, edge-1.west');
  await senior.getsCard(restart('edge-2'), 'Hosts (1): edge-2.east.example');

  awx.addHost('Development', 'databases', 'webservers');
  awx.inventory('Development').groups.get('appservers').hosts = [];
  await refused(senior, 'restart nginx on dev', 'target_not_allowed', 'databases as a pattern or a group', 'renamed');
  await refused(senior, 'deploy 1.10 to dev', 'no_hosts', 'Development (appservers)', 'check the inventory');
});

test('a rate limit counts each person apart, at the card and at the gate, and says when the next slot frees', async () => {
  const world = await startGuardedWorld({ 'environments.prod.rate_limit': '2/hour' }, { at: '2027-03-01T10:00:00Z' });
  const { as, refused, stoppedAtGate } = world;
  const senior = as('senior1');

  await senior.runs('restart nginx on prod');
  world.passes(20 * MINUTE);
  await senior.runs('dry run restart nginx on prod');
  await refused(
    senior,
    'deploy 1.10 to prod',
    'rate_limited',
    '2 runs in 1 hour',
    /again from 2027-03-01 11:0[01] UTC/,
  );
  await senior.runs('restart nginx on staging');
  await as('senior2').runs('restart nginx on prod');

  world.passes(41 * MINUTE);
  const card = await senior.getsCard('restart nginx on prod');
  await world.edit({ 'environments.prod.rate_limit': '1/hour' });
  await stoppedAtGate(senior, card, 'rate_limited', /11:2[01] UTC/);
});

test('hosts that a run holds are refused with its owner until it ends, except to a read-only playbook', async () => {
  const { as, awx, refused, stoppedAtGate } = await startGuardedWorld();
  const [engineer, senior] = [as('engineer1'), as('senior1')];

  const early = await senior.getsCard('update nginx config on staging');
  const job = await engineer.launches('restart nginx on stg-web-01 on staging');
  const holder = `engineer1, restart-nginx, job ${job}`;
  await stoppedAtGate(senior, early, 'hosts_busy', holder);
  await refused(senior, 'update nginx config on staging', 'hosts_busy', holder, /: stg-web-01$/m, 'when it ends');
  await senior.getsCard('update nginx config on stg-web-02 on staging');
  await senior.launches('collect diagnostics on web on staging');

  awx.finish(job);
  await engineer.sees('successful');
  await senior.launches('update nginx config on staging');
});

test('when AWX cannot be read there is no card, and the log calls it an error', async () => {
  const { as, awx, requests } = await startGuardedWorld();
  const senior = as('senior1');

  for (const [fault, words] of [
    [{ status: 502 }, 'not answering'],
    [{ status: 401, body: '{"detail":"no"}' }, "rejects the bot's token"],
    [{ status: 200, body: '<html>Sign in</html>' }, 'cannot be read'],
  ]) {
    const outage = awx.intercept({ ...fault, times: Infinity });
    senior.says('restart nginx on staging');
    await senior.sees('awx_unavailable', words, /Ask (again|the platform team)/);
    expect((await requests()).at(-1)).toMatchObject({ verdict: 'error', reasons: ['awx_unavailable'] });
    outage.remove();
  }
  await senior.getsCard('restart nginx on staging');
  expect(awx.launches).toEqual([]);
});

test('a card may rest on facts a minute old, but a refusal never does', async () => {
  const world = await startGuardedWorld();
  const { as, awx, refused } = world;
  const senior = as('senior1');

  await senior.getsCard('restart nginx on staging', 'Hosts (22)');
  awx.addHost('Staging', 'stg-web-50', 'webservers');
  await senior.getsCard('restart nginx on staging', 'Hosts (22)');
  await senior.getsCard('restart nginx on stg-web-50 on staging', 'Hosts (1)');

  awx.template('Update nginx config').ask_limit_on_launch = false;
  await refused(senior, 'update nginx config on staging', 'template_mismatch');
  awx.template('Update nginx config').ask_limit_on_launch = true;
  await senior.getsCard('update nginx config on staging', 'Hosts (23)');

  awx.addHost('Staging', 'stg-web-51', 'webservers');
  world.passes(MINUTE);
  await senior.getsCard('restart nginx on staging', 'Hosts (24)');
});
