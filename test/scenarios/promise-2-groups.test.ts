import { expect, test } from 'vitest';
import { OPS_CHAT } from '../support/rulebook.js';
import { startWorld } from '../support/world.js';

const REQUEST = '/run@interlock_bot restart nginx on staging';

test('in a topic, the yes is a reply to the card, and everything is answered in that topic', async () => {
  const { as, awx, telegram, launched, requests } = await startWorld();
  const engineer = as('engineer1', { chat: OPS_CHAT, thread: 7 });

  const card = await engineer.getsCard(REQUEST, 'reply to this card');
  engineer.says('да', { replyTo: card });
  awx.finish(await launched());
  await engineer.sees('was successful');

  expect(telegram.sent.map(({ chat, thread }) => [chat, thread])).toEqual([
    [OPS_CHAT, 7],
    [OPS_CHAT, 7],
  ]);
  expect(await requests()).toMatchObject([{ chat: OPS_CHAT, person: 'engineer1' }]);
});

test('in a group, a yes that is no reply to the card does not count', async () => {
  const { as, launchCalls } = await startWorld();
  const engineer = as('engineer1', { chat: OPS_CHAT });
  const earlier = await engineer.asks('/whoami@interlock_bot');

  await engineer.getsCard(REQUEST);
  engineer.says('yes', { replyTo: earlier });
  await engineer.sees('only a reply to the card');

  expect(await launchCalls()).toBe(0);
});

test('nobody else in the group can confirm or decline, whatever their rights, and the card survives them', async () => {
  const { as, launched, launchCalls, events } = await startWorld();
  const [engineer, senior, stranger] = ['engineer1', 'senior1', 999].map((who) => as(who, { chat: OPS_CHAT }));
  const card = await engineer.getsCard(REQUEST);

  senior.says('yes', { replyTo: card });
  await senior.sees('no open card');
  for (const button of [0, 1]) {
    senior.presses(card, button);
    await senior.sees('for someone else');
  }
  stranger.presses(card);
  await stranger.sees('unknown_user');
  expect(await launchCalls()).toBe(0);

  engineer.says('yes', { replyTo: card });
  await launched();
  expect(await events('yes')).toMatchObject([{ actor: 'engineer1' }]);
});

test("the requester's yes or press in another chat does not count", async () => {
  const { as, launchCalls } = await startWorld();
  const [inGroup, inPrivate] = [as('engineer1', { chat: OPS_CHAT }), as('engineer1')];
  const elsewhere = await inPrivate.asks('/whoami');
  const card = await inGroup.getsCard(REQUEST);

  await inPrivate.asks('yes', 'launched nothing');
  inPrivate.presses(elsewhere, card.buttons[0][0].data);
  await inPrivate.sees('no longer works');

  expect(await launchCalls()).toBe(0);
});

test('talk that is not for the bot is neither answered, logged nor read, even where Telegram delivers it', async () => {
  const { as, telegram, model, events, launched, launchCalls } = await startWorld({ withModel: true });
  const engineer = as('engineer1', { chat: OPS_CHAT });
  const card = await engineer.getsCard(REQUEST);

  for (const text of ['yes', 'lunch?', 'restart nginx on dev', '/run@other_bot restart nginx on dev']) {
    const { update_id: delivered, message } = engineer.says(text);
    if (delivered < 0) telegram.push({ message });
  }
  expect(await launchCalls()).toBe(0);
  expect([telegram.unread(OPS_CHAT), model.calls]).toEqual([[], []]);
  expect(await events('message')).toHaveLength(1);

  engineer.says('yes', { replyTo: card });
  await launched();
});

test('a group that the rulebook does not list is refused, with its id', async () => {
  const { as, requests } = await startWorld();

  await as('senior1', { chat: -42 }).asks(REQUEST, 'chat_not_allowed', '-42');

  expect(await requests()).toMatchObject([{ verdict: 'denied', reasons: ['chat_not_allowed'] }]);
});

test('a message in a group that is not listed is still their next message', async () => {
  const { as, launchCalls } = await startWorld();
  await as('engineer1').getsCard('restart nginx on staging');

  await as('engineer1', { chat: -42 }).asks('/run@interlock_bot restart nginx on dev', 'chat_not_allowed');
  await as('engineer1').asks('yes', 'no open card');

  expect(await launchCalls()).toBe(0);
});

test('a no in another chat withdraws the card, and is answered in both', async () => {
  const { as } = await startWorld();
  const inGroup = as('engineer1', { chat: OPS_CHAT });
  await inGroup.getsCard(REQUEST);

  await as('engineer1').asks('no', 'Nothing was launched');

  await inGroup.sees('Nothing was launched');
});

test.each(['/status', '/history', '/cancel', '/cancel 1'])(
  '%s in a group shows nobody there a run that was asked for in private',
  async (text) => {
    const { as, telegram, settled } = await startWorld({ sandbox: { allowSimultaneous: true } });
    const [inPrivate, inGroup] = [as('senior1'), as('senior1', { chat: OPS_CHAT })];
    await inPrivate.launches('restart nginx on staging');
    await inPrivate.launches('restart nginx on dev');

    await inGroup.asks(text.replace(/^\S+/, '$&@interlock_bot'), 'answer in private');

    await inPrivate.sees('restart-nginx');
    await settled();
    expect(telegram.sent.filter(({ chat }) => chat === OPS_CHAT)).toHaveLength(1);
  },
);

test('/status shows a group the runs that were asked for there', async () => {
  const engineer = (await startWorld()).as('engineer1', { chat: OPS_CHAT });
  await engineer.getsCard(REQUEST);

  await engineer.asks('/status@interlock_bot', 'restart-nginx');
});

test("in a group, commands are taught with the bot's name, and in private without", async () => {
  const { as } = await startWorld();
  const inGroup = as('senior1', { chat: OPS_CHAT });

  await inGroup.asks(
    '/help@interlock_bot',
    '/pause@interlock_bot [',
    '/status@interlock_bot',
    '/cancel@interlock_bot [',
    '/run@interlock_bot restart',
  );
  await inGroup.asks('/pause@interlock_bot dev', '/resume@interlock_bot dev');
  expect((await as('senior1').asks('/help', '/pause [')).text).not.toContain('@');
});

test('a refusal tells a group who holds the hosts only if that run was asked for there', async () => {
  const { as } = await startWorld({ sandbox: { allowSimultaneous: true } });
  const engineer = as('engineer1', { chat: OPS_CHAT });
  await as('senior1').launches('restart nginx on staging');
  await as('senior2', { chat: OPS_CHAT }).launches('/run@interlock_bot restart nginx on dev');

  const refusal = await engineer.asks(REQUEST, 'hosts_busy', 'not asked for here');

  expect(refusal.text).not.toContain('senior1');
  await engineer.asks('/run@interlock_bot restart nginx on dev', 'hosts_busy', 'senior2');
});
