import { expect, test } from 'vitest';
import { startWorld } from '../support/world.js';

test('a Russian request becomes a card, one job and its outcome, with every step in the log', async () => {
  const { as, awx, events, launched } = await startWorld();
  const engineer = as('engineer1');

  engineer.says('перезапусти nginx на стейджинге');
  await engineer.sees('restart-nginx', 'staging', 'stg-web-01', 'Подтвердить');
  expect(awx.launches).toHaveLength(0);

  engineer.says('да');
  const job = await launched();
  awx.finish(job);
  await engineer.sees(String(job), /успешно/i);

  expect(awx.launches).toHaveLength(1);
  expect((await events()).map(({ kind }) => kind)).toEqual([
    'rulebook',
    'message',
    'reading',
    'decision',
    'message',
    'yes',
    'decision',
    'launch',
    'launched',
    'outcome',
  ]);
});
