import { Api } from 'grammy';
import { expect, test } from 'vitest';
import { POSTGRES_URL } from '../support/database.js';
import { startWorld } from '../support/world.js';

const SECRET = 'webhook-secret-webhook-secret';
const env = { TELEGRAM_WEBHOOK_URL: 'https://127.0.0.1/hooks/telegram', TELEGRAM_WEBHOOK_SECRET: SECRET };

async function deliver({ url }, update, secret = SECRET) {
  const headers = { 'X-Telegram-Bot-Api-Secret-Token': secret };
  return (await fetch(`${url}/hooks/telegram`, { method: 'POST', headers, body: JSON.stringify(update) })).status;
}

test('the webhook takes an update only with the secret, and may not hide another path', async () => {
  const { as, bot, events, startReplica } = await startWorld({ env });
  const update = as('engineer1').says('restart nginx on staging');
  expect(await deliver(bot, update, 'wrong')).toBe(401);
  expect(await events('message')).toEqual([]);
  expect(await deliver(bot, update)).toBe(200);
  await as('engineer1').sees('Confirm');
  await expect(startReplica({ TELEGRAM_WEBHOOK_URL: 'https://127.0.0.1/metrics' })).rejects.toThrow('is taken');
});

test.each(['deleteWebhook', 'setWebhook'])(
  'after a stranger calls %s, the webhook is restored and the operators are told',
  async (call) => {
    const { as, telegram } = await startWorld({ env });
    const api = new Api(telegram.token, { apiRoot: telegram.url });
    await (call === 'deleteWebhook' ? api.deleteWebhook() : api.setWebhook('https://127.0.0.1/other'));
    await as('platform1').sees('webhook', 'restored');
    expect((await api.getWebhookInfo()).url).toBe(env.TELEGRAM_WEBHOOK_URL);
  },
);

test('a copy that polls tells the operators how to move to polling, and leaves the webhook', async () => {
  const { as, bot, startReplica, telegram } = await startWorld({ env });
  await bot.stop();
  await startReplica({ TELEGRAM_WEBHOOK_URL: '' });
  await as('platform1').sees('interlock webhook delete');
  const api = new Api(telegram.token, { apiRoot: telegram.url });
  expect((await api.getWebhookInfo()).url).toBe(env.TELEGRAM_WEBHOOK_URL);
});

test.runIf(POSTGRES_URL)('two replicas launch one job, and the second reports it when the first has gone', async () => {
  const { as, awx, bot: first, events, launched, startReplica } = await startWorld({ env });
  await expect.poll(() => first.store.leading).toBe(true);
  const second = await startReplica();
  const engineer = as('engineer1');

  expect(await deliver(second, engineer.says('restart nginx on staging'))).toBe(200);
  const yes = engineer.presses(await engineer.sees('Confirm'));
  expect(await Promise.all([deliver(first, yes), deliver(second, yes)])).toEqual([200, 200]);
  const job = await launched();
  expect(await (await fetch(`${second.url}/metrics`)).text()).toContain('\ninterlock_leader 0');

  await first.stop();
  awx.finish(job);
  await engineer.sees(`${job} was successful`);
  expect(second.store.leading).toBe(true);
  expect(awx.launches).toHaveLength(1);
  expect(await events('message')).toHaveLength(2);
});
