import { afterEach, describe, expect, test, vi } from 'vitest';
import { openAiCompatible } from '../../src/llm/openai-compatible.js';
import { completion } from '../support/fake-model.js';
import { ANSWER, configured, PROMPT, server } from './support.js';

const KEY = 'made-up-key-0123456789';

afterEach(() => vi.unstubAllEnvs());

describe('the request', () => {
  test('asks for a strict schema by default, and the call is described for the audit log', async () => {
    const fake = await server();
    const { ask } = await configured({ ...fake.env, OPENAI_API_KEY: KEY });

    expect(await ask()).toEqual({
      answer: ANSWER,
      call: {
        model: 'fake-1.0',
        prompt_version: 'v7',
        duration_ms: expect.any(Number),
        prompt_tokens: 100,
        completion_tokens: 20,
        provider_request_id: 'chatcmpl-1',
      },
    });
    expect(fake.calls[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(fake.calls[0].body).toEqual({
      model: 'fake',
      messages: [
        { role: 'system', content: PROMPT.system },
        { role: 'user', content: PROMPT.user },
      ],
      temperature: 0,
      max_tokens: 512,
      response_format: { type: 'json_schema', json_schema: { name: 'intent', strict: true, schema: PROMPT.schema } },
    });
  });

  test('json_object mode puts the schema in the prompt', async () => {
    const fake = await server();
    const { ask } = await configured({ ...fake.env, LLM_OUTPUT_MODE: 'json_object' });
    expect(await ask()).toMatchObject({ answer: ANSWER });
    expect(fake.calls[0].body.response_format).toEqual({ type: 'json_object' });
    expect(fake.calls[0].system).toContain(JSON.stringify(PROMPT.schema));
  });

  test('function mode forces the one tool', async () => {
    const fake = await server();
    const { ask } = await configured({ ...fake.env, LLM_OUTPUT_MODE: 'function' });
    expect(await ask()).toMatchObject({ answer: ANSWER });
    expect(fake.calls[0].body).toMatchObject({
      tool_choice: 'required',
      tools: [{ function: { strict: true, parameters: PROMPT.schema } }],
    });
  });

  test('a reasoning model gets no temperature, and its own limit field', async () => {
    const fake = await server();
    const { ask } = await configured({
      ...fake.env,
      LLM_TEMPERATURE: 'none',
      LLM_MAX_TOKENS: '2000',
      LLM_MAX_TOKENS_FIELD: 'max_completion_tokens',
      LLM_REASONING_EFFORT: 'low',
    });
    await ask();
    const { model, messages, response_format, ...rest } = fake.calls[0].body;
    expect(rest).toEqual({ max_completion_tokens: 2000, reasoning_effort: 'low' });
  });

  test("takes nothing from the SDK's own variables, and sends no key if none is set", async () => {
    const [fake, other] = [await server(), await server()];
    vi.stubEnv('OPENAI_BASE_URL', other.url);
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-extra: ambient\nauthorization: Bearer ambient\nuser-agent: ambient');
    for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID']) vi.stubEnv(`OPENAI_${name}`, 'ambient');

    expect(await (await configured(fake.env)).ask()).toMatchObject({ answer: ANSWER });
    expect(JSON.stringify(fake.calls[0].headers)).not.toMatch(/ambient|authorization|stainless/);
    expect(other.calls).toEqual([]);
  });
});

describe('a reply that is no answer', () => {
  const content = JSON.stringify(ANSWER);
  const tool = (name) => ({ function: { name, arguments: content } });
  const { choices } = completion({ content });

  test.each([
    ['a refusal', 'refused', { body: completion({ refusal: 'No.' }) }],
    ['a content filter', 'filtered', { body: completion({ content }, 'content_filter') }],
    ["Azure's prompt filter", 'filtered', { status: 400, body: { error: { code: 'content_filter', message: 'x' } } }],
    ['a cut answer', 'nonsense', { body: completion({ content }, 'length') }],
    ['no finish reason', 'nonsense', { body: completion({ content }, null) }],
    ['JSON in a fence', 'nonsense', { body: completion({ content: '```json\n{}\n```' }) }],
    ['no choices', 'nonsense', { body: { choices: [] } }],
    ['two choices', 'nonsense', { body: { choices: [...choices, ...choices] } }],
    ['two calls', 'nonsense', { body: completion({ tool_calls: [tool('intent'), tool('intent')] }, 'tool_calls') }],
    ['another function', 'nonsense', { body: completion({ tool_calls: [tool('launch')] }, 'tool_calls') }],
    ['a web page', 'nonsense', { headers: { 'content-type': 'text/html' }, body: '<html>Sign in</html>' }],
    ['an empty body', 'nonsense', {}],
    ['over 1 MiB', 'nonsense', { body: completion({ content: JSON.stringify('x'.repeat(2 ** 20)) }) }],
    ['an unknown model', 'unavailable', { status: 404, body: { error: { message: 'no such model' } } }],
    ['a conflict', 'unavailable', { status: 409 }],
    ['a wait beyond the deadline', 'unavailable', { status: 429, headers: { 'retry-after': '60' } }],
  ])('%s is %s, and is not tried again', async (_, failure, reply) => {
    const fake = await server();
    fake.replies(reply);
    const { ask, warnings } = await configured(fake.env);
    expect(await ask()).toEqual({ failure, call: expect.objectContaining({ failure, prompt_version: 'v7' }) });
    expect(fake.calls).toHaveLength(1);
    expect(warnings).toHaveLength(1);
  });

  test('a redirect is not followed', async () => {
    const [fake, other] = [await server(), await server()];
    fake.replies({ status: 307, headers: { location: `${other.url}/chat/completions` } });
    const { ask, warnings } = await configured(fake.env);
    expect(await ask()).toMatchObject({ failure: 'unavailable' });
    expect(other.calls).toEqual([]);
    expect(warnings[0].cause).toContain('redirect');
  });

  test.each([
    [403, { error: { message: 'Country, region, or territory not supported' } }, '403: Country, region, or'],
    [403, { error: { message: `Key ${KEY.slice(0, 5)}…${KEY.slice(-4)} is blocked` } }, '403: Key *** is blocked'],
    [401, { error: { message: 'Your IP is not authorized' } }, 'Your IP is not authorized'],
    [400, [{ error: { code: 400, message: 'User location is not supported' } }], '400: User location'],
    [400, { errors: [{ message: 'No such model' }, { message: 'No route' }] }, '400: No such model; No route'],
    [404, { error: 'model "x" not found' }, '404: model "x" not found'],
    [422, { detail: [{ msg: 'Field required', input: 'what was typed' }] }, /422: Field required$/],
    [400, {}, '400: no reason given'],
  ])('the reason of a %i is found in %j', async (status, body, cause) => {
    const fake = await server();
    fake.replies({ status, body });
    const { ask, warnings } = await configured({ ...fake.env, OPENAI_API_KEY: KEY });
    await ask();
    expect(warnings[0].cause).toMatch(cause);
  });

  test.each([
    [400, 'answered 400: bad header ***'],
    [401, 'answered 401: the key was not accepted'],
  ])('the operator is told the cause of a %i without the key', async (status, cause) => {
    const fake = await server();
    fake.replies({ status, body: { error: { message: `bad header ${KEY}` } } });
    const { ask, warnings } = await configured({ ...fake.env, OPENAI_API_KEY: KEY });
    expect(JSON.stringify([await ask(), warnings])).not.toContain(KEY);
    expect(warnings[0].cause).toContain(cause);
  });
});

describe('trouble that may pass', () => {
  test('a dropped connection is tried again', async () => {
    const fake = await server();
    fake.replies((_, response) => {
      fake.answers(ANSWER);
      response.destroy();
    });
    expect(await (await configured(fake.env)).ask()).toMatchObject({ answer: ANSWER });
    expect(fake.calls).toHaveLength(2);
  });

  test('a server that stays down gets three tries', async () => {
    const fake = await server();
    fake.goesDown();
    expect(await (await configured(fake.env)).ask()).toMatchObject({ failure: 'unavailable' });
    expect(fake.calls).toHaveLength(3);
  });

  test.each(['holds', 'stalls'])('the deadline ends a call when the server %s', async (trouble) => {
    const fake = await server();
    fake[trouble]();
    const model = openAiCompatible({
      url: fake.url,
      model: 'fake',
      mode: 'json_schema',
      maxTokens: 10,
      maxTokensField: 'max_tokens',
      deadlineMs: 200,
    });
    expect(await model(PROMPT)).toMatchObject({ failure: 'timeout', call: { model: 'fake' } });
  });
});
