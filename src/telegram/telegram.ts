import type { Api } from 'grammy';
import { z } from 'zod';
import type { Courier, Receive } from '../domain/chat/channel.js';
import type { Log } from '../lib/log.js';
import { UserError } from '../lib/user-error.js';
import { wait } from '../lib/waiting.js';
import { commandMenu } from '../wording/answers/help.js';
import {
  ALLOWED_UPDATES,
  apiFor,
  forGrammy,
  refusedWith,
  retryDelayMs,
  throwIfTokenRejected,
  type Connection,
} from './api.js';
import { createCourier } from './courier.js';
import { createIntake } from './intake.js';
import { Pace } from './pace.js';
import { POLL_SECONDS, pollUpdates } from './poll.js';
import type { Identity } from './update.js';
import { webhookHandler, type WebhookHandler } from './webhook.js';

export interface TelegramOptions extends Connection {
  /** Off only for a Bot API server that has no rate limits. A 429 is obeyed either way. */
  readonly pacing: boolean;
  readonly log: Log;
}

export interface Telegram {
  readonly bot: Identity;
  /** Runs until `signal` aborts. `onConflict` is called at most once in 10 minutes. */
  poll(receive: Receive, signal: AbortSignal, events: { readonly onConflict: () => unknown }): Promise<void>;
  webhook(receive: Receive, secret: string): WebhookHandler;
  registerWebhook(url: string, secret: string): Promise<void>;
}

const CALL_SECONDS = 10;

const identity = z.object({ id: z.int(), username: z.string() });

/** The sending half, which needs no answer from Telegram first. */
export function telegramCourier(options: TelegramOptions): Courier {
  return createCourier(apiFor(options, CALL_SECONDS), new Pace(options.pacing), options.log);
}

/** The receiving half. It waits out an outage, until `signal` aborts. */
export async function connectTelegram(options: TelegramOptions, signal: AbortSignal): Promise<Telegram> {
  const { log } = options;
  const api = apiFor(options, CALL_SECONDS);
  const bot = await persistently(async () => identity.parse(await api.getMe(forGrammy(signal))), log, signal);
  const intake = createIntake(api, bot, log);

  return {
    bot,
    poll(receive, stop, { onConflict }) {
      offerMenu(api, log, stop);
      const patientApi = apiFor(options, POLL_SECONDS + CALL_SECONDS);
      return pollUpdates({ api: patientApi, log, store: (updates) => intake(updates, receive), onConflict }, stop);
    },
    webhook: (receive, secret) => webhookHandler((update) => intake([update], receive), secret, log),
    async registerWebhook(url, secret) {
      await persistently(() => setWebhook(api, url, secret, signal), log, signal);
      offerMenu(api, log, signal);
    },
  };
}

async function persistently<Result>(call: () => Promise<Result>, log: Log, signal: AbortSignal): Promise<Result> {
  for (let failures = 0; ; failures += 1) {
    try {
      return await call();
    } catch (error) {
      signal.throwIfAborted();
      throwIfTokenRejected(error);
      if (error instanceof UserError) throw error;
      log.warn({ err: error }, 'Telegram is not answering. If this lasts, check TELEGRAM_API_ROOT and TELEGRAM_PROXY');
      await wait(retryDelayMs(failures, error), signal);
    }
  }
}

async function setWebhook(api: Api, url: string, secret: string, signal: AbortSignal): Promise<void> {
  // With one connection, updates come one at a time, so a yes is unlikely to overtake the message before it.
  const options = { secret_token: secret, allowed_updates: ALLOWED_UPDATES, max_connections: 1 };
  try {
    await api.setWebhook(url, options, forGrammy(signal));
  } catch (error) {
    throw refusedWith(error, 400)
      ? new UserError(`Telegram rejects TELEGRAM_WEBHOOK_URL: ${error.description}`)
      : error;
  }
}

function offerMenu(api: Api, log: Log, signal: AbortSignal): void {
  Promise.all([
    api.setMyCommands(commandMenu('en'), {}, forGrammy(signal)),
    api.setMyCommands(commandMenu('ru'), { language_code: 'ru' }, forGrammy(signal)),
  ]).catch((err: unknown) => log.debug({ err }, 'Could not set the command menu'));
}
