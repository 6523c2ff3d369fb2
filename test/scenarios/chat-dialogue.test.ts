import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { OPS_CHAT } from '../support/rulebook.js';
import { startWorld } from '../support/world.js';

const optionOf = (question, label) => question.buttons.flat().findIndex((button) => button.label.includes(label));

test("answers follow the request's language, through a yes in the other", async () => {
  const { as, awx, launched } = await startWorld();
  const engineer = as('engineer1');

  await engineer.asks('перезапусти nginx на проде', 'Отказано', 'environment_forbidden');
  await engineer.asks('/status', 'ничего не ждёт');
  await engineer.asks('перезапусти nginx', 'Нужно');
  await engineer.asks('staging', 'Подтвердить');
  engineer.says('yes');
  awx.finish(await launched());
  await engineer.sees('выполнено успешно');

  await engineer.asks('restart nginx on prod', 'Refused');
});

test('a request gives the same card however a phone types it', async () => {
  const { as } = await startWorld();
  const typed = [
    'Restart nginx on staging.',
    'RESTART NGINX ON STAGING ',
    'restart\u00a0nginx  on\u202fstaging',
    'restart nginx\r\non staging',
    '\ufeffrestart nginx on staging',
    'Перезапусти nginx на стейджинге!'.normalize('NFD'),
    '/Run\u00a0restart nginx on staging',
    '/run@Interlock_Bot\nrestart nginx on staging',
  ];

  for (const text of typed) await as('engineer1').getsCard(text, 'restart-nginx', 'stg-web-22');
});

test('a missing environment gets one question, whose button brings a card and no launch', async () => {
  const { as, requests, launchCalls } = await startWorld();
  const engineer = as('engineer1');

  const question = await engineer.asks('restart nginx', 'Which environment?');
  expect(
    question.buttons
      .flat()
      .map(({ label }) => label)
      .sort(),
  ).toEqual(['dev', 'staging']);
  expect(await requests()).toMatchObject([{ verdict: 'asked' }]);
  engineer.presses(question, optionOf(question, 'staging'));
  await engineer.sees('Confirm this', 'stg-web-01');
  engineer.presses(question, optionOf(question, 'dev'));
  await engineer.sees('no longer works');

  expect(await launchCalls()).toBe(0);
  expect(await requests()).toMatchObject([{ text: 'restart nginx', verdict: 'allowed', environment: 'staging' }]);
});

test('a question takes a typed answer, which the policy judges like any other', async () => {
  const { as } = await startWorld();
  const engineer = as('engineer1');

  await engineer.asks('deploy on staging', 'What value for version');
  await engineer.asks('yes', 'What value for version');
  await engineer.getsCard('1.10', 'version=1.10');

  await engineer.asks('restart nginx', 'Which environment?');
  await engineer.asks('Prod', 'environment_forbidden');
});

test('a question can be dropped, belongs to its asker and chat, and lapses', async () => {
  const { as, passes } = await startWorld();
  const [engineer, senior] = ['engineer1', 'senior1'].map((name) => as(name, { chat: OPS_CHAT }));

  const dropped = await engineer.asks('/run@interlock_bot restart nginx', 'Which environment?');
  senior.presses(dropped);
  await senior.sees('no longer works');
  await engineer.asks('/cancel', 'Request dropped');

  const lapsed = await engineer.asks('/run restart nginx');
  passes(30 * MINUTE);
  engineer.presses(lapsed);
  await engineer.sees('no longer works');

  await engineer.asks('/run restart nginx', 'Which environment?');
  expect((await as('engineer1').asks('staging')).text).not.toMatch('Confirm this');
});

test('a follow-up is a new request, with every guard and its own yes', async () => {
  const { as, requests, launchCalls } = await startWorld();
  const engineer = as('engineer1');

  await engineer.runs('deploy 1.10 on dev');
  await engineer.getsCard('same on staging', 'version=1.10', 'stg-app-01');
  await engineer.asks('теперь на проде', 'environment_forbidden');

  expect(await launchCalls()).toBe(1);
  expect((await requests()).map(({ outcome }) => outcome)).toEqual(['successful', 'withdrawn', null]);
});

test("a dry run's outcome offers the real run, as a new card", async () => {
  const { as, launchCalls } = await startWorld();
  const engineer = as('engineer1');

  engineer.presses(await engineer.runs('dry run restart nginx on staging'));

  await engineer.sees('Confirm this run?', 'Check mode: off');
  expect(await launchCalls()).toBe(1);
});

test('a ban, a report and a question about a playbook bring no card', async () => {
  const { as } = await startWorld();

  for (const text of [
    'не перезапускай nginx на стейджинге',
    'перезапустил nginx на стейджинге',
    'who restarted nginx on staging?',
  ]) {
    expect((await as('engineer1').asks(text)).text).not.toMatch(/Confirm this|Подтвердить/);
  }
});
