import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readUpdate } from '../../src/telegram/update.js';

const bot = { id: 7, username: 'Our_Bot' };
const from = { id: 1, is_bot: false, language_code: 'ru-RU' };
const sound = { message_id: 20, date: 5, from, chat: { id: 1, type: 'private' }, text: 'yes' };
const read = (fields) => readUpdate({ update_id: 3, message: { ...sound, ...fields } }, bot);
const inGroup = (fields) => read({ chat: { id: -5, type: 'supergroup' }, ...fields });

test('a private message keeps only what we need', () => {
  expect(read({})).toEqual({
    key: '7:3',
    sender: 1,
    place: { chat: 1, group: false, replyTo: 20 },
    appLanguage: 'ru',
    body: { kind: 'message', id: 20, sentAt: 5000, text: 'yes' },
  });
});

test.each([
  ['/status', '/status'],
  ['/run@our_bot restart nginx', '/run restart nginx'],
  ['@OUR_BOT, restart nginx', 'restart nginx'],
])('in a group, %s is for us', (text, meant) => expect(inGroup({ text }).body.text).toBe(meant));

test.each(['lunch?', '/run@other_bot x', '@our_bot2 x', 'ask @our_bot', '/etc/hosts is wrong'])(
  'in a group, %s is not',
  (text) => expect(inGroup({ text })).toBe('ignored'),
);

test("a reply to us counts, but not a topic's own reply to its root", () => {
  const reply = { message_thread_id: 9, reply_to_message: { message_id: 9, from: { id: 7 } } };
  expect(inGroup(reply)).toMatchObject({ place: { thread: undefined }, body: { repliesTo: 9 } });
  expect(inGroup({ ...reply, is_topic_message: true })).toBe('ignored');
  expect(inGroup({ ...reply, is_topic_message: true, text: '/status' })).toMatchObject({
    place: { thread: 9 },
    body: { repliesTo: undefined },
  });
});

test('a reply to another chat is a reply to none of ours', () => {
  expect(read({ external_reply: { message_id: 19 } }).body.repliesTo).toBe(0);
});

test.each([
  [{ forward_origin: {} }, 'forwarded'],
  [{ via_bot: {} }, 'forwarded'],
  [{ is_from_offline: true }, 'scheduled'],
  [{ edit_date: 6 }, 'edited'],
  [{ sender_chat: {} }, 'as_chat'],
  [{ from: undefined }, 'as_chat'],
  [{ from: { id: 2, is_bot: true } }, 'as_chat'],
  [{ guest_query_id: 'a' }, 'as_chat'],
  [{ business_connection_id: 'a' }, 'as_chat'],
  [{ text: undefined, photo: [], caption: 'yes' }, 'not_text'],
])('%j is marked %s', (fields, why) => expect(read(fields).body.unusable).toBe(why));

test('service messages, edits and channel posts are dropped', () => {
  const { text, ...wordless } = sound;
  for (const update of [
    { message: { ...wordless, pinned_message: {} } },
    { edited_message: sound },
    { channel_post: sound },
  ]) {
    expect(readUpdate({ update_id: 3, ...update }, bot)).toBe('ignored');
  }
});

test('a press with no message and unprintable data is still answerable', () => {
  expect(readUpdate({ update_id: 3, callback_query: { from, data: 'a\0' } }, bot)).toMatchObject({
    place: { chat: 1, group: false },
    body: { kind: 'press', data: '' },
  });
});

test('no field of any shape makes reading throw', () => {
  const field = fc.constantFrom(...Object.keys(sound), 'reply_to_message', 'caption', 'message_thread_id');
  fc.assert(
    fc.property(fc.dictionary(field, fc.jsonValue()), (fields) => {
      expect(() => read(fields)).not.toThrow();
    }),
    { seed: 1 },
  );
});
