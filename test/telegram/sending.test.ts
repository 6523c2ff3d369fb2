import { expect, test } from 'vitest';
import { Pace } from '../../src/telegram/pace.js';
import { ApiError } from '../support/fake-telegram.js';
import { connect } from './connect.js';

const alone = { chat: 1, group: false };
const group = { chat: -5, group: true };
const saying = (...spans) => ({ spans, buttons: [] });

async function courier(options = {}) {
  const { fake, telegram, signal, stop } = await connect(options);
  const send = (place, message = saying('hello')) => telegram.courier.send(place, message, signal);
  const edit = (place, id, text) => telegram.courier.edit(place, id, saying(text), signal);
  return { fake, send, edit, stop };
}

test('markup in a text stays text', async () => {
  const { fake, send } = await courier();
  await send(
    alone,
    saying('🔴 ', { style: 'code', text: '<b>/pause' }, { style: 'link', text: 'job', url: 'https://a.b' }),
  );
  expect(await fake.nextMessage(1)).toMatchObject({
    text: '🔴 <b>/pausejob',
    entities: [
      { type: 'code', offset: 3, length: 9 },
      { type: 'text_link', offset: 12, length: 3, url: 'https://a.b' },
    ],
  });
});

test('it replies, and opens a reply, only in groups', async () => {
  const { fake, send } = await courier();
  const question = { ...saying('where?'), wantsReply: true };
  for (const place of [alone, group]) {
    await send({ ...place, replyTo: fake.userSays(1, 'hi', { chat: place.chat }).message.message_id }, question);
  }
  await send({ ...group, replyTo: 99 }, { ...question, buttons: [[{ label: 'dev', data: 'x' }]] });
  expect(fake.sent.map(({ replyTo, forceReply }) => [replyTo, forceReply])).toEqual([
    [undefined, false],
    [1, true],
    [undefined, false],
  ]);
});

test('a message outlives its topic, and follows its group', async () => {
  const { fake, send } = await courier();
  fake.deleteTopic(-5, 9);
  expect(await send({ ...group, thread: 9 })).toMatchObject({ kind: 'sent' });
  fake.migrate(-5, -1005);
  expect(await send(group)).toMatchObject({ kind: 'sent', movedTo: -1005 });
  expect(fake.sent).toMatchObject([{ chat: -5, thread: undefined }, { chat: -1005 }]);
});

test('an edit that changes nothing is a success', async () => {
  const { send, edit } = await courier();
  const { messageId } = await send(alone);
  expect(await edit(alone, messageId, 'hello')).toEqual({ kind: 'sent', messageId });
});

test.each([
  [new ApiError(403, 'Forbidden: bot was blocked by the user'), 'undeliverable'],
  [new ApiError(400, 'Bad Request: chat not found'), 'undeliverable'],
  [new ApiError(502, 'Bad Gateway'), 'retry'],
  [new Error('connection lost'), 'retry'],
])('%s is %s', async (error, kind) => {
  const { fake, send } = await courier();
  fake.intercept('sendMessage', () => Promise.reject(error));
  const delivery = await send(alone);
  expect(delivery.kind).toBe(kind);
  expect(delivery.why).not.toContain(fake.token);
});

test("a 429 holds that chat's messages and edits, and no other's", async () => {
  const { fake, send, edit } = await courier();
  const { messageId } = await send(alone);
  const unblock = fake.block(1, new ApiError(429, 'Too Many Requests', { retry_after: 600 }));
  expect(await send(alone)).toMatchObject({ kind: 'retry', afterMs: 600_000 });
  unblock();
  expect([(await send(alone)).kind, (await edit(alone, messageId, 'new')).kind]).toEqual(['retry', 'retry']);
  expect((await send(group)).kind).toBe('sent');
});

test('a message that waits for its turn ends with the signal', async () => {
  const { send, stop } = await courier({ pacing: true });
  for (let sent = 0; sent < 20; sent++) await send(group);
  const waiting = send(group);
  stop.abort();
  await expect(waiting).rejects.toThrow(/abort/);
});

test("the pace keeps to Telegram's guide rates", () => {
  let now = 0;
  const pace = new Pace(true, () => now);
  const turns = (count, place, sending = 'message') =>
    Array.from({ length: count }, () => pace.tryTurn(place, sending));

  expect(turns(2, group, 'edit')).toEqual([0, 5000]);
  expect(turns(21, group)).toEqual([...Array(20).fill(0), 60_000]);
  now += 1000;
  expect(turns(11, alone)).toEqual([...Array(10).fill(0), 1000]);
  now += 1000;
  expect(turns(2, alone)).toEqual([0, 1000]);
  now += 1000;
  const many = Array.from({ length: 31 }, (_, index) => pace.tryTurn({ chat: 10 + index, group: false }, 'message'));
  expect(many).toEqual([...Array(30).fill(0), 1000]);
});
