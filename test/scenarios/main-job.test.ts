import { expect, test } from 'vitest';
import { intent, startWorld } from '../support/world.js';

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

test('the model reads free words, and the auditor sees who ran what, where and how it ended', async () => {
  const { as, awx, model, requests, launched } = await startWorld({ withModel: true });
  const senior = as('senior1');
  const text = 'get version 1.10 out the door to production';
  model.answers(intent('deploy-app', 'prod', ['app'], { version: '1.10' }));

  const card = await senior.getsCard(text, 'PRODUCTION', 'deploy-app', 'version=1.10');
  expect(model.calls).toHaveLength(1);
  senior.presses(card);
  const job = await launched();
  await senior.seesEdit(card, 'Status: running');
  awx.finish(job);
  await senior.sees(`Job ${job} was successful`, 'ok=0 changed=22 failed=0 unreachable=0', `${awx.url}/`);
  await senior.seesEdit(card, 'Status: successful');

  expect(card.edits.at(-1).buttons).toEqual([]);
  expect(await requests()).toMatchObject([
    {
      person: 'senior1',
      telegram_id: senior.id,
      chat: senior.id,
      text,
      verdict: 'allowed',
      reasons: [],
      playbook: 'deploy-app',
      environment: 'prod',
      hosts: expect.arrayContaining(['prod-app-01']),
      extra_vars: { version: '1.10', run_migrations: false },
      confirmed_at: expect.any(String),
      job_id: job,
      outcome: 'successful',
    },
  ]);
});
