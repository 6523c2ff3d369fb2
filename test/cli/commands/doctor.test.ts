import { expect, test } from 'vitest';
import { interlockApart } from '../../support/cli.js';
import { POSTGRES_URL } from '../../support/database.js';
import { AWX_TOKEN, startWorld } from '../../support/world.js';

test('doctor passes a sound site with one model call and no poll, and names each fault with its remedy', async () => {
  const { bot, environment, telegram, model, awx } = await startWorld({ withModel: true });
  await bot.stop();
  let polls = 0;
  telegram.intercept('getUpdates', () => (polls++, []));

  const sound = await interlockApart(['doctor'], { env: environment });
  expect(sound).toMatchObject({ status: 0, out: expect.stringContaining('No check failed') });
  expect(sound.out).toMatch(POSTGRES_URL ? /ok +database +PostgreSQL \d+/ : /warning +database/);
  expect([model.calls.length, polls, awx.launches.length]).toEqual([1, 0, 0]);

  awx.templates.delete('Restart nginx');
  model.replies({ status: 401, body: { error: { message: 'bad key' } } });
  const token = `123456:${'wrong'.repeat(7)}`;
  const faults = { TELEGRAM_BOT_TOKEN: token, DATABASE_URL: `postgres://bot:db-pass@${new URL(model.url).host}/x` };
  const { status, out } = await interlockApart(['doctor'], { env: { ...environment, ...faults } });
  expect(status).toBe(1);
  expect(out).toMatch(/failed +database .*Check DATABASE_URL/);
  expect(out).toMatch(/failed +telegram .*BotFather/);
  expect(out).toMatch(/failed +awx +restart-nginx/);
  expect(out).toMatch(/failed +model .*401.*key/);
  for (const secret of [token, 'db-pass', AWX_TOKEN]) expect(out).not.toContain(secret);
});

test('a malformed setting is a failed check', async () => {
  const { status, out } = await interlockApart(['doctor'], { env: { HTTP_PORT: 'eighty' } });
  expect([status, out]).toEqual([1, expect.stringMatching(/failed +settings +HTTP_PORT/)]);
});
