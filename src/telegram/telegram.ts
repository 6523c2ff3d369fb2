import type { Api } from 'grammy';
import { z } from 'zod';
import type { Courier } from '../domain/chat/channel.js';
import type { IncomingUpdate, Receive } from '../domain/chat/update.js';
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
import { Pace } from './pace.js';
import { POLL_SECONDS, pollUpdates, type Rival } from './poll.js';
import { readUpdate, type BotIdentity } from './update.js';
import { webhookHandler, type WebhookHandler } from './webhook.js';

export interface TelegramOptions extends Connection {
  /** Off only for a Bot API server that has no rate limits. A 429 is obeyed either way. */
  readonly pacing: boolean;
  readonly log: Log;
}

export interface Telegram {
  readonly bot: BotIdentity;
  /** Runs until `signal` aborts. `onConflict` is called at most once in 10 minutes for each rival. */
  poll(
    receive: Receive,
    signal: AbortSignal,
    events: { readonly onConflict: (rival: Rival) => unknown },
  ): Promise<void>;
  webhook(receive: Receive, secret: string): WebhookHandler;
  registerWebhook(url: string, secret: string): Promise<void>;
  /** Registers the webhook again if it has gone, or points elsewhere. Says whether it had. */
  restoreWebhook(url: string, secret: string, signal: AbortSignal): Promise<boolean>;
}

const CALL_SECONDS = 10;

const identity = z.object({ id: z.int(), username: z.string() });
const buttonPress = z.object({ callback_query: z.object({ id: z.string() }) });

/** The sending half, which needs no answer from Telegram first. */
export function telegramCourier(options: TelegramOptions): Courier {
  return createCourier(apiFor(options, CALL_SECONDS), new Pace(options.pacing), options.log);
}

/** The receiving half. It waits out an outage, until `signal` aborts. */
export async function connectTelegram(options: TelegramOptions, signal: AbortSignal): Promise<Telegram> {
  const { log } = options;
  const api = apiFor(options, CALL_SECONDS);
  const bot = await retryUntilAnswered(async () => identity.parse(await api.getMe(forGrammy(signal))), log, signal);

  /** The updates may be acknowledged once this resolves. */
  async function handOver(updates: readonly unknown[], receive: Receive): Promise<void> {
    const batch: IncomingUpdate[] = [];
    for (const update of updates) {
      stopSpinner(api, update, log);
      const incoming = readUpdate(update, bot);
      if (incoming === 'malformed') log.warn('Skipped a Telegram update of an unknown shape');
      else if (incoming !== 'ignored') batch.push(incoming);
    }
    if (batch.length > 0) await receive(batch);
  }

  return {
    bot,
    poll(receive, stop, { onConflict }) {
      offerMenu(api, log, stop);
      const patientApi = apiFor(options, POLL_SECONDS + CALL_SECONDS);
      return pollUpdates({ api: patientApi, log, store: (updates) => handOver(updates, receive), onConflict }, stop);
    },
    webhook: (receive, secret) => webhookHandler((update) => handOver([update], receive), secret, log),
    async registerWebhook(url, secret) {
      await retryUntilAnswered(() => setWebhook(api, url, secret, signal), log, signal);
      offerMenu(api, log, signal);
    },
    async restoreWebhook(url, secret, stop) {
      if ((await api.getWebhookInfo(forGrammy(stop))).url === url) return false;
      await setWebhook(api, url, secret, stop);
      return true;
    },
  };
}

async function retryUntilAnswered<Result>(call: () => Promise<Result>, log: Log, signal: AbortSignal): Promise<Result> {
  for (let failures = 0; ; failures += 1) {
    try {
      return await call();
    } catch (error) {
      signal.throwIfAborted();
      throwIfTokenRejected(error);
      if (error instanceof UserError) throw error;
      log.warn(
        { err: error },
        'A call to Telegram failed. If this lasts, check TELEGRAM_API_ROOT, TELEGRAM_PROXY and TELEGRAM_CA_FILE',
      );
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
    // Telegram also answers 400 when its own look-up of our name fails, which may pass.
    throw refusedWith(error, 400) && !/resolve host/i.test(error.description)
      ? new UserError(`Telegram rejects TELEGRAM_WEBHOOK_URL: ${error.description}`)
      : error;
  }
}

/** Answering a press only stops the button's spinner, so nothing waits for it and nothing fails with it. */
function stopSpinner(api: Api, update: unknown, log: Log): void {
  const press = buttonPress.safeParse(update).data?.callback_query;
  if (!press) return;
  api.answerCallbackQuery(press.id).catch((err: unknown) => log.debug({ err }, 'A press went unanswered'));
}

function offerMenu(api: Api, log: Log, signal: AbortSignal): void {
  Promise.all([
    api.setMyCommands(commandMenu('en'), {}, forGrammy(signal)),
    api.setMyCommands(commandMenu('ru'), { language_code: 'ru' }, forGrammy(signal)),
  ]).catch((err: unknown) => log.debug({ err }, 'Could not set the command menu'));
}
