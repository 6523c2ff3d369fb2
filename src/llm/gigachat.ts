import { randomUUID } from 'node:crypto';
import { AuthenticationError } from 'openai';
import pLimit from 'p-limit';
import { z } from 'zod';
import { MINUTE, SECOND } from '../lib/time.js';
import { createModel, type AskOptions } from './ask.js';
import { ModelClient } from './client.js';
import { FUNCTION, requestCompletion, type Completion } from './completion.js';
import { ModelFault, toModelFault } from './fault.js';
import type { Model, Prompt } from './model.js';

/** GigaChat refuses 0, and answers repeatably below 0.001. */
const LEAST_TEMPERATURE = 0.0001;
const MAX_WAITING = 50;
const SIGN_IN_MS = 10 * SECOND;
const REFRESH_EARLY_MS = MINUTE;

interface GigaChatOptions extends AskOptions {
  readonly authUrl: string;
  /** The authorization key, which is issued in base64 already. */
  readonly credentials: string;
  readonly scope: string;
  readonly mode: 'function' | 'json_schema';
  readonly maxConnections: number;
  readonly profanityCheck?: boolean;
}

export function gigaChat(options: GigaChatOptions): Model {
  const client = createSignedInClient(options);
  const inTurn = createCallQueue(options.maxConnections, MAX_WAITING);

  async function attempt(prompt: Prompt, signal: AbortSignal): Promise<Completion> {
    const body = gigaChatRequest(prompt, options);
    try {
      return await requestCompletion(client, body, signal);
    } catch (error) {
      if (!(error instanceof AuthenticationError)) throw error;
      // The rejected token has been discarded, so this signs in again.
      return requestCompletion(client, body, signal);
    }
  }

  return createModel((prompt, signal) => inTurn(() => attempt(prompt, signal), signal), options);
}

type CallQueue = <Result>(call: () => Promise<Result>, signal: AbortSignal) => Promise<Result>;

/** Runs so many calls at once, and the rest in order of arrival. One that was aborted meanwhile is skipped. */
export function createCallQueue(atOnce: number, maxWaiting: number): CallQueue {
  const limit = pLimit(atOnce);
  return async (call, signal) => {
    if (limit.activeCount + limit.pendingCount >= atOnce + maxWaiting) {
      throw new ModelFault('unavailable', `${maxWaiting} calls are waiting already`);
    }
    return limit(() => {
      signal.throwIfAborted();
      return call();
    });
  };
}

function gigaChatRequest({ system, user, schema }: Prompt, options: GigaChatOptions): object {
  const request = {
    model: options.model,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: user },
    ],
    temperature: options.temperature === undefined ? undefined : Math.max(options.temperature, LEAST_TEMPERATURE),
    // Names must be copied exactly, and a penalty pushes the model away from that.
    repetition_penalty: 1,
    max_tokens: options.maxTokens,
    profanity_check: options.profanityCheck,
  };
  if (options.mode === 'json_schema') {
    return { ...request, response_format: { type: 'json_schema', schema, strict: true } };
  }
  // GigaChat does not document `additionalProperties` for functions. The reader refuses extra keys anyway.
  const parameters: unknown = JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === 'additionalProperties' ? undefined : value,
  );
  return { ...request, functions: [{ ...FUNCTION, parameters }], function_call: { name: FUNCTION.name } };
}

const tokenText = z.string().regex(/^[\x21-\x7e]+$/);
/** Servers give it in milliseconds or in seconds. */
const moment = z.number().transform((at) => (at < 1e12 ? at * SECOND : at));
const tokenSchema = z.union([
  z.object({ access_token: tokenText, expires_at: moment }),
  z.object({ tok: tokenText, exp: moment }).transform(({ tok, exp }) => ({ access_token: tok, expires_at: exp })),
]);
type AccessToken = z.infer<typeof tokenSchema>;

/** Callers who need a new token at the same time share one sign-in. */
function createSignedInClient(options: GigaChatOptions): ModelClient {
  const authorization = `Basic ${options.credentials}`;
  const authClient = new ModelClient({ ...options, url: options.authUrl }, { headers: { authorization } });
  let held: AccessToken | undefined;
  let refresh: Promise<AccessToken> | undefined;
  return new ModelClient(options, {
    // A steady session lets the service cache the prompt's start.
    headers: { 'x-session-id': randomUUID() },
    async apiKey() {
      if (!held || Date.now() >= held.expires_at - REFRESH_EARLY_MS) {
        refresh ??= signIn(authClient, options).finally(() => {
          refresh = undefined;
        });
        held = await refresh;
      }
      return held.access_token;
    },
    onKeyRejected(token) {
      // Another call may have replaced it already.
      if (held?.access_token === token) held = undefined;
    },
  });
}

async function signIn(client: ModelClient, { authUrl, scope }: GigaChatOptions): Promise<AccessToken> {
  try {
    const reply = await client.post<unknown>(authUrl, {
      headers: { rquid: randomUUID(), 'content-type': 'application/x-www-form-urlencoded' },
      body: { scope },
      // Its own limit, since a shared sign-in must outlive the caller who began it.
      timeout: SIGN_IN_MS,
    });
    return tokenSchema.parse(reply);
  } catch (error) {
    const unreadable = error instanceof SyntaxError || error instanceof z.ZodError;
    if (unreadable) throw new ModelFault('unavailable', 'GIGACHAT_AUTH_URL answered with no access token');
    throw toModelFault(error, authUrl);
  }
}
