import { expect, test } from 'vitest';
import { linkFor, post, signedIn } from '../console/support.js';
import { post as postJson, programIn, statusWith, tokenFor } from '../mcp/programs.js';
import { startGuardedWorld } from '../support/guards.js';

const AUDITS = { 'roles.senior.can': ['approve', 'audit'] };
const NEWCOMER = 999;

test.each([
  ['is removed and put back', [{ 'people.senior1': undefined }, {}]],
  ['gives way to another under that name', [{ 'people.senior1': undefined }, { 'people.senior1.telegram': NEWCOMER }]],
  ['gets another Telegram id', [{ 'people.senior1.telegram': NEWCOMER }]],
])('tokens, invites, links and sessions end for good when their person %s', async (_, edits) => {
  const world = await startGuardedWorld(AUDITS);
  const [token, kept] = [await tokenFor(world), await tokenFor(world, { program: 'other', person: 'senior2' })];
  const [session, keptSession] = [await signedIn(world, 'senior1'), await signedIn(world, 'senior2')];
  const link = await linkFor(world, 'senior1');
  const [code] = /ili_\w+/.exec((await world.as('senior1').asks('/invite helper')).text);

  for (const edit of edits) await world.edit(edit);
  expect([await statusWith(world, token), await statusWith(world, kept)]).toEqual([401, 200]);
  expect([(await session.get('')).status, (await keptSession.get('')).status]).toEqual([401, 200]);
  expect((await post(link)).status).toBe(401);
  expect(await (await postJson(world, '/mcp/invite', { code })).text()).toContain('invalid_invite');
  expect((await world.events('token_revoked')).map(({ data }) => data.program)).toEqual(['agent']);
});

test("a name's next holder gets none of its later runs, receipts or requests", async () => {
  const world = await startGuardedWorld();
  const senior = world.as('senior1');
  senior.presses(await senior.getsCard('restart nginx on staging in 2 hours'));
  await senior.sees('Scheduled');
  const first = await (await programIn(world)).asks('key-1');
  await senior.sees('Confirm this');

  await world.edit({ 'people.senior1.telegram': NEWCOMER });
  await world.seesStopped(senior, 'unknown_user');
  await world.seesStopped(senior, 'unknown_user');

  const next = await programIn(world);
  expect((await next.raw('cancel_run', { request_id: first.request_id })).isError).toBe(true);
  const second = await next.asks('key-1');
  expect(second.request_id).not.toBe(first.request_id);
  expect((await next.raw('cancel_run', { request_id: second.request_id })).isError).toBeFalsy();
});

test("an approval does not pass to the next holder of its giver's name", async () => {
  const edits = { 'environments.prod.approvals': 2, 'people.engineer1.roles': ['senior'] };
  const { as, awx, edit } = await startGuardedWorld(edits);
  const requester = as('senior1');
  requester.presses(await requester.getsCard('restart nginx on prod'));
  await requester.sees('Waiting for');
  as('senior2').presses(await as('senior2').sees('Approve this run?'));
  await requester.sees('Still needed: 1');

  await edit({ 'people.senior2.telegram': NEWCOMER });
  as('engineer1').presses(await as('engineer1').sees('Approve this run?'));
  await requester.sees('Approved by engineer1', 'Still needed: 1');
  expect(awx.launches).toEqual([]);
});

test('a token whose account was replaced under release 0.1.0 ends at the first start', async () => {
  const world = await startGuardedWorld();
  const [token, kept] = [await tokenFor(world), await tokenFor(world, { program: 'other', person: 'senior2' })];
  await world.edit({ 'people.senior1.telegram': NEWCOMER });
  await world.db.query('update program_tokens set revoked_at = null');
  await world.db.query('update rulebooks set accounts_checked = false');

  await world.restart();
  expect([await statusWith(world, token), await statusWith(world, kept)]).toEqual([401, 200]);
});

test("a name's next holder neither sees nor cancels what the last one launched", async () => {
  const world = await startGuardedWorld();
  const job = await world.as('engineer1').launches('restart nginx on staging');
  await world.edit({ 'people.engineer1.telegram': NEWCOMER });
  const newcomer = world.as(NEWCOMER);

  for (const command of ['/history', '/status'])
    expect((await newcomer.asks(command)).text).not.toContain('restart-nginx');
  await newcomer.asks(`/cancel ${job}`, 'right_missing');
});
