import { expect, test } from 'vitest';
import { OPS_CHAT } from '../support/rulebook.js';
import { startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on staging';

test('/help and /playbooks show only what that person may run and do', async () => {
  const { as, model } = await startWorld({ withModel: true });

  for (const command of ['/start', '/help', '/Help ', '/help@interlock_bot', '/help.', '/playbooks']) {
    const { text } = await as('junior1').asks(command, 'collect-diagnostics');
    expect(text).not.toMatch(/restart-nginx|staging|\/pause|\/audit/);
  }
  await as('senior1').asks('/help', 'vacuum-db', '/pause');
  const found = await as('engineer1').asks('/playbooks\u00a0deploy', 'version (required)', 'dev, staging');
  expect(found.text).not.toMatch('restart-nginx');
  await as('engineer1').asks('/run', '/run TEXT');
  await as('engineer1').asks('/constructor', 'no such command');

  expect(model.calls).toEqual([]);
});

test('/whoami gives the name, roles, rights and ids', async () => {
  const { as } = await startWorld();

  await as('senior1', { chat: OPS_CHAT }).asks('/whoami@interlock_bot', 'senior1', 'approve', '103', `${OPS_CHAT}`);
});

test("/status shows a person's own runs, and everybody's only to those whose rights concern them", async () => {
  const { as } = await startWorld();
  const job = await as('engineer1').launches(REQUEST);

  await as('engineer1').asks('/status', 'restart-nginx', `Job ${job}`);
  await as('junior1').asks('/status', 'Nothing is waiting or running');
  await as('security1').asks('/status', 'restart-nginx', 'engineer1');
});

test('/cancel stops their one job, and the outcome says who asked', async () => {
  const { as, awx, requests } = await startWorld();
  const engineer = as('engineer1');
  await engineer.asks('/cancel', 'nothing to cancel');
  const job = await engineer.launches(REQUEST);

  await engineer.asks('/cancel', 'asking AWX to cancel');
  await engineer.sees('was cancelled', 'engineer1 asked');

  expect(awx.jobs.get(job).status).toBe('canceled');
  expect(await requests()).toMatchObject([{ outcome: 'canceled' }]);
});

test('/cancel asks which of several, and stops only that one', async () => {
  const { as, awx } = await startWorld();
  const engineer = as('engineer1');
  const kept = await engineer.launches(REQUEST);
  await engineer.launches('deploy 1.2 on staging');

  const which = await engineer.asks('/cancel', 'Which run');
  engineer.presses(
    which,
    which.buttons.findIndex(([{ label }]) => label.includes('deploy-app')),
  );
  await engineer.sees('asking AWX to cancel');
  await engineer.sees('was cancelled', 'deploy-app');

  expect(awx.jobs.get(kept).status).toBe('running');
});

test('"stop" during a job offers to cancel it, and does not say that there is nothing to cancel', async () => {
  const { as, events } = await startWorld();
  const engineer = as('engineer1');
  await engineer.asks('stop', 'nothing to cancel');
  await engineer.launches(REQUEST);

  const offer = await engineer.asks('Stop!', 'Which run', 'restart-nginx');
  expect(await events('cancel')).toEqual([]);
  engineer.presses(offer);

  await engineer.sees('asking AWX to cancel');
});

test("cancelling somebody else's run takes the right", async () => {
  const { as, requests } = await startWorld();
  await as('engineer1').launches(REQUEST);
  const [{ request_id: id }] = await requests();

  await as('junior1').asks(`/cancel ${id}`, 'right_missing');
  await as('senior1').asks('/cancel nothing', 'no such run');
  await as('senior1').asks(`/cancel ${id.toUpperCase()}`, 'asking AWX to cancel');

  await as('engineer1').sees('asking AWX to cancel');
  await as('engineer1').sees('was cancelled', 'senior1 asked');
});

test('/history lists their own runs, and its button brings a card to them alone', async () => {
  const { as, launchCalls } = await startWorld();
  const [engineer, senior] = ['engineer1', 'senior1'].map((name) => as(name, { chat: OPS_CHAT }));
  await engineer.runs('/run@interlock_bot deploy 1.10 on staging');

  await senior.asks('/history', 'no runs yet');
  const history = await engineer.asks('/history', 'version=1.10', 'successful');
  senior.presses(history);
  await senior.sees('for someone else');
  engineer.presses(history);
  await engineer.sees('Confirm this', 'version=1.10');

  expect(await launchCalls()).toBe(1);
});

test('/audit and /console are for auditors, in private', async () => {
  const { as, events } = await startWorld();
  await as('engineer1').asks('restart nginx on prod');

  for (const command of ['/audit', '/console']) {
    await as('senior1').asks(command, 'right_missing');
    await as('security1', { chat: OPS_CHAT }).asks(`${command}@interlock_bot`, 'only in a private chat');
  }
  await as('security1').asks('/audit', 'engineer1 · restart-nginx · prod · denied · environment_forbidden');
  const { text } = await as('security1').asks('/console');

  expect((await fetch(/http:\/\/127\.0\.0\.1\S+/.exec(text)[0], { redirect: 'manual' })).status).toBeLessThan(400);
  expect((await events('command_refused')).map(({ data }) => `${data.command} ${data.reasons}`)).toEqual([
    ...['audit right_missing', 'audit private_only'],
    ...['console right_missing', 'console private_only'],
  ]);
});
