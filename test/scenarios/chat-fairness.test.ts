import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { ApiError } from '../support/fake-telegram.js';
import { OPS_CHAT } from '../support/rulebook.js';
import { holdMessages, intent, startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on staging';

test('a stranger gets one refusal and one event a minute, and the rest is counted', async () => {
  const { as, telegram, passes, settled, restart, events } = await startWorld();
  const stranger = as(999);

  for (let count = 0; count < 30; count++) stranger.says(REQUEST);
  await stranger.sees('unknown_user');
  await settled();
  expect(telegram.unread(999)).toEqual([]);
  passes(MINUTE);
  await stranger.asks(REQUEST, 'unknown_user');
  await restart();

  expect(await events('message')).toHaveLength(2);
  expect(await events('flood')).toMatchObject([{ data: { dropped: 29, by_sender: { 999: 29 } } }]);
});

test('a crowd of strangers is under one cap, and shuts nobody out', async () => {
  const { as, telegram, settled } = await startWorld();

  for (let id = 5000; id < 5300; id++) as(id).says('hello');
  await as('engineer1').getsCard(REQUEST);
  await settled();

  expect(telegram.sent).toHaveLength(20 + 1);
});

test('a person who floods is warned and ignored for a minute, and their card does not outlast it', async () => {
  const { as, telegram, passes, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard(REQUEST);

  for (let count = 0; count < 95; count++) engineer.says('/whoami');
  await as('senior1').getsCard('restart nginx on prod');
  await engineer.seesEdit(card, 'withdrawn');
  passes(MINUTE);
  engineer.says('yes');

  expect(await launchCalls()).toBe(0);
  expect(telegram.unread(engineer.id).slice(-2)).toMatchObject([
    { text: expect.stringMatching('Too many messages') },
    { text: expect.stringMatching('no open card') },
  ]);
});

test('a blocked chat loses its outcome to the log, and holds up nobody', async () => {
  const { as, awx, telegram, events, requests } = await startWorld();
  const job = await as('engineer1').launches(REQUEST);

  telegram.block(as('engineer1').id);
  awx.finish(job);
  await expect.poll(() => events('undeliverable')).toMatchObject([{ data: { notice: 'outcome' } }]);

  await as('senior1').getsCard(REQUEST);
  expect((await requests())[0].outcome).toBe('successful');
});

test('a chat that Telegram tells to wait holds up no other, and keeps its order', async () => {
  const { as, telegram } = await startWorld();
  const engineer = as('engineer1');
  let refused = 0;
  const lift = telegram.intercept('sendMessage', ({ chat_id: chat }, proceed) => {
    if (chat !== engineer.id) return proceed();
    refused++;
    throw new ApiError(429, 'Too Many Requests', { retry_after: 1 });
  });

  engineer.says('/whoami');
  engineer.says('/status');
  await expect.poll(() => refused).toBeGreaterThan(0);
  await as('senior1').getsCard(REQUEST);
  lift();

  await engineer.sees('You are engineer1');
  await engineer.sees('Nothing is waiting');
});

test("one person's slow model call or slow send holds up only their own next message", async () => {
  const { as, model, telegram } = await startWorld({ withModel: true });
  model.answers(intent('restart-nginx', 'staging'));
  const release = model.holds();
  const sending = holdMessages(telegram, /You are junior1/);

  as('junior1').says('/whoami');
  as('engineer1').says('give nginx a kick on staging');
  as('engineer1').says('/whoami');
  await sending.reached;
  expect((await as('senior1').runs('deploy 1.2 on prod')).text).toMatch('was successful');
  release();
  sending.release();

  await as('engineer1').sees('Confirm this');
  await as('engineer1').sees('You are engineer1');
});

test('people who confirm at the same moment each get their own job and outcome', async () => {
  const { as, awx, launched } = await startWorld({ sandbox: { allowSimultaneous: true } });
  const places = { engineer1: 'dev', senior1: 'staging', senior2: 'prod' };
  const people = Object.entries(places);

  await Promise.all(people.map(([name, place]) => as(name).getsCard(`restart nginx on ${place}`)));
  for (const [name] of people) as(name).says('yes');
  await launched(3);
  for (const { jobId } of awx.launches) awx.finish(jobId);

  for (const [name, place] of people) {
    const { jobId } = awx.launches.find(({ body }) => body.limit.startsWith(place.replace('staging', 'stg')));
    await as(name).sees(`Job ${jobId} was successful`, place);
  }
});

test("a person has 20 model calls a minute, which limits neither the catalog's words nor other people", async () => {
  const { as, model, passes } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  const smallTalk = 'lovely weather for ducks';

  for (let count = 0; count < 20; count++) await engineer.asks(smallTalk, 'no request');
  passes(MINUTE / 2);
  for (let count = 0; count < 20; count++) await engineer.asks(smallTalk, 'limit is used up');
  expect(model.calls).toHaveLength(20);
  await engineer.getsCard(REQUEST);
  await as('senior1').asks(smallTalk, 'no request');

  passes(MINUTE / 2);
  await engineer.asks(smallTalk, 'no request');
});

test("one person cannot use up a group's 20 messages a minute", async () => {
  const { as, telegram, settled } = await startWorld();

  for (let count = 0; count < 40; count++) as('engineer1', { chat: OPS_CHAT }).says('/whoami@interlock_bot');
  await settled();

  expect(telegram.unread(OPS_CHAT).length).toBeLessThan(20);
  expect(telegram.unread(OPS_CHAT).at(-1).text).toMatch(/too many/i);
});
