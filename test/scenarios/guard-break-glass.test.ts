import { expect, test } from 'vitest';
import { startGuardedWorld } from '../support/guards.js';

const MAY_BREAK = { 'roles.senior.can': ['approve', 'pause', 'break-glass'] };
const FROZEN = { 'environments.prod.freezes': [{ from: '2020-01-01', until: '2099-01-01', reason: 'Sale' }] };
const REQUEST = 'restart nginx on prod';

test.each([
  ['frozen', FROZEN],
  ['not_promoted', { 'environments.prod.promote_from': 'staging' }],
  ['rate_limited', { 'environments.prod.rate_limit': '1/hour' }, (as) => as('senior1').runs(REQUEST)],
  ['hosts_busy', {}, (as) => as('senior2').launches(REQUEST)],
])('break-glass passes %s with a reason and a yes, and auditors are told', async (code, edits, before = undefined) => {
  const { as, awx, confirms, events, refused, silent } = await startGuardedWorld({ ...MAY_BREAK, ...edits });
  const [senior, auditor] = [as('senior1'), as('security1')];
  if (before) await before(as).then(() => auditor.sees('A launch in production'));
  const launches = awx.launches.length;

  await refused(senior, REQUEST, code, '/breakglass REASON');
  const card = await senior.getsCard('/breakglass the site is down', 'reason: the site is down', `• ${code}`);
  await silent(auditor);
  expect(awx.launches).toHaveLength(launches);

  await confirms(senior, card);
  await auditor.sees('Break-glass was used', 'senior1', `Passed: ${code}`, 'the site is down');
  expect(await events('override')).toMatchObject([{ text: 'the site is down', data: { passed: [code] } }]);
});

test('break-glass passes an approval, and the request that waited for one cannot run as well', async () => {
  const { as, awx, confirms } = await startGuardedWorld({ ...MAY_BREAK, 'environments.prod.approvals': 1 });
  const [senior, approver] = [as('senior1'), as('senior2')];
  senior.presses(await senior.getsCard(REQUEST));
  await senior.sees('Waiting for');
  const asking = await approver.sees('Approve this run?');

  await confirms(senior, await senior.getsCard('/breakglass nobody is awake', 'not_approved'));
  await as('security1').sees('Break-glass was used', 'not_approved');
  approver.presses(asking);
  await approver.sees('withdrawn');
  expect(awx.launches).toHaveLength(1);
});

test('break-glass passes nothing else', async () => {
  const { as, awx, edit, refused, silent } = await startGuardedWorld({
    awx_roles: false,
    'roles.engineer.can': ['break-glass'],
    'environments.dev.max_hosts': 5,
    'environments.staging.require_ticket': 'OPS-\\d+',
    'environments.dev.freezes': FROZEN['environments.prod.freezes'],
  });
  const engineer = as('engineer1');
  async function stands(text, code) {
    expect((await refused(engineer, text, code)).text).not.toContain('/breakglass');
    await refused(engineer, '/breakglass the site is down', code);
  }

  await stands(REQUEST, 'environment_forbidden');
  await stands('vacuum on staging OPS-1', 'playbook_not_allowed');
  await stands('restart nginx on all on dev', 'target_not_allowed');
  await stands('deploy version=abc to dev', 'invalid_var');
  await stands('restart nginx on staging ticket BUG-1', 'invalid_ticket');
  await stands('restart nginx on dev', 'too_many_hosts');
  awx.template('Update nginx config').job_slice_count = 2;
  await stands('update nginx config on staging OPS-1', 'template_mismatch');
  await silent(as('security1'));

  await edit({ awx_roles: true });
  await stands('restart nginx on staging OPS-1', 'awx_role_missing');
  await edit({});
  as('senior1').says('/pause');
  await as('senior1').sees('paused');
  await stands('restart nginx on staging OPS-1', 'paused');
});

test('break-glass needs the right and a reason, at the gate too, and lasts for one request', async () => {
  const { as, awx, confirms, edit, refused, stoppedAtGate } = await startGuardedWorld({ ...MAY_BREAK, ...FROZEN });
  const senior = as('senior1');

  as('engineer1').says('/breakglass please');
  await as('engineer1').sees('right_missing', 'break-glass');
  await refused(senior, REQUEST, 'frozen');
  senior.says('/breakglass');
  await senior.sees('/breakglass REASON');

  const card = await senior.getsCard('/breakglass the site is down');
  await edit({ 'roles.senior.can': [] });
  await stoppedAtGate(senior, card, 'right_missing');
  await edit({});

  awx.finish(await confirms(senior, await senior.getsCard('/breakglass the site is down')));
  await senior.sees('successful');
  senior.says('/history');
  senior.presses(await senior.sees('Your latest runs'));
  await senior.sees('frozen');
  await refused(senior, REQUEST, 'frozen');
  await refused(senior, 'and on prod-web-01', 'frozen');
});

test('a guard that the break-glass card did not show needs a new yes', async () => {
  const { as, awx, confirms, refused } = await startGuardedWorld({ ...MAY_BREAK, ...FROZEN });
  const [senior, other] = [as('senior1'), as('senior2')];
  await refused(senior, REQUEST, 'frozen');
  const card = await senior.getsCard('/breakglass the site is down');
  await refused(other, REQUEST, 'frozen');
  await confirms(other, await other.getsCard('/breakglass I am on it'));

  senior.presses(card);
  await senior.sees('plan_changed');
  await senior.sees('The plan has changed', '• frozen', '• hosts_busy');
  expect(awx.launches).toHaveLength(1);
});
