import { randomUUID } from 'node:crypto';
import { askingBy, type AskOptions } from './ask.js';
import { complete, FUNCTION, type Completion } from './completion.js';
import { faultIn } from './fault.js';
import { gigaChatTokens, type SignIn } from './gigachat-tokens.js';
import type { Model, Prompt } from './model.js';
import { createSemaphore } from './semaphore.js';

/** GigaChat refuses 0, and answers repeatably below 0.001. */
const LEAST_TEMPERATURE = 0.0001;
const MAX_WAITING = 50;

export interface GigaChatOptions extends AskOptions, SignIn {
  readonly url: string;
  readonly mode: 'function' | 'json_schema';
  readonly temperature?: number;
  readonly maxTokens: number;
  readonly maxConnections: number;
  readonly profanityCheck?: boolean;
}

export function gigaChat(options: GigaChatOptions): Model {
  const tokens = gigaChatTokens(options);
  const inTurn = createSemaphore(options.maxConnections, MAX_WAITING);
  // A steady session lets the service cache the prompt's start.
  const headers = { 'user-agent': 'interlock', 'x-session-id': randomUUID() };

  async function attempt(prompt: Prompt, signal: AbortSignal): Promise<Completion> {
    const body = requestFor(prompt, options);
    const completeWith = (token: string): Promise<Completion> =>
      complete(options, { headers: { ...headers, authorization: `Bearer ${token}` }, body, signal });
    const token = await tokens();
    try {
      return await completeWith(token);
    } catch (error) {
      if (faultIn(error).status !== 401) throw error;
      return completeWith(await tokens(token));
    }
  }

  return askingBy((prompt, signal) => inTurn(() => attempt(prompt, signal), signal), options);
}

function requestFor({ system, user, schema }: Prompt, options: GigaChatOptions): object {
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
