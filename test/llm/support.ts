import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { readSettings } from '../../src/cli/settings.js';
import { modelFrom } from '../../src/cli/wiring/model.js';
import { startFakeModel } from '../support/fake-model.js';

export const PROMPT = {
  version: 'v7',
  system: 'Read the request.',
  user: 'перезапусти nginx',
  schema: {
    type: 'object',
    additionalProperties: false,
    required: ['scope'],
    properties: { scope: { type: 'object', additionalProperties: false, properties: {} } },
  },
};

export const ANSWER = { action: 'run', version: '1.10' };

export async function server(options) {
  const fake = await startFakeModel(options);
  onTestFinished(() => fake.close());
  fake.answers(ANSWER);
  return fake;
}

/** The address of a server that gives these replies, each a status and a body, in turn. */
export async function signInServer(...replies) {
  const http = createServer((_, response) => {
    const [status, body] = replies.shift();
    response.writeHead(status, { connection: 'close' }).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void http.close());
  return `http://127.0.0.1:${http.address().port}/oauth`;
}

/** The model that these settings give, and what it tells the operator. */
export async function configured(env) {
  const warnings = [];
  const model = await modelFrom(readSettings(env), { warn: (fields) => warnings.push(fields) });
  return { ask: () => model(PROMPT), warnings };
}

export function gigaChatEnv(fake) {
  return {
    LLM_PROVIDER: 'gigachat',
    GIGACHAT_CREDENTIALS: 'bWFkZS11cDpjcmVkZW50aWFscw==',
    GIGACHAT_SCOPE: 'GIGACHAT_API_CORP',
    GIGACHAT_MODEL: 'GigaChat-2-Max',
    GIGACHAT_BASE_URL: fake.url,
    GIGACHAT_AUTH_URL: fake.authUrl,
  };
}
