import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/lib/time.js';
import { identifyCaller } from '../../src/programs/caller.js';
import { issueInvite } from '../../src/programs/invites.js';
import { PROGRAM_LIMITS } from '../../src/programs/limits.js';
import { revokeToken } from '../../src/programs/tokens.js';
import { startWorld } from '../support/world.js';
import { connect, everythingStored, operator, PING, post, programIn, statusWith, tokenFor } from './programs.js';

const inviteFor = async (world, person, program = 'agent') =>
  (await issueInvite(world.bot.store, { program, person, now: world.now() })).code;

async function exchange(world, code) {
  const reply = await post(world, '/mcp/invite', { code });
  return { status: reply.status, ...(await reply.json()) };
}

test('revoking ends the token, its open cards and its invites; the next owner of the name inherits nothing', async () => {
  const world = await startWorld();
  const senior = world.as('senior1');
  const agent = await programIn(world);
  const { request_id } = await agent.asks('k');
  const card = await senior.sees('agent');
  const code = await inviteFor(world, 'senior1');

  expect(await revokeToken(world.bot.store, 'agent', operator(world))).toEqual({ withdrawn: 1 });
  await senior.sees('Cancelled by cli:test');
  await expect(agent.asks('next')).rejects.toMatchObject({ code: 401 });
  expect((await exchange(world, code)).status).toBe(401);
  senior.presses(card);
  await world.settled();
  expect(world.awx.launches).toHaveLength(0);

  const heir = await programIn(world, { person: 'senior2' });
  expect((await heir.raw('get_run', { request_id })).isError).toBe(true);
  expect((await heir.asks('k')).request_id).not.toBe(request_id);
});

test("a token ends at its expiry and with its person's access, and follows their roles", async () => {
  const world = await startWorld();
  const brief = await tokenFor(world, { program: 'brief', expiresAt: world.now() + MINUTE });
  const agent = await programIn(world);
  const leaver = await tokenFor(world, { program: 'leaver', person: 'senior2' });
  const removed = await tokenFor(world, { program: 'removed', person: 'engineer1' });
  const statuses = () => Promise.all([brief, leaver, removed].map((token) => statusWith(world, token)));
  expect(await statuses()).toEqual([200, 200, 200]);

  world.passes(MINUTE);
  await world.edit({
    'people.senior1.roles': ['junior'],
    'people.senior2.until': '2020-01-01',
    'people.engineer1': undefined,
  });
  expect(await statuses()).toEqual([401, 401, 401]);
  expect((await agent.asks('k')).reasons).toContain('playbook_not_allowed');
});

test('a narrowed token sees and asks for nothing else', async () => {
  const world = await startWorld();
  const agent = await programIn(world, { playbooks: ['restart-nginx'], environments: ['staging'] });
  expect((await agent.call('list_playbooks')).playbooks).toMatchObject([
    { playbook: 'restart-nginx', environments: ['staging'] },
  ]);
  expect((await agent.asks('a', { environment: 'prod' })).reasons).toEqual(['outside_token']);
  expect((await agent.asks('b', { playbook: 'update-nginx-config' })).reasons).toEqual(['outside_token']);
  expect((await agent.asks('c')).verdict).toBe('allowed');
});

test('an invite from the chat gives one token, even in a race, and neither is stored', async () => {
  const world = await startWorld();
  const engineer = world.as('engineer1');
  engineer.says('/invite helper');
  const [code] = /ili_\w+/.exec((await engineer.sees(`${world.bot.url}/mcp/invite`)).text);
  const replies = await Promise.all(Array.from({ length: 5 }, () => exchange(world, code)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 401, 401, 401, 401]);
  const { token, ...rest } = replies.find(({ status }) => status === 200);
  expect(rest).toMatchObject({ program: 'helper', person: 'engineer1' });
  expect(Math.round((Date.parse(rest.expires_at) - world.now()) / DAY)).toBe(90);

  await (await connect(world.bot.url, token)).asks('k');
  await engineer.sees('helper');
  await world.settled();
  const kept = (await everythingStored(world)) + world.logLines.join();
  for (const secret of [code, token]) expect(kept).not.toContain(secret);
  expect(await world.events('invite')).toMatchObject([{ actor: 'engineer1', data: { program: 'helper' } }]);
  expect(await world.events('token_created')).toMatchObject([{ data: { person: 'engineer1', how: 'invite' } }]);
});

test("an invite expires, takes no other person's name, and renews a token without widening it", async () => {
  const world = await startWorld();
  const old = await tokenFor(world, { environments: ['dev'] });
  const late = await inviteFor(world, 'senior1');
  world.passes(HOUR);
  expect(await exchange(world, late)).toMatchObject({ status: 401, error: 'invalid_invite' });
  expect(await exchange(world, await inviteFor(world, 'senior2'))).toMatchObject({ status: 409, error: 'name_taken' });
  expect(await statusWith(world, old)).toBe(200);

  const { token } = await exchange(world, await inviteFor(world, 'senior1'));
  expect(await statusWith(world, old)).toBe(401);
  const renewed = await identifyCaller({ store: world.bot.store, now: world.now }, token);
  expect(renewed.token).toMatchObject({ person: 'senior1', environments: ['dev'] });
});

test('bad tokens and bad bodies are turned away, and leave no trace', async () => {
  const world = await startWorld();
  const token = await tokenFor(world);
  const code = await inviteFor(world, 'senior1', 'other');
  const before = [await everythingStored(world), world.logLines.length];

  for (const bad of ['', 'ilk_0123456789abcdef', code]) expect(await statusWith(world, bad)).toBe(401);
  expect((await exchange(world, token)).status).toBe(401);
  expect((await post(world, '/mcp/invite', 'code')).status).toBe(400);
  expect(await statusWith(world, token, PING, { origin: 'https://page.example' })).toBe(403);
  expect(await statusWith(world, token, PING, { origin: world.bot.url })).toBe(200);
  for (const body of ['{', [PING, PING], '{"params":{"__proto__":1}}', '['.repeat(1e4) + ']'.repeat(1e4)])
    expect(await statusWith(world, token, body)).toBe(400);
  expect(await statusWith(world, token, ' '.repeat(PROGRAM_LIMITS.bodyBytes + 1))).toBe(413);
  expect([await everythingStored(world), world.logLines.length]).toEqual(before);
});
