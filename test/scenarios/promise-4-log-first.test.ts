import { expect, test } from 'vitest';
import { intent, startWorld } from '../support/world.js';

const failed = (logLines) => expect.poll(() => logLines.join('')).toMatch(/the disk is full|53100/);

test('the message is in the log before the model or AWX hears of it', async () => {
  const { as, awx, model, events } = await startWorld({ withModel: true });
  const text = 'give nginx a kick on staging';
  let loggedForModel;
  model.answers(async () => {
    loggedForModel = await events('message');
    return intent('restart-nginx', 'staging');
  });
  await as('engineer1').getsCard(text);
  expect(loggedForModel).toMatchObject([{ actor: 'engineer1', text }]);

  const reading = awx.intercept({ path: 'inventories', hold: true });
  as('senior1').says('restart nginx on prod');
  await reading.reached;
  expect((await events('message'))[1]).toMatchObject({ actor: 'senior1', text: 'restart nginx on prod' });
  reading.release();
});

test('the yes, the decision and the very body are in the log before the launch call', async () => {
  const { as, awx, events, launched } = await startWorld();
  const engineer = as('engineer1');
  const launch = awx.intercept({ method: 'POST', path: '/launch/', hold: true });

  engineer.presses(await engineer.getsCard('restart nginx on staging'));
  await launch.reached;
  const logged = (await events()).slice(-3);
  launch.release();
  await launched();

  expect(logged).toMatchObject([
    { kind: 'yes', actor: 'engineer1' },
    { kind: 'decision', data: { verdict: 'allowed', stage: 'gate' } },
    { kind: 'launch', data: { body: awx.launches[0].body, plan_hash: logged[0].data.plan_hash } },
  ]);
});

test('a message that cannot be logged is neither read nor acknowledged, and is not lost', async () => {
  const { as, telegram, model, logLines, logRefuses } = await startWorld({ withModel: true });
  model.answers(intent('restart-nginx', 'staging'));
  const mend = await logRefuses('message');

  const update = as('engineer1').says('give nginx a kick on staging');
  await failed(logLines);
  expect([model.calls, telegram.sent]).toEqual([[], []]);
  expect(telegram.acknowledged).not.toContain(update.update_id);

  await mend();
  await as('engineer1').sees('Confirm this');
});

test('no log, no launch: the run goes only when its decision can be written', async () => {
  const { as, awx, logLines, logRefuses, launched, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const card = await engineer.getsCard('restart nginx on staging');
  const mend = await logRefuses('decision');

  engineer.presses(card);
  await failed(logLines);
  expect(awx.requests.filter(({ method }) => method === 'POST')).toEqual([]);

  await mend();
  await launched();
  expect(await launchCalls()).toBe(1);
});

test('a yes that cannot be logged launches nothing, and they are told so', async () => {
  const { as, logRefuses, launchCalls } = await startWorld();
  await as('engineer1').getsCard('restart nginx on staging');
  await logRefuses('yes', 'P0001');

  await as('engineer1').asks('yes', 'went wrong on my side', 'launched nothing');

  expect(await launchCalls()).toBe(0);
});

test('a model call is logged with its model, prompt, cost and answer', async () => {
  const { as, model, events } = await startWorld({ withModel: true });
  model.answers(intent('restart-nginx', 'staging'));

  await as('engineer1').getsCard('give nginx a kick on staging');
  await as('engineer1').getsCard('restart nginx on dev');

  const [byModel, byLexicon] = await events('reading');
  expect(byModel.data).toMatchObject({
    read_by: 'model',
    model_call: { model: 'fake-1.0', prompt_version: expect.any(String), prompt_tokens: 100, completion_tokens: 20 },
  });
  expect(JSON.parse(byModel.text).model_answer).toMatchObject({ playbook_alias: 'restart-nginx' });
  expect(byLexicon.data.read_by).toBe('lexicon');
  expect(model.calls).toHaveLength(1);
});

test('a /pause that the database cannot write for a while is obeyed when it can', async () => {
  const { as, logRefuses, logLines, events } = await startWorld();
  const mend = await logRefuses('pause');

  as('senior1').says('/pause');
  await expect
    .poll(() => logLines.filter((line) => line.includes('the inbox will try again')).length)
    .toBeGreaterThan(5);
  await mend();

  await as('senior1').sees(/paused/i);
  expect(await events('pause')).toHaveLength(1);
});
