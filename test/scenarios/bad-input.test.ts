import { expect, test } from 'vitest';
import { LIMITS } from '../../src/domain/limits.js';
import { MINUTE, SECOND } from '../../src/lib/time.js';
import { startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on staging';
const FREE_WORDS = 'give nginx a kick on staging';

test('a stranger is refused, shown the ids and logged, and the model is not called', async () => {
  const { as, model, requests } = await startWorld({ withModel: true });

  await as(987654).asks(FREE_WORDS, 'unknown_user', '987654');

  expect(model.calls).toEqual([]);
  expect(await requests()).toMatchObject([
    { person: null, telegram_id: 987654, text: FREE_WORDS, verdict: 'denied', reasons: ['unknown_user'] },
  ]);
});

test('what is not plain text gets a clear answer and a row in the log, and is not read', async () => {
  const { as, model, requests, launchCalls } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  const inputs = [
    [undefined, { sticker: { emoji: '👍' } }, 'only text'],
    [undefined, { voice: { duration: 2 } }, 'only text'],
    [undefined, { photo: [], caption: REQUEST }, 'only text'],
    [REQUEST.padEnd(2001, '!'), {}, 'up to 2000 characters'],
    [`x${'😀'.repeat(3000)}`, {}, 'up to 2000 characters'],
    [`${REQUEST}\0`, {}, 'control characters'],
    [`${REQUEST}\x1b[2J`, {}, 'control characters'],
  ];

  for (const [text, more, answer] of inputs) {
    engineer.says(text, more);
    await engineer.sees(answer);
  }

  expect([await launchCalls(), model.calls]).toEqual([0, []]);
  expect((await requests()).map(({ verdict }) => verdict)).toEqual(inputs.map(() => 'none'));
});

test('a broken character or a malformed update holds up nothing behind it', async () => {
  const { as, telegram } = await startWorld();

  telegram.push({ message: { text: 5 } });
  telegram.push({ poll: {} });
  await as('engineer1').asks('hello \ud83d');

  await as('engineer1').getsCard(REQUEST.padEnd(2000));
});

test('a request or a yes that waited over five minutes is refused, and logged', async () => {
  const { as, bot, passes, startReplica, requests, launchCalls } = await startWorld();
  await as('senior1').getsCard('restart nginx on prod');

  await bot.stop();
  as('senior1').says('yes');
  as('engineer1').says(REQUEST);
  passes(6 * MINUTE);
  await startReplica();

  await as('engineer1').sees('too old');
  await as('senior1').sees(/too old|expired/);
  expect(await launchCalls()).toBe(0);
  expect(await requests()).toContainEqual(expect.objectContaining({ text: REQUEST, verdict: 'none' }));
});

test("a model that is down, refusing or talking nonsense is said to be, and the catalog's words still work", async () => {
  const { as, model, requests } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  const troubles = [
    [model.refuses, 'refused to read'],
    [model.talksNonsense, 'could not use'],
    [() => model.answers({ action: 'run', playbook_alias: 7 }), 'could not use'],
    [model.goesDown, 'unavailable'],
  ];

  for (const [begin, words] of troubles) {
    begin();
    await engineer.asks(FREE_WORDS, words, 'Nothing was launched');
  }
  await engineer.getsCard(REQUEST);

  expect((await requests()).map(({ verdict }) => verdict)).toEqual([...troubles.map(() => 'error'), 'allowed']);
});

test('a model that stalls is given 15 seconds', async () => {
  expect(LIMITS.modelCallMs).toBe(15 * SECOND);
  const { as, model } = await startWorld({ withModel: true, modelCallMs: SECOND });
  model.stalls();

  as('engineer1').says(FREE_WORDS);
  await expect.poll(() => model.calls).toHaveLength(1);

  await as('engineer1').sees('took too long', 'Nothing was launched');
});

test('AWX down, or rejecting the token, is said to be, and works again when it is back', async () => {
  const { as, awx, requests } = await startWorld();
  const engineer = as('engineer1');

  await awx.down();
  await engineer.asks(REQUEST, 'awx_unavailable', 'not answering');
  await awx.up();
  const rejecting = awx.intercept({ status: 401, body: '{"detail":"Invalid token"}', times: Infinity });
  await engineer.asks(REQUEST, 'awx_unavailable', "rejects the bot's token");
  rejecting.remove();
  await engineer.getsCard(REQUEST);

  expect((await requests()).map(({ verdict }) => verdict)).toEqual(['error', 'error', 'allowed']);
});

test('a yes while AWX is down waits for it, but for five minutes only', async () => {
  const { as, awx, passes, launched, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const confirmsInOutage = async (text) => {
    await engineer.getsCard(text);
    await awx.down();
    await engineer.asks('yes', 'AWX is not answering', 'Nothing is launched yet');
  };

  await confirmsInOutage(REQUEST);
  await awx.up();
  awx.finish(await launched());
  await engineer.sees('was successful');

  await confirmsInOutage(REQUEST);
  passes(5 * MINUTE);
  await awx.up();
  await engineer.sees('could not start in time');
  expect(await launchCalls()).toBe(1);
});

test('an outage during a job is told after a minute, and the outcome still comes', async () => {
  const { as, awx, passes, logLines } = await startWorld();
  const engineer = as('engineer1');
  const job = await engineer.launches(REQUEST);

  await awx.down();
  await expect.poll(() => logLines.join('')).toMatch('the runs loop will try again');
  passes(MINUTE);
  await engineer.sees('AWX is not answering', 'may still be running');
  awx.finish(job);
  await awx.up();

  await engineer.sees('was successful');
});
