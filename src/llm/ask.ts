import { setTimeout as wait } from 'node:timers/promises';
import { LIMITS } from '../domain/limits.js';
import type { ModelCall } from '../domain/request/question.js';
import type { Log } from '../lib/log.js';
import { answerIn, type Completion } from './completion.js';
import { faultIn, ModelFault } from './fault.js';
import type { Model, Prompt } from './model.js';

/** The wait before each further try. */
const BACKOFF_MS = [250, 1000];

export interface AskOptions {
  readonly model: string;
  readonly log?: Log;
  readonly deadlineMs?: number;
}

type Attempt = (prompt: Prompt, signal: AbortSignal) => Promise<Completion>;

/** Makes a `Model` of a provider's single try: one deadline over queueing, signing in, retries and reading. */
export function askingBy(attempt: Attempt, { model, log, deadlineMs = LIMITS.modelCallMs }: AskOptions): Model {
  return async (prompt) => {
    const started = performance.now();
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), deadlineMs);
    const timedOut = new Promise<never>((_, reject) => {
      deadline.signal.onabort = () => reject(new ModelFault('timeout', `no answer within ${deadlineMs} ms`));
    });

    let completion: Completion | undefined;
    const call = (): ModelCall => ({
      model: completion?.model ?? model,
      promptVersion: prompt.version,
      durationMs: Math.round(performance.now() - started),
      promptTokens: completion?.usage?.prompt_tokens,
      completionTokens: completion?.usage?.completion_tokens,
      providerRequestId: completion?.id,
    });
    try {
      const tries = withRetries(() => attempt(prompt, deadline.signal), deadline.signal, started + deadlineMs);
      completion = await Promise.race([timedOut, tries]);
      return { answer: answerIn(completion), call: call() };
    } catch (error) {
      const { failure, message } = faultIn(error);
      log?.warn({ model, failure, cause: message }, 'The model gave no usable answer');
      return { failure, call: { ...call(), failure } };
    } finally {
      clearTimeout(timer);
    }
  };
}

async function withRetries(once: () => Promise<Completion>, signal: AbortSignal, endsAt: number): Promise<Completion> {
  for (const backoffMs of BACKOFF_MS) {
    try {
      return await once();
    } catch (error) {
      const { retryAfterMs } = faultIn(error);
      if (retryAfterMs === undefined) throw error;
      const waitMs = Math.max(backoffMs, retryAfterMs);
      if (performance.now() + waitMs >= endsAt) throw error;
      await wait(waitMs, undefined, { signal });
    }
  }
  return once();
}
