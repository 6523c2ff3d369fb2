import { describe, expect, test } from 'vitest';
import { createCallQueue } from '../../src/llm/gigachat.js';
import { completion } from '../support/fake-model.js';
import { ANSWER, configured, gigaChatEnv, PROMPT, server, signInServer } from './support.js';

const lastingToken = (value) => ({ access_token: value, expires_at: Date.now() + 1_800_000 });
const bearers = (fake) => fake.calls.map(({ headers }) => headers.authorization);

describe('the request', () => {
  test('signs in, then forces the function', async () => {
    const fake = await server();
    const env = gigaChatEnv(fake);
    expect(await (await configured({ ...env, OPENAI_API_KEY: 'other' })).ask()).toMatchObject({ answer: ANSWER });

    expect(fake.signIns).toMatchObject([
      {
        body: 'scope=GIGACHAT_API_CORP',
        headers: {
          authorization: `Basic ${env.GIGACHAT_CREDENTIALS}`,
          rquid: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-4/),
        },
      },
    ]);
    const [{ headers, body }] = fake.calls;
    expect(headers).toMatchObject({ authorization: 'Bearer access-1', 'x-session-id': expect.any(String) });
    expect(body).toEqual({
      model: 'GigaChat-2-Max',
      messages: [
        { role: 'system', content: PROMPT.system },
        { role: 'user', content: PROMPT.user },
      ],
      temperature: 0.0001,
      repetition_penalty: 1,
      max_tokens: 512,
      function_call: { name: 'intent' },
      functions: [
        {
          name: 'intent',
          description: expect.any(String),
          parameters: {
            type: 'object',
            required: ['scope'],
            properties: { scope: { type: 'object', properties: {} } },
          },
        },
      ],
    });
  });

  test('json_schema mode has its own shape', async () => {
    const fake = await server();
    const env = { ...gigaChatEnv(fake), LLM_OUTPUT_MODE: 'json_schema', GIGACHAT_PROFANITY_CHECK: 'False' };
    expect(await (await configured(env)).ask()).toMatchObject({ answer: ANSWER });
    expect(fake.calls[0].body.response_format).toEqual({ type: 'json_schema', schema: PROMPT.schema, strict: true });
    expect(fake.calls[0].body.profanity_check).toBe(false);
  });
});

describe('the reply', () => {
  test('may hold its arguments as text, and its id in a header', async () => {
    const fake = await server();
    const body = completion({ function_call: { name: 'intent', arguments: JSON.stringify(ANSWER) } }, 'function_call');
    fake.replies({ headers: { 'x-request-id': 'request-9' }, body: { ...body, id: undefined } });
    expect(await (await configured(gigaChatEnv(fake))).ask()).toMatchObject({
      answer: ANSWER,
      call: { provider_request_id: 'request-9' },
    });
  });

  test.each([
    ['filtered', 'content filter', { body: completion({ content: 'Давайте сменим тему' }, 'blacklist') }],
    ['nonsense', 'did not finish', { body: completion({ content: '{}' }, 'error') }],
    ['unavailable', '422: too long', { status: 422, body: { status: 422, message: 'too long' } }],
  ])('%s (%s) is final', async (failure, cause, reply) => {
    const fake = await server();
    fake.replies(reply);
    const { ask, warnings } = await configured(gigaChatEnv(fake));
    expect(await ask()).toMatchObject({ failure });
    expect(fake.calls).toHaveLength(1);
    expect(warnings[0].cause).toContain(cause);
  });
});

describe('the token', () => {
  test('is fetched once for calls that start together, and once more when it is turned down', async () => {
    const fake = await server();
    const { ask } = await configured({ ...gigaChatEnv(fake), GIGACHAT_MAX_CONNECTIONS: '5' });
    await Promise.all([ask(), ask(), ask()]);
    expect(fake.signIns).toHaveLength(1);

    fake.replies(({ headers }) =>
      headers.authorization === 'Bearer access-1' ? { status: 401 } : { body: completion({ content: '1' }) },
    );
    expect(await Promise.all([ask(), ask(), ask()])).toMatchObject([{ answer: 1 }, { answer: 1 }, { answer: 1 }]);
    expect(new Set(fake.signIns.map(({ headers }) => headers.rquid)).size).toBe(2);
    expect(fake.signIns).toHaveLength(2);
  });

  test('a second 401 ends the call', async () => {
    const fake = await server();
    fake.replies({ status: 401, body: { status: 401, message: 'access-2 has expired' } });
    const { ask, warnings } = await configured(gigaChatEnv(fake));
    expect(await ask()).toMatchObject({ failure: 'unavailable' });
    expect(bearers(fake)).toEqual(['Bearer access-1', 'Bearer access-2']);
    expect(JSON.stringify(warnings)).not.toContain('access-');
  });

  test.each([
    ['within a minute of its end is replaced', { access_token: 'first', expires_at: Date.now() + 50_000 }, 'second'],
    ['that ends in seconds is kept', { access_token: 'first', expires_at: Date.now() / 1000 + 1800 }, 'first'],
    ['in the short form is kept', { tok: 'first', exp: Date.now() + 1_800_000 }, 'first'],
  ])('%s', async (_, token, next) => {
    const fake = await server();
    const authUrl = await signInServer([200, token], [200, lastingToken('second')]);
    const { ask } = await configured(gigaChatEnv({ ...fake, authUrl }));
    await ask();
    await ask();
    expect(bearers(fake)).toEqual(['Bearer first', `Bearer ${next}`]);
  });

  test.each([
    [400, { code: 7, message: 'scope does not fit' }, 'scope does not fit'],
    [200, '<html>', 'no access token'],
  ])('a failed sign-in (%i) is explained, and not remembered', async (status, body, cause) => {
    const fake = await server();
    const authUrl = await signInServer([status, body], [200, lastingToken('access-1')]);
    const { ask, warnings } = await configured(gigaChatEnv({ ...fake, authUrl }));
    expect(await ask()).toMatchObject({ failure: 'unavailable' });
    expect(warnings[0].cause).toContain(cause);
    expect(await ask()).toMatchObject({ answer: ANSWER });
  });
});

describe('the concurrency limit', () => {
  test('keeps one call in flight, queues fifty and turns the next away', async () => {
    const fake = await server();
    const release = fake.holds();
    const { ask } = await configured(gigaChatEnv(fake));
    const admitted = Array.from({ length: 51 }, ask);
    await expect.poll(() => fake.calls).toHaveLength(1);

    expect(await ask()).toMatchObject({ failure: 'unavailable' });
    expect(fake.calls).toHaveLength(1);
    release();
    expect((await Promise.all(admitted)).map(({ answer }) => answer)).toEqual(Array(51).fill(ANSWER));
  });

  test('a call that gives up waiting never runs, and takes no place', async () => {
    const inTurn = createCallQueue(1, 5);
    const ran = [];
    const join = (name, { signal } = new AbortController()) => inTurn(async () => ran.push(name), signal);
    const impatient = new AbortController();
    const calls = [join('first'), join('impatient', impatient), join('last')];
    impatient.abort();
    await Promise.allSettled(calls);
    await join('later');
    expect(ran).toEqual(['first', 'last', 'later']);
  });
});
