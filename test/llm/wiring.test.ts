import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readSettings, secretsOf } from '../../src/cli/settings.js';
import { modelFrom } from '../../src/cli/wiring/model.js';
import { ANSWER, configured, gigaChatEnv, server } from './support.js';

const CA_FILE = fileURLToPath(new URL('tls/throwaway.crt', import.meta.url));
const KEY_FILE = fileURLToPath(new URL('tls/throwaway.key', import.meta.url));
const tls = { cert: readFileSync(CA_FILE), key: readFileSync(KEY_FILE) };

describe('settings', () => {
  const url = 'http://127.0.0.1:1/v1';
  const openAi = { LLM_MODEL: 'm', OPENAI_BASE_URL: url };
  const gigaChat = gigaChatEnv({ url, authUrl: url });

  test.each([{}, { OPENAI_API_KEY: 'exported-for-another-program' }])('%o means no model', async (env) => {
    expect(await modelFrom(readSettings(env))).toBeUndefined();
  });

  test.each([
    ['OPENAI_BASE_URL', { LLM_MODEL: 'm', OPENAI_API_KEY: 'k' }],
    ['OPENAI_BASE_URL', { ...openAi, OPENAI_BASE_URL: 'http://me:secret@127.0.0.1:1/v1' }],
    ['LLM_MODEL', { OPENAI_BASE_URL: url }],
    ['LLM_MODEL', { LLM_PROVIDER: 'openai' }],
    ['LLM_PROVIDER', { ...gigaChat, ...openAi, LLM_PROVIDER: '' }],
    ['LLM_TEMPERATURE', { ...openAi, LLM_TEMPERATURE: 'warm' }],
    ['LLM_CA_FILE', { ...openAi, LLM_CA_FILE: `${CA_FILE}.absent` }],
    ['LLM_OUTPUT_MODE', { ...gigaChat, LLM_OUTPUT_MODE: 'json_object' }],
    ['GIGACHAT_CREDENTIALS', { ...gigaChat, GIGACHAT_CREDENTIALS: '' }],
    ['GIGACHAT_SCOPE', { ...gigaChat, GIGACHAT_SCOPE: '' }],
    ['GIGACHAT_MODEL', { ...gigaChat, GIGACHAT_MODEL: '' }],
    ['GIGACHAT_VERIFY_SSL_CERTS', { ...gigaChat, GIGACHAT_VERIFY_SSL_CERTS: 'false' }],
    ['GIGACHAT_CA_BUNDLE_FILE', { ...gigaChat, GIGACHAT_CA_BUNDLE_FILE: KEY_FILE }],
  ])('a mistake in %s stops the start by name', async (name, env) => {
    await expect(configured(env)).rejects.toThrow(name);
  });

  test('both kinds of key are masked', () => {
    const settings = readSettings({ OPENAI_API_KEY: 'one', GIGACHAT_CREDENTIALS: 'two' });
    expect(secretsOf(settings)).toEqual(['one', 'two']);
  });
});

describe('the route', () => {
  test("GigaChat's CA is trusted on its two connections, and on no other", async () => {
    const fake = await server({ tls });
    const trusting = await configured({ ...gigaChatEnv(fake), GIGACHAT_CA_BUNDLE_FILE: CA_FILE });
    expect(await trusting.ask()).toMatchObject({ answer: ANSWER });

    const other = await configured({ ...fake.env, GIGACHAT_CA_BUNDLE_FILE: CA_FILE });
    expect(await other.ask()).toMatchObject({ failure: 'unavailable' });
    expect(other.warnings[0].cause).toContain('SELF_SIGNED_CERT');
    expect(fake.calls).toHaveLength(1);
  });

  test('a proxy carries the call, and the CA holds behind it', async () => {
    const fake = await server({ tls });
    const { host, port } = new URL(fake.url);
    const tunnels = [];
    const proxy = createServer().on('connect', ({ url }, client) => {
      tunnels.push(url);
      const upstream = connect(Number(port), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
      for (const socket of [client, upstream]) socket.on('error', () => socket.destroy());
      client.pipe(upstream).pipe(client);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());

    const route = { LLM_CA_FILE: CA_FILE, LLM_PROXY: `http://127.0.0.1:${proxy.address().port}` };
    expect(await (await configured({ ...fake.env, ...route })).ask()).toMatchObject({ answer: ANSWER });
    expect(tunnels).toEqual([host]);
  });
});
