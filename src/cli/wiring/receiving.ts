import { repeat } from '../../lib/waiting.js';
import { raiseAlert } from '../../policy/alerts.js';
import { REMINDER_MS } from '../../telegram/api.js';
import { connectTelegram, type TelegramOptions } from '../../telegram/telegram.js';
import type { Settings } from '../settings.js';
import type { Bot } from './bot.js';

const TICKS_BETWEEN_WEBHOOK_CHECKS = 20;

/** Every replica takes webhook calls. Returns what the leader must do to receive updates. */
export async function startReceiving(
  { TELEGRAM_WEBHOOK_URL: url, TELEGRAM_WEBHOOK_SECRET: secret }: Settings,
  connection: TelegramOptions,
  { intake, http, context, tickMs }: Bot,
  signal: AbortSignal,
): Promise<(term: AbortSignal) => Promise<void>> {
  const { store, now, log } = context;
  const alert = (kind: 'polling_conflict' | 'webhook_in_the_way' | 'webhook_restored'): Promise<void> =>
    store.commit(raiseAlert(store.rulebooks.known.rulebook, { kind }, now()));
  const telegram = await connectTelegram(connection, signal);
  if (url === undefined || secret === undefined) {
    return (term) =>
      telegram.poll(intake.receive, term, {
        onConflict: (rival) => alert(rival === 'webhook' ? 'webhook_in_the_way' : 'polling_conflict'),
      });
  }
  http.mount(new URL(url).pathname, telegram.webhook(intake.receive, secret));
  await telegram.registerWebhook(url, secret);

  let toldAt = -Infinity;
  const keepWebhook = async (term: AbortSignal): Promise<void> => {
    if (!(await telegram.restoreWebhook(url, secret, term))) return;
    log.warn('the webhook had been removed or changed, and is registered again');
    if (now() - toldAt < REMINDER_MS) return;
    await alert('webhook_restored');
    toldAt = now();
  };
  const onError = (err: unknown): void => log.warn({ err }, 'the webhook could not be checked or restored');
  return (term) => repeat(TICKS_BETWEEN_WEBHOOK_CHECKS * tickMs, term, () => keepWebhook(term), onError);
}
