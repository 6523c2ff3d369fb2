import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { requestIdOf, startGuardedWorld } from '../support/guards.js';
import { IDS, OPS_CHAT } from '../support/rulebook.js';

const TWO_OF_TWO = {
  'environments.prod.approvals': 2,
  'environments.prod.approvers': ['senior', 'security'],
  'roles.security.can': ['approve'],
};

/** senior1 has confirmed a run in production, and senior2 has been asked. */
async function awaitingApproval(edits = {}) {
  const world = await startGuardedWorld({ 'environments.prod.approvals': 1, ...edits });
  const [requester, approver] = [world.as('senior1'), world.as('senior2')];
  const card = await requester.getsCard('deploy 1.10 to prod', 'Approvals needed');
  await world.silent(approver);
  requester.presses(card);
  await requester.sees('Waiting for', 'senior2');
  const asking = await approver.sees('Approve this run?', 'Requested by senior1');
  return Object.assign(world, { requester, approver, card, asking });
}

test('an approver sees the same plan, and only their approval launches it', async () => {
  const { as, awx, requester, approver, card, asking, confirms, rowOf, silent } = await awaitingApproval();
  const facts = ({ text }) => /Playbook:[^]*Check mode: off/.exec(text)[0];
  expect(facts(asking)).toBe(facts(card));
  const approve = asking.buttons[0][0].data;

  requester.presses(card, approve);
  await requester.sees('cannot approve or refuse your own');
  as('engineer1').presses({ ...asking, chat: IDS.engineer1 });
  await as('engineer1').sees('right_missing', 'approve');
  approver.says('yes');
  await approver.sees();
  await silent(requester);
  expect(awx.launches).toEqual([]);

  const job = await confirms(approver, asking);
  await requester.sees('Approved by senior2');
  await approver.sees('Approved by senior2');
  expect(await rowOf(card)).toMatchObject({ approved_by: ['senior2'], job_id: job });

  approver.presses(asking);
  await approver.sees('was used');
  expect(awx.launches).toHaveLength(1);
});

test("an approver's card keeps its buttons until the run moves on", async () => {
  const { as, requester, approver, card, asking, settled } = await awaitingApproval(TWO_OF_TWO);
  const other = await as('security1').sees('Approve this run?');
  await requester.seesEdit(card, 'waiting for approval');
  await settled();
  expect([asking.edits, other.edits]).toEqual([[], []]);

  approver.presses(asking);
  await approver.sees('Approved by senior2');
  await settled();
  expect(other.edits).toEqual([]);

  as('security1').presses(other);
  await approver.seesEdit(asking, 'Approved by: senior2, security1');
});

test('a request made in a group is put to approvers privately, and a read-only one needs none', async () => {
  const { as, silent } = await startGuardedWorld({ 'environments.prod.approvals': 1 });
  const inGroup = as('senior1', { chat: OPS_CHAT });

  inGroup.presses(await inGroup.getsCard('/run@interlock_bot restart nginx on prod'));
  await inGroup.sees('Waiting for 1 approval');
  await as('senior2').sees('Approve this run?');
  await silent(as('senior1'), as('engineer1'), { id: OPS_CHAT });

  await as('senior1').launches('collect diagnostics on web on prod');
  await silent(as('senior2'));
});

test('two approvals need two people', async () => {
  const { as, awx, requester, approver, card, asking, confirms, rowOf, silent } = await awaitingApproval(TWO_OF_TWO);
  const second = as('security1');

  approver.presses(asking);
  await requester.sees('Approved by senior2', 'Still needed: 1');
  await approver.sees('Still needed: 1');
  approver.presses(asking);
  await approver.sees('already counted');
  await silent(requester);
  expect(awx.launches).toEqual([]);

  await confirms(second, await second.sees('Approve this run?'));
  expect(await rowOf(card)).toMatchObject({ approved_by: ['senior2', 'security1'] });
});

test('an approval does not carry over to a plan that has changed', async () => {
  const { awx, requester, approver, asking, confirms, lastLaunch } = await awaitingApproval();

  awx.addHost('Production', 'prod-app-50', 'appservers');
  approver.presses(asking);
  await approver.sees('Approved');
  await requester.sees('Approved');
  await requester.sees('plan_changed');
  requester.presses(await requester.sees('The plan has changed', 'prod-app-50', 'Only the button'));
  await requester.sees('Waiting for 1 approval');
  const askingAgain = await approver.sees('Approve this run?', 'prod-app-50');

  approver.presses(asking);
  await approver.sees('was used');
  expect(awx.launches).toEqual([]);
  await confirms(approver, askingAgain);
  expect(lastLaunch().limit).toContain('prod-app-50');
});

test('a refusal ends the run, and a reply gives its reason without becoming a request', async () => {
  const { awx, requester, approver, card, asking, rowOf, events } = await awaitingApproval();

  approver.presses(asking, 1);
  await requester.sees('senior2 refused', 'not_approved', 'Nothing was launched');
  approver.says('restart nginx on prod', { replyTo: await approver.sees('reply to this message') });
  await approver.sees('passed your reason on');
  await requester.sees('Reason: restart nginx on prod');

  approver.presses(asking);
  await approver.sees('was used');
  expect(await rowOf(card)).toMatchObject({ verdict: 'denied', reasons: ['not_approved'], outcome: 'denied' });
  expect((await events('approval_refused')).at(-1).text).toBe('restart nginx on prod');
  expect(awx.launches).toEqual([]);
});

test('/refuse gives the reason at once, and one refusal outweighs an approval', async () => {
  const { as, awx, requester, approver, card, asking } = await awaitingApproval(TWO_OF_TWO);
  approver.presses(asking);
  await requester.sees('Still needed');

  as('engineer1').says(`/refuse ${requestIdOf(card)} no`);
  await as('engineer1').sees('right_missing');
  as('security1').says(`/refuse ${requestIdOf(card)} not during the sale`);
  await requester.sees('security1 refused', 'Reason: not during the sale');
  expect(awx.launches).toEqual([]);
});

test('a request that nobody approves expires, and a late approval launches nothing', async () => {
  const { awx, requester, approver, card, asking, passes, rowOf, silent } = await awaitingApproval();

  passes(29 * MINUTE);
  await silent(requester);
  passes(MINUTE);
  await requester.sees('expired before it was approved');
  approver.presses(asking);
  await approver.sees('has expired');
  expect(await rowOf(card)).toMatchObject({ outcome: 'expired' });
  expect(awx.launches).toEqual([]);
});

test('the five minutes to start count from the last approval, and survive a restart', async () => {
  const world = await awaitingApproval();

  world.passes(20 * MINUTE);
  await world.restart();
  await world.confirms(world.approver, world.asking);
  expect(world.awx.launches).toHaveLength(1);
});

test('the requester is told when no approver could be reached, or when there is none', async () => {
  const { as, awx, telegram, edit } = await startGuardedWorld({ 'environments.prod.approvals': 1 });
  const requester = as('senior1');

  telegram.block(IDS.senior2);
  requester.presses(await requester.getsCard('restart nginx on prod'));
  await requester.sees('Waiting for');
  await requester.sees('No approver could be reached', 'private chat');

  await edit({ 'people.senior2.until': '2020-01-01' });
  requester.presses(await requester.getsCard('deploy 1.10 to prod'));
  await requester.sees('too_few_approvers', 'nobody else may approve');
  expect(awx.launches).toEqual([]);
});

test('an approval counts only while its giver holds the right', async () => {
  const { as, awx, requester, approver, asking, edit, seesStopped } = await awaitingApproval(TWO_OF_TWO);
  approver.presses(asking);
  await approver.sees('Still needed');
  await requester.sees('Still needed');

  await edit({ 'people.senior2.roles': ['engineer'] });
  approver.presses(asking);
  await approver.sees('right_missing');
  as('security1').presses(await as('security1').sees('Approve this run?'));
  await requester.sees('Approved by security1');
  await seesStopped(requester, 'not_approved', 'needs 2 approvals');
  expect(awx.launches).toEqual([]);
});

test('an approval does not help a requester who has lost the role, nor is one skipped that a card did not need', async () => {
  const { requester, approver, asking, edit, seesStopped, stoppedAtGate } = await awaitingApproval();

  await edit({ 'people.senior1.roles': ['engineer'] });
  approver.presses(asking);
  await requester.sees('Approved');
  await seesStopped(requester, 'environment_forbidden');

  const card = await requester.getsCard('restart nginx on staging');
  await edit({ 'environments.staging.approvals': 1 });
  await stoppedAtGate(requester, card, 'not_approved');
});

test('the right to approve is of no use where its holder has no role', async () => {
  const { as, awx, asking, card, silent } = await awaitingApproval({ 'roles.engineer.can': ['approve'] });
  const outsider = as('engineer1');
  await outsider.asks('/status', 'deploy-app');
  await silent(outsider);

  outsider.presses({ ...asking, chat: IDS.engineer1 });
  await outsider.sees('not_an_approver', 'senior');
  await outsider.asks(`/refuse ${requestIdOf(card)} no`, 'not_an_approver');
  expect(awx.launches).toEqual([]);
});

test("an override's approvers replace the environment's, also for an approval already given", async () => {
  const { as, requester, approver, asking, edit, seesStopped } = await awaitingApproval(TWO_OF_TWO);
  approver.presses(asking);
  await requester.sees('Still needed');

  await edit({ 'playbooks.deploy-app.overrides.prod.approvers': ['security'] });
  as('security1').presses(await as('security1').sees('Approve this run?'));
  await requester.sees('Approved by security1');
  await seesStopped(requester, 'not_approved');

  requester.presses(await requester.getsCard('deploy 1.10 to prod'));
  await seesStopped(requester, 'too_few_approvers', 'only security1 may approve');
});

test('two entries with one AWX user give one approval, and none to each other', async () => {
  const twins = { 'people.senior2.awx': 'max', 'people.security1.awx': 'Max' };
  const third = { 'people.engineer1.roles': ['senior'] };
  const world = await awaitingApproval({ ...TWO_OF_TWO, ...twins, ...third });
  const { as, requester, approver, asking } = world;
  approver.presses(asking);
  await requester.sees('Still needed: 1');
  as('security1').presses(await as('security1').sees('Approve this run?'));
  await as('security1').sees('already counted');

  await world.edit({ 'people.senior1.awx': 'ann', 'people.engineer1.awx': 'ann' });
  as('engineer1').presses(await as('engineer1').sees('Approve this run?'));
  await as('engineer1').sees('cannot approve or refuse your own');
  requester.presses(await requester.getsCard('restart nginx on prod'));
  await world.seesStopped(requester, 'too_few_approvers');
  expect(world.awx.launches).toEqual([]);
});

test('two entries with one AWX user share a rate limit', async () => {
  const twins = { 'people.senior1.awx': 'max', 'people.senior2.awx': 'max' };
  const { as, refused } = await startGuardedWorld({ ...twins, 'environments.prod.rate_limit': '1/hour' });
  await as('senior1').runs('restart nginx on prod');
  await refused(as('senior2'), 'restart nginx on prod', 'rate_limited');
});
