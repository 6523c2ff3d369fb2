// grammY's client, and what Telegram's errors mean.
import { setMaxListeners } from 'node:events';
import type { Agent } from 'node:http';
import { Api, GrammyError } from 'grammy';
import { MINUTE, SECOND } from '../lib/time.js';
import { UserError } from '../lib/user-error.js';
import { backoffMs } from '../lib/waiting.js';

export interface Connection {
  readonly token: string;
  readonly apiRoot: string;
  readonly agent?: Agent;
}

export const ALLOWED_UPDATES = ['message', 'callback_query', 'my_chat_member'] as const;

/** How often the operators hear of a trouble that lasts. */
export const REMINDER_MS = 10 * MINUTE;

const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 3 * SECOND;

export function apiFor({ token, apiRoot, agent }: Connection, timeoutSeconds: number): Api {
  return new Api(token, { apiRoot, timeoutSeconds, baseFetchConfig: agent && { agent } });
}

type GrammySignal = NonNullable<Parameters<Api['getMe']>[0]>;

/** grammY's types name a polyfill of AbortSignal, though it takes Node's own. Many calls may share one. */
export function forGrammy(signal: AbortSignal): GrammySignal {
  setMaxListeners(0, signal);
  return signal as unknown as GrammySignal;
}

export function refusedWith(error: unknown, status: number, description = /(?:)/): error is GrammyError {
  return error instanceof GrammyError && error.error_code === status && description.test(error.description);
}

/** Telegram answers 404 to a token of the wrong shape. No retry mends either. */
export function throwIfTokenRejected(error: unknown): void {
  if (refusedWith(error, 401) || refusedWith(error, 404)) {
    throw new UserError('Telegram rejects TELEGRAM_BOT_TOKEN. Copy the current token from BotFather.');
  }
}

export function retryAfterMs(error: unknown): number | undefined {
  return refusedWith(error, 429) ? (error.parameters.retry_after ?? 1) * SECOND : undefined;
}

export function retryDelayMs(failures: number, error: unknown): number {
  return retryAfterMs(error) ?? backoffMs(failures, FIRST_BACKOFF_MS, LONGEST_BACKOFF_MS);
}
