import { once } from 'node:events';
import { setTimeout as wait } from 'node:timers/promises';
import { LIMITS } from '../domain/limits.js';
import type { ModelCall } from '../domain/request/question.js';
import type { Log } from '../lib/log.js';
import type { ModelServer } from './client.js';
import { extractAnswer, type Completion } from './completion.js';
import { ModelFault, toModelFault } from './fault.js';
import type { Model, Prompt } from './model.js';

/** The wait before each further try. */
const RETRY_WAITS_MS = [250, 1000];

export interface AskOptions extends ModelServer {
  readonly model: string;
  /** Left out for models that accept none. */
  readonly temperature?: number;
  readonly maxTokens: number;
  readonly log?: Log;
  readonly deadlineMs?: number;
}

type Attempt = (prompt: Prompt, signal: AbortSignal) => Promise<Completion>;

/** Makes a `Model` of a provider's single try: one deadline over queueing, signing in, retries and reading. */
export function createModel(attempt: Attempt, { url, model, log, deadlineMs = LIMITS.modelCallMs }: AskOptions): Model {
  async function tryUntil(endsAt: number, prompt: Prompt, signal: AbortSignal): Promise<Completion> {
    for (const leastWaitMs of RETRY_WAITS_MS) {
      try {
        return await attempt(prompt, signal);
      } catch (error) {
        const { retryAfterMs } = toModelFault(error, url);
        if (retryAfterMs === undefined) throw error;
        const waitMs = Math.max(leastWaitMs, retryAfterMs);
        if (performance.now() + waitMs >= endsAt) throw error;
        await wait(waitMs, undefined, { signal });
      }
    }
    return attempt(prompt, signal);
  }

  return async (prompt) => {
    const started = performance.now();
    // The SDK's `timeout` is for one request, and its `signal` does not end a wait for a turn or for a token.
    const deadline = AbortSignal.timeout(deadlineMs);
    const timeout = new ModelFault('timeout', `no answer within ${deadlineMs} ms`);
    const timedOut = once(deadline, 'abort').then(() => Promise.reject(timeout));

    let completion: Completion | undefined;
    const call = (): ModelCall => ({
      model: completion?.model ?? model,
      prompt_version: prompt.version,
      duration_ms: Math.round(performance.now() - started),
      prompt_tokens: completion?.usage?.prompt_tokens,
      completion_tokens: completion?.usage?.completion_tokens,
      provider_request_id: completion?.id,
    });
    try {
      completion = await Promise.race([timedOut, tryUntil(started + deadlineMs, prompt, deadline)]);
      return { answer: extractAnswer(completion), call: call() };
    } catch (error) {
      const { failure, message } = deadline.aborted ? timeout : toModelFault(error, url);
      log?.warn({ model, failure, cause: message }, 'The model gave no usable answer');
      return { failure, call: { ...call(), failure } };
    }
  };
}
