import type { Command } from 'commander';
import { apiFor, throwIfTokenRejected } from '../../telegram/api.js';
import { readSettings, requireSettings } from '../settings.js';
import { agentFor } from '../wiring/connections.js';

const CALL_SECONDS = 10;

export function register(program: Command): void {
  program
    .command('webhook')
    .description("manage the bot's webhook at Telegram")
    .command('delete')
    .description('remove the webhook, so that the bot can poll; waiting updates are kept')
    .action(deleteWebhook);
}

async function deleteWebhook(): Promise<void> {
  const settings = readSettings();
  requireSettings(settings, 'TELEGRAM_BOT_TOKEN');
  const { TELEGRAM_BOT_TOKEN: token, TELEGRAM_API_ROOT: apiRoot } = settings;
  const api = apiFor({ token, apiRoot, agent: agentFor('TELEGRAM', apiRoot, settings) }, CALL_SECONDS);
  await api.deleteWebhook({ drop_pending_updates: false }).catch((error: unknown) => {
    throwIfTokenRejected(error);
    throw error;
  });
  console.log('The bot has no webhook now. A replica that runs with TELEGRAM_WEBHOOK_URL will register it again.');
}
