import { expect, test } from 'vitest';
import { HOUR } from '../../src/lib/time.js';
import { requestIdOf, startGuardedWorld } from '../support/guards.js';
import { OPS_CHAT } from '../support/rulebook.js';

const SECRET = 'ghp_0123456789abcdefghijABCDEFGHIJ012345';

/** senior1's run in production waits for senior2's approval. */
async function awaitingApproval(edits = {}) {
  const world = await startGuardedWorld({ 'environments.prod.approvals': 1, ...edits }, { withModel: true });
  const [requester, approver] = [world.as('senior1'), world.as('senior2')];
  const card = await requester.getsCard('restart nginx on prod');
  requester.presses(card);
  await requester.sees('Waiting for');
  const asking = await approver.sees('Approve this run?');

  /** The speaker's message is with a model that does not answer until the returned function is called. */
  async function stuck(speaker) {
    const before = world.model.calls.length;
    const release = world.model.holds();
    speaker.says('give the little gremlins a good shake');
    await expect.poll(() => world.model.calls.length).toBe(before + 1);
    return release;
  }
  return Object.assign(world, { requester, approver, card, asking, id: requestIdOf(card), stuck });
}

test.each([
  ['/pause', ({ approver }) => approver.says('/pause'), 'paused'],
  ['/refuse', ({ approver, id }) => approver.says(`/refuse ${id} not today`), 'not today'],
  ['the Refuse button', ({ approver, asking }) => approver.presses(asking, 1), 'senior2'],
])('%s overtakes a message that waits for the model, and an approval behind that', async (_, stop, told) => {
  const world = await awaitingApproval();
  const release = await world.stuck(world.approver);
  world.approver.presses(world.asking);

  stop(world);

  await world.requester.sees(told);
  release();
  expect(await world.launchCalls()).toBe(0);
  expect(await world.rowOf(world.card)).toMatchObject({ outcome: 'denied' });
});

test('/cancel with an id overtakes a message that waits for the model', async () => {
  const { requester, id, stuck, rowOf, card } = await awaitingApproval();
  const release = await stuck(requester);

  await requester.asks(`/cancel ${id}`, id);

  expect(await rowOf(card)).toMatchObject({ outcome: 'withdrawn' });
  release();
  await requester.sees('no request');
});

test('a bare /cancel takes back the message that is not answered yet, and only offers to stop a run', async () => {
  const { requester, stuck, rowOf, card, silent, requests } = await awaitingApproval();
  const release = await stuck(requester);

  await requester.asks('/cancel', 'nothing came of it');

  expect((await requester.sees('restart-nginx')).buttons).toHaveLength(1);
  release();
  await silent(requester);
  expect(await rowOf(card)).toMatchObject({ outcome: 'awaiting_approval' });
  expect((await requests()).at(-1)).toMatchObject({ verdict: 'none', text: expect.stringContaining('gremlins') });
});

test('a /resume that waited in a queue does not lift a pause that was set meanwhile', async () => {
  const { as, stuck, passes, refused, db } = await awaitingApproval();
  const [operator, security] = [as('platform1'), as('security1')];
  await security.asks('/pause', 'paused');
  await operator.sees('security1 paused');
  const release = await stuck(operator);
  operator.says('/resume');
  await expect.poll(() => db.query('select from inbox where item is not null')).toHaveLength(2);
  passes(1000);
  await security.asks('/pause it is worse than we thought', 'paused');
  await operator.sees('worse than we thought');

  release();

  await operator.sees('no request');
  await operator.sees('after you sent this', 'Still in force');
  await refused(as('engineer1'), 'restart nginx on staging', 'paused');
  await operator.asks('/resume', 'lifted');
});

test('a /resume never overtakes the /pause before it', async () => {
  const { as, now } = await startGuardedWorld();
  const operator = as('platform1');
  const date = Math.floor(now() / 1000);
  operator.says('/pause', { date: date - 10 });
  operator.says('/resume', { date: date - 5 });

  await operator.sees('paused');
  await operator.sees('lifted');
});

test('somebody who is ignored for a flood can still pause', async () => {
  const { as, telegram, db } = await startGuardedWorld();
  const senior = as('senior1', { chat: OPS_CHAT });
  for (let sent = 0; sent < 20; sent++) senior.says('/whoami@interlock_bot');
  await expect.poll(() => telegram.sent.some(({ text }) => text.includes('Too many messages'))).toBe(true);

  senior.says('/pause@interlock_bot');

  await expect.poll(() => db.query('select person from pauses')).toEqual([{ person: 'senior1' }]);
});

test('a refusal acts however late it arrives, and however long its reason', async () => {
  const { approver, requester, id, now } = await awaitingApproval();

  approver.says(`/refuse ${id} ${'no. '.repeat(600)}`, { date: Math.floor((now() - HOUR) / 1000) });

  await requester.sees('senior2', 'no. no.');
});

test.each([
  ['/refuse', ({ approver, id }) => approver.says(`/refuse ${id} it would print ${SECRET}`)],
  [
    'a reply to the request for a reason',
    async ({ approver, requester, asking }) => {
      approver.presses(asking, 1);
      await requester.sees('senior2');
      approver.says(`it would print ${SECRET}`, { replyTo: await approver.sees('reply to this message') });
    },
  ],
])('%s acts with its reason masked, and its sender is told', async (_, refuse) => {
  const world = await awaitingApproval();

  await refuse(world);

  await world.requester.sees('it would print [masked]');
  await world.approver.sees();
  await world.approver.sees('I masked it');
  expect(await world.rowOf(world.card)).toMatchObject({ outcome: 'denied' });
  expect(await world.everythingWritten()).not.toContain(SECRET);
});

const MAY_BREAK = { 'roles.senior.can': ['approve', 'break-glass'] };

test('break-glass acts with its reason masked, and a typed yes confirms it', async () => {
  const { requester, launched, everythingWritten } = await awaitingApproval(MAY_BREAK);

  await requester.getsCard(`/breakglass ${SECRET} has leaked`, '[masked] has leaked');
  await requester.sees('I masked it');
  requester.says('yes');

  await launched();
  expect(await everythingWritten()).not.toContain(SECRET);
});

test('saying no to break-glass leaves the first request waiting for its approval', async () => {
  const { requester, approver, asking, card, confirms, rowOf } = await awaitingApproval(MAY_BREAK);
  await requester.getsCard('/breakglass nobody is awake');
  await requester.asks('no');

  const job = await confirms(approver, asking);

  expect(await rowOf(card)).toMatchObject({ job_id: job, approved_by: ['senior2'] });
});

test('break-glass gives way to the first request if that is approved meanwhile', async () => {
  const { requester, approver, asking, confirms, launchCalls } = await awaitingApproval(MAY_BREAK);
  const emergency = await requester.getsCard('/breakglass nobody is awake');
  await confirms(approver, asking);
  await requester.sees('Approved by senior2');

  requester.presses(emergency);

  await requester.sees('launched in the meantime');
  expect(await launchCalls()).toBe(1);
});

test("the card's Cancel, pressed after its Confirm, still stops the run", async () => {
  const { requester, card, rowOf } = await awaitingApproval();

  requester.presses(card, 1);

  await requester.sees('senior1');
  expect(await rowOf(card)).toMatchObject({ outcome: 'withdrawn' });
});

test.each([
  ['/cancel ID with a reason', ({ requester, id }) => requester.says(`/cancel ${id}, wrong version`), 'withdrawn'],
  ['/refuse ID with none', ({ approver, id }) => approver.says(`/refuse ${id}`), 'denied'],
])('%s acts', async (_, stop, outcome) => {
  const world = await awaitingApproval();

  stop(world);

  await world.requester.sees(world.id);
  expect(await world.rowOf(world.card)).toMatchObject({ outcome });
});

test('a /resume does not lift the /pause that follows it in the same second', async () => {
  const { as, now, settled, db } = await startGuardedWorld();
  const operator = as('platform1');
  const date = Math.floor(now() / 1000) - 60;
  await operator.asks('/whoami');
  await db.query(`insert into pauses values ('', 'platform1', $1)`, [(date + 1) * 1000]);

  operator.says('/resume', { date });

  await settled();
  expect(await db.query('select person from pauses')).toHaveLength(1);
});
