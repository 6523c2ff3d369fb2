import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { startWorld } from '../support/world.js';

test.each([
  ['the search for its job has ended', 0, 3],
  ['five minutes have passed since the yes', 4, 2],
])('a process that stalls before the launch call until %s makes none', async (_, minutesQueued, minutesStalled) => {
  const { as, awx, bot, passes } = await startWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard('restart nginx on staging');
  bot.store.committed.on('event', ({ kind }) => {
    if (kind === 'yes') passes(minutesQueued * MINUTE);
    if (kind === 'launch') passes(minutesStalled * MINUTE);
  });

  engineer.presses(card);

  await expect.poll(async () => (await bot.store.db.query('select state from runs'))[0].state).toMatch(/not_|running/);
  expect(awx.launches).toEqual([]);
  await engineer.sees('was not launched', 'stalled');
});
