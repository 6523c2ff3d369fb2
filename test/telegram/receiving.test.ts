import { expect, test, vi } from 'vitest';
import { connectTelegram } from '../../src/telegram/telegram.js';
import { interlock } from '../support/cli.js';
import { ApiError } from '../support/fake-telegram.js';
import { connect, serve } from './connect.js';

const texts = (received) => received.map(({ body }) => body.text);

test('a rejected token stops the start, by name', async () => {
  const { settings, signal } = await serve();
  await expect(connectTelegram({ ...settings, token: '1:wrong' }, signal)).rejects.toThrow(/TELEGRAM_BOT_TOKEN/);
});

test('an outage at the start is waited out', async () => {
  const { fake, settings, signal } = await serve();
  const mend = fake.intercept('getMe', () => {
    mend();
    throw new Error('connection lost');
  });
  expect((await connectTelegram(settings, signal)).bot.username).toBe('interlock_bot');
});

test('the wait for Telegram ends when the signal aborts', async () => {
  const { fake, settings, signal, stop } = await serve();
  fake.intercept('getMe', () => new Promise(() => stop.abort()));
  await expect(connectTelegram(settings, signal)).rejects.toThrow(/abort/);
});

test('an update is acknowledged only once it is stored', async () => {
  const { fake, poll, stop } = await connect();
  const { update_id: id } = fake.userSays(1, 'restart nginx');
  const attempts: unknown[] = [];
  const polling = poll(async ([incoming]) => {
    if (attempts.push([incoming.key, [...fake.acknowledged]]) < 3) throw new Error('database down');
  });
  await expect.poll(() => fake.acknowledged).toEqual([id]);
  expect(attempts).toEqual(Array(3).fill([`${fake.bot.id}:${id}`, []]));
  stop.abort();
  await polling;
});

test('a malformed update blocks nothing, and a repeated one keeps its key', async () => {
  const { fake, poll, received } = await connect();
  const first = fake.userSays(1, 'first');
  const broken = fake.push({ message: { chat: 'nonsense' } });
  void poll();
  await expect.poll(() => fake.acknowledged).toContain(broken.update_id);
  fake.redeliver(first);
  fake.userSays(1, 'second');
  await expect.poll(() => texts(received)).toEqual(['first', 'first', 'second']);
  expect(received[1].key).toBe(received[0].key);
});

test('a press is stored without waiting for its answer', async () => {
  const { fake, poll, received, telegram, signal } = await connect();
  const asked = vi.fn(() => new Promise(() => {}));
  fake.intercept('answerCallbackQuery', asked);
  const message = { spans: ['card'], buttons: [[{ label: 'Go', data: 'confirm:1' }]] };
  await telegram.courier.send({ chat: -5, group: true, thread: 9 }, message, signal);
  fake.press(2, await fake.nextMessage(-5));
  void poll();
  await expect
    .poll(() => received)
    .toMatchObject([{ sender: 2, place: { chat: -5, group: true, thread: 9 }, body: { data: 'confirm:1' } }]);
  await expect.poll(() => asked).toHaveBeenCalledOnce();
});

test('a second poller is reported', async () => {
  const { poll, receive } = await connect();
  const onConflict = vi.fn();
  void poll(receive, onConflict);
  void poll(receive, onConflict);
  await expect.poll(() => onConflict).toHaveBeenCalled();
});

test('a poller leaves a webhook alone, and gets its updates once it is deleted on purpose', async () => {
  const { fake, poll, receive, received, telegram } = await connect();
  await telegram.registerWebhook('https://localhost/hook', 'secret');
  fake.userSays(1, 'waited');
  const onConflict = vi.fn();
  void poll(receive, onConflict);
  await expect.poll(() => onConflict).toHaveBeenCalledWith('webhook');
  expect(await telegram.restoreWebhook('https://localhost/hook', 'secret', new AbortController().signal)).toBe(false);

  const env = { TELEGRAM_BOT_TOKEN: fake.token, TELEGRAM_API_ROOT: fake.url };
  expect((await interlock(['webhook', 'delete'], { env })).status).toBe(0);
  await expect.poll(() => texts(received)).toEqual(['waited']);
});

test("a failure of Telegram's DNS is waited out", async () => {
  const { fake, telegram } = await connect();
  const failure = new ApiError(
    400,
    'Bad Request: bad webhook: Failed to resolve host: Temporary failure in name resolution',
  );
  let calls = 0;
  fake.intercept('setWebhook', (_, proceed) => (++calls < 3 ? Promise.reject(failure) : proceed()));
  await telegram.registerWebhook('https://localhost/hook', 'secret');
  expect(calls).toBe(3);
});

test('a revoked token ends the polling', async () => {
  const { fake, poll } = await connect();
  fake.intercept('getUpdates', () => Promise.reject(new ApiError(401, 'Unauthorized')));
  await expect(poll()).rejects.toThrow(/TELEGRAM_BOT_TOKEN/);
});

test('the menu offers only commands that read', async () => {
  const { fake, poll } = await connect();
  const menu = new Promise((resolve) => fake.intercept('setMyCommands', ({ commands }) => resolve(commands)));
  void poll();
  expect((await menu).map(({ command }) => command)).toEqual(['playbooks', 'status', 'history', 'help', 'whoami']);
});

test('privacy mode withholds a mention', async () => {
  const { fake, poll, received } = await connect();
  fake.userSays(1, '@interlock_bot restart nginx', { chat: -5 });
  fake.userSays(1, '/run@interlock_bot restart nginx', { chat: -5 });
  void poll();
  await expect.poll(() => texts(received)).toEqual(['/run restart nginx']);
});

test('a webhook answers 200 only to Telegram, and only once the update is stored', async () => {
  const { fake, telegram, receive, received } = await connect();
  const update = JSON.stringify(fake.userSays(1, 'hello'));
  async function post(body, secret, store = receive) {
    const headers = secret ? { 'x-telegram-bot-api-secret-token': secret } : {};
    const request = new Request('http://127.0.0.1/hook', { method: 'POST', body, headers });
    return (await telegram.webhook(store, 'right')(request)).status;
  }
  expect(await post(update, undefined)).toBe(401);
  expect(await post(update, 'wrong')).toBe(401);
  expect(await post(update + ' '.repeat(2 ** 20), 'right')).toBe(413);
  expect(await post('{', 'right')).toBe(400);
  expect(await post(update, 'right', () => Promise.reject(new Error('database down')))).toBe(503);
  expect(received).toEqual([]);
  expect(await post(update, 'right')).toBe(200);
  expect(texts(received)).toEqual(['hello']);
});

test('a webhook address that Telegram rejects is named', async () => {
  const { telegram } = await connect();
  await expect(telegram.registerWebhook('http://localhost/hook', 'secret')).rejects.toThrow(/TELEGRAM_WEBHOOK_URL/);
});
