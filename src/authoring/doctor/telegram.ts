import type { Api } from 'grammy';
import { failed, ok, warning, type Finding } from './doctor.js';

/** It never polls: that would cut off a running bot, and could acknowledge its updates. */
export async function examineTelegram(
  api: Pick<Api, 'getMe' | 'getWebhookInfo'>,
  webhookUrl: string | undefined,
): Promise<Finding[]> {
  const [me, webhook] = await Promise.all([api.getMe(), api.getWebhookInfo()]);
  return [
    ok(`Signed in as @${me.username}.`),
    me.can_read_all_group_messages
      ? warning('Privacy mode is off, so all group talk is sent to the bot. Turn it on with /setprivacy in BotFather.')
      : ok('Privacy mode is on: in a group, use /run or reply to the bot.'),
    webhookFinding(webhook, webhookUrl),
  ];
}

function webhookFinding(info: Awaited<ReturnType<Api['getWebhookInfo']>>, wanted: string | undefined): Finding {
  const { url, pending_update_count: waiting, last_error_message: error } = info;
  if (!url) {
    return wanted === undefined
      ? ok(`No webhook is set, as polling needs. Updates waiting: ${waiting}.`)
      : warning('The webhook is not registered yet. Start the bot, which registers it.');
  }
  // Only the host is shown: other programs keep a secret in the path.
  if (url !== wanted) {
    return failed(
      `Updates go to another webhook, at ${new URL(url).host}, and starting the bot takes them away from it. ` +
        'If something still uses it, give Interlock a bot of its own. If it is ours, check TELEGRAM_WEBHOOK_URL.',
    );
  }
  // Telegram keeps its last error after the cause has gone.
  return error !== undefined && waiting > 0
    ? failed(`Telegram cannot deliver ${waiting} updates (${error}). Check the route and certificate of the webhook.`)
    : ok(`The webhook is registered. Updates waiting: ${waiting}.`);
}
