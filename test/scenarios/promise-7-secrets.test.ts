import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ApiError } from '../support/fake-telegram.js';
import { AWX_TOKEN, intent, startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on staging';
const MODEL_KEY = 'modelkeymodelkeymodelkey9876';
/** Each is how it is pasted, and the part that must be gone. Built here, so that no scanner takes it for a real one. */
const SECRETS = [
  ['password=', 'Tr0ub4dor-horse'],
  ['пароль: ', 'Qwerty-7788x'],
  ['ghp_', 'a1B2c3'.repeat(6)],
  ['AKIA', 'Q7R2'.repeat(4)],
  ['Authorization: Bearer ', 'z9Y8x7'.repeat(5)],
  ['postgres://app:', 'Pg-pass-4455', '@db/app'],
  [`-----BEGIN ${'RSA PRIVATE'} KEY-----\n`, 'MIIEow'.repeat(10), '\n-----END RSA PRIVATE KEY-----'],
];

test('a message with a secret becomes no plan, and the secret reaches no model, chat, log or table', async () => {
  const { as, model, telegram, everythingWritten, launchCalls } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  const secrets = [...SECRETS, ['', AWX_TOKEN], ['', telegram.token]];

  for (const parts of secrets) await engineer.asks(`${REQUEST} ${parts.join('')}`, '🔒');
  await as(999).asks(SECRETS[0].join(''), 'unknown_user');
  engineer.says(`${REQUEST} ${SECRETS[2].join('')}`, { forward_origin: {} });
  await engineer.sees('forwarded');
  engineer.presses(await engineer.asks('yes', 'no open card'), AWX_TOKEN);
  await engineer.sees('no longer works');

  expect(await launchCalls()).toBe(0);
  expect(model.calls).toEqual([]);
  const written = await everythingWritten();
  expect(written).toMatch(REQUEST);
  expect(secrets.filter(([, secret]) => written.includes(secret))).toEqual([]);
});

test("secrets in a job's output and messages are masked", async () => {
  const { as, everythingWritten } = await startWorld();
  const secrets = [...SECRETS, ['', AWX_TOKEN]];
  const stdout = [...secrets.map((parts) => parts.join('')), 'the last line'].join('\n');
  const [message, explanation] = [SECRETS[0].join(''), SECRETS[2].join('')];

  const outcome = await as('engineer1').runs(REQUEST, { failedHosts: ['stg-web-01'], stdout, message, explanation });

  expect(outcome.text).toMatch('the last line');
  const written = await everythingWritten();
  expect(secrets.filter(([, secret]) => written.includes(secret))).toEqual([]);
});

const printed = (name) => readFileSync(new URL(`../domain/ansible/${name}.txt`, import.meta.url), 'utf8');

test.each(['json-v', 'yaml-v'])('what Ansible really prints as %s reaches no chat or table unmasked', async (name) => {
  const { as, everythingWritten } = await startWorld();
  const stdout = printed(name).split('TASK [Glued')[0];
  const message = /Bad settings: .*/.exec(printed(name))[0];
  const explanation = "Command '['sshpass', '-p', 'hunter', 'ssh']' returned 5";

  await as('engineer1').runs(REQUEST, { failedHosts: ['stg-web-01'], stdout, message, explanation });
  // With no failure to give apart, the output keeps the errors that it printed.
  const outcome = await as('engineer1').runs(REQUEST, { status: 'error', stdout });

  expect(outcome.text).toMatch(/--password\W+\[masked\]/);
  expect(await everythingWritten()).not.toMatch('hunter');
});

test("a cut through a job's output or AWX's error does not part a secret from its label", async () => {
  const { as, awx, everythingWritten } = await startWorld();
  const engineer = as('engineer1');
  const stdout = `ok: [stg-web-01] =>\n    api_keys:\n${'    - swordfish\n'.repeat(5000)}the last line`;
  expect((await engineer.runs(REQUEST, { failedHosts: ['stg-web-01'], stdout })).text).toMatch('the last line');

  const detail = `${'no '.repeat(158)}postgres://app:swordfish-and-more@db/app`;
  awx.intercept({ method: 'POST', status: 400, body: JSON.stringify({ detail }) });
  await engineer.getsCard(REQUEST);
  await engineer.asks('yes', 'was not launched');
  expect(await everythingWritten()).not.toContain('swordfish');
});

test('our own tokens go nowhere when the model, AWX and Telegram fail and echo them', async () => {
  const world = await startWorld({ withModel: true, env: { OPENAI_API_KEY: MODEL_KEY } });
  const { awx, model, telegram, logLines } = world;
  const engineer = world.as('engineer1');
  const tokens = [AWX_TOKEN, MODEL_KEY, telegram.token.split(':')[1]];
  const echo = JSON.stringify({ detail: `bad ${AWX_TOKEN}`, error: { message: `bad ${MODEL_KEY}` } });

  model.replies({ status: 401, body: echo });
  await engineer.asks('give nginx a kick on staging', 'language model');
  model.answers(intent('restart-nginx', 'staging', [], { [MODEL_KEY]: MODEL_KEY }));
  await engineer.asks('give nginx a kick on staging');
  for (const fault of [{ drop: true }, { status: 401, body: echo }, { status: 500, body: echo }]) {
    const failing = awx.intercept({ ...fault, times: Infinity });
    await engineer.asks(REQUEST, 'awx_unavailable');
    failing.remove();
  }
  awx.intercept({ method: 'POST', status: 400, body: echo });
  await engineer.getsCard(REQUEST);
  await engineer.asks('yes', 'was not launched');

  const failures = [new Error('no answer'), new ApiError(502, telegram.token), new ApiError(400, telegram.token)];
  telegram.intercept('sendMessage', () => Promise.reject(failures.shift()));
  engineer.says('/whoami');
  await expect.poll(() => world.events('undeliverable')).toHaveLength(1);

  expect(logLines.join('')).toMatch('Telegram did not take a message');
  const written = await world.everythingWritten();
  expect(tokens.filter((token) => written.includes(token))).toEqual([]);
});
