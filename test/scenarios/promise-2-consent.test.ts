import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { holdMessages, intent, startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on staging';
const AFRESH = 'Here is the plan again';

test('a whole message of да or yes confirms, as phones type it', async () => {
  const { as, awx, launched } = await startWorld();
  const engineer = as('engineer1');

  for (const [index, yes] of ['Да', 'ДА!', 'yes.', 'Yes ', '\u00a0да\n'].entries()) {
    await engineer.getsCard(REQUEST);
    engineer.says(yes);
    awx.finish(await launched(index + 1));
    await engineer.sees('was successful');
  }
});

test('a near-yes shows the card afresh, reaches no model, and leaves the yes to come', async () => {
  const { as, model, launched, launchCalls } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  await engineer.getsCard(REQUEST);

  for (const nearly of ['ok', 'Ок', '+', '👍', '👍🏽', 'yes?', 'да, давай', 'y', 'lf']) {
    await engineer.getsCard(nearly, AFRESH);
  }
  expect(await launchCalls()).toBe(0);
  expect(model.calls).toEqual([]);

  engineer.says('yes');
  await launched();
});

test('any other message withdraws the card, and neither a yes nor its button revives it', async () => {
  const { as, launchCalls } = await startWorld();
  const engineer = as('engineer1');

  for (const other of ['no', 'Не\u00a0надо', '/cancel', 'good morning', 'yes but later', '/nonsense', undefined]) {
    const card = await engineer.getsCard(REQUEST);
    engineer.says(other, other === undefined ? { sticker: {} } : {});
    await engineer.sees();
    await engineer.seesEdit(card, 'withdrawn');
    engineer.presses(card);
    await engineer.sees(/no longer works|не действует/);
  }
  await engineer.asks('yes', 'no open card');

  expect(await launchCalls()).toBe(0);
});

test('after a read-only command a typed yes only shows the card afresh, and the button still works', async () => {
  const { as, launched, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard(REQUEST);

  for (const command of ['/status', '/help', '/playbooks', '/whoami', '/history']) {
    await engineer.asks(command);
    await engineer.getsCard('yes', AFRESH);
  }
  expect(await launchCalls()).toBe(0);

  engineer.presses(card);
  await launched();
});

test('a yes typed before the card arrived does not count, however often', async () => {
  const { as, model, launchCalls } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  model.answers(intent('restart-nginx', 'staging'));

  const release = model.holds();
  for (const text of ['give nginx a kick on staging', 'yes', 'yes']) engineer.says(text);
  release();

  await engineer.sees('Confirm this');
  await engineer.sees(AFRESH);
  await engineer.sees(AFRESH);
  expect(await launchCalls()).toBe(0);
});

test('a yes that overtakes the record of the card waits for it, and counts', async () => {
  const { as, telegram, awx, events, launched } = await startWorld();
  const engineer = as('engineer1');
  const sending = holdMessages(telegram, /Confirm this/, { delivered: true });

  await engineer.getsCard(REQUEST);
  const yes = engineer.says('yes');
  await expect.poll(() => telegram.acknowledged).toContain(yes.update_id);
  expect([await events('yes'), awx.launches]).toEqual([[], []]);
  sending.release();

  await launched();
  expect(telegram.unread(engineer.id)).toEqual([]);
});

test('a yes to a card whose send was never recorded shows it afresh', async () => {
  const { as, telegram, events, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const unblock = telegram.block(engineer.id);

  engineer.says(REQUEST);
  await expect.poll(() => events('undeliverable')).toHaveLength(1);
  unblock();

  await engineer.getsCard('yes', AFRESH);
  expect(await launchCalls()).toBe(0);
});

test('a yes in reply to anything but the card does not count', async () => {
  const { as, launched, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const earlier = await engineer.asks('/whoami');

  for (const reply of [{ replyTo: earlier }, { external_reply: { origin: {} } }]) {
    await engineer.getsCard(REQUEST);
    engineer.says('yes', reply);
    await engineer.sees('launched nothing');
  }
  expect(await launchCalls()).toBe(0);

  engineer.says('yes', { replyTo: await engineer.getsCard(REQUEST) });
  await launched();
});

test('a new request replaces the card, and a yes in reply to the old one confirms neither', async () => {
  const { as, awx, launched, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const old = await engineer.getsCard(REQUEST);
  const card = await engineer.getsCard('restart nginx on dev');

  engineer.says('yes', { replyTo: old });
  await engineer.sees('launched nothing');
  engineer.presses(old);
  await engineer.sees('no longer works');
  expect(await launchCalls()).toBe(0);

  engineer.presses(card);
  await launched();
  expect(awx.launches[0].body.limit).toMatch(/^dev-web-01/);
});

test('once a newer card has reached them, a typed yes confirms neither', async () => {
  const { as, launchCalls } = await startWorld({ edits: { 'environments.prod.approvals': 1 } });
  const [senior, colleague] = [as('senior1'), as('senior2')];

  await senior.getsCard(REQUEST);
  colleague.presses(await colleague.getsCard('restart nginx on prod'));
  await senior.sees('Approve this run?');

  await senior.asks('yes', 'launched nothing');
  expect(await launchCalls()).toBe(0);
});

test('a forwarded, edited, scheduled or anonymous yes never counts', async () => {
  const { as, telegram, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const marks = [
    [{ forward_origin: { type: 'hidden_user' } }, 'forwarded'],
    [{ via_bot: { id: 5 } }, 'forwarded'],
    [{ edit_date: 1 }, 'edited'],
    [{ is_from_offline: true }, 'scheduled'],
    [{ sender_chat: { id: -5 } }, 'who sent this'],
  ];

  for (const [mark, why] of marks) {
    await engineer.getsCard(REQUEST);
    engineer.says('yes', mark);
    await engineer.sees(why);
  }
  const { message } = engineer.says(REQUEST);
  const card = await engineer.sees('Confirm this');
  telegram.push({ edited_message: { ...message, message_id: card.id + 1, text: 'yes' } });

  expect(await launchCalls()).toBe(0);
});

test('a card expires after five minutes, with a word, and a late yes or press launches nothing', async () => {
  const { as, passes, requests, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  await engineer.getsCard(REQUEST);

  passes(4 * MINUTE);
  const copy = await engineer.getsCard('ok');
  passes(MINUTE);
  await engineer.sees('expired', 'Nothing was launched');
  await engineer.asks('yes', 'no open card');
  engineer.presses(copy);
  await engineer.sees('no longer works');

  expect(await launchCalls()).toBe(0);
  expect(await requests()).toMatchObject([{ outcome: 'expired', confirmed_at: null }]);
});

test('any copy of the card works, once', async () => {
  const { as, launched, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const first = await engineer.getsCard(REQUEST);
  const second = await engineer.getsCard('ok');

  engineer.presses(first);
  await launched();
  engineer.presses(second);
  await engineer.sees('no longer works');

  expect(await launchCalls()).toBe(1);
  await engineer.seesEdit(second, 'Status: running');
});

test('button data that we never sent confirms nothing, and every press is answered', async () => {
  const { as, telegram, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard(REQUEST);
  const [, id] = card.buttons[0][0].data.split(':');
  const forged = [
    'yes',
    'confirm:',
    `confirm:${'0'.repeat(16)}`,
    `option:${id}:0`,
    `approve:${id}`,
    `retry:${id}`,
    '\0',
  ];

  for (const data of forged) {
    engineer.presses(card, data);
    await engineer.sees(/no longer works|your own request/);
  }

  expect(await launchCalls()).toBe(0);
  await expect.poll(() => telegram.answered.size).toBe(forged.length);
});
