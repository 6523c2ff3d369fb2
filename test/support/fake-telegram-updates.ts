import type { ServerResponse } from 'node:http';
import { ApiError } from './fake-telegram-chats.js';

/** The updates that wait for the bot, and the one poll that may wait for them. */
export function createUpdateQueue() {
  let pending: { update: { update_id: number }; repeated?: boolean }[] = [];
  let waiting: { wake: (conflict?: ApiError) => void } | undefined;
  let lastId = 1000;
  let webhook = '';
  const acknowledged: number[] = [];

  function enqueue<Update extends { update_id: number }>(update: Update, repeated = false) {
    pending.push({ update, repeated });
    waiting?.wake();
    return update;
  }

  function nextUpdate(seconds: number, response: ServerResponse) {
    return new Promise<void>((resolve, reject) => {
      const poll = {
        wake(conflict?: ApiError) {
          clearTimeout(timer);
          if (waiting === poll) waiting = undefined;
          if (conflict) reject(conflict);
          else resolve();
        },
      };
      const timer = setTimeout(poll.wake, seconds * 1000).unref();
      response.once('close', () => poll.wake());
      waiting = poll;
    });
  }

  return {
    acknowledged,
    push: <Fields extends object>(fields: Fields) => enqueue({ update_id: ++lastId, ...fields }),

    /** Delivers an update once more, whatever the offset, as if its acknowledgement had been lost. */
    redeliver: <Update extends { update_id: number }>(update: Update) => enqueue(update, true),

    async getUpdates({ offset = 0, limit = 100, timeout = 0 }, response: ServerResponse) {
      if (webhook) throw new ApiError(409, "Conflict: can't use getUpdates method while webhook is active");
      waiting?.wake(new ApiError(409, 'Conflict: terminated by other getUpdates request'));
      pending = pending.filter(({ update, repeated }) => {
        if (repeated || update.update_id >= offset) return true;
        acknowledged.push(update.update_id);
        return false;
      });
      if (pending.length === 0 && timeout > 0) await nextUpdate(timeout, response);
      const batch = pending.slice(0, limit);
      for (const entry of batch) entry.repeated = false;
      return batch.map(({ update }) => update).sort((a, b) => a.update_id - b.update_id);
    },

    setWebhook(url: string, dropPending = false) {
      if (url && !url.startsWith('https://')) throw new ApiError(400, 'Bad Request: bad webhook: HTTPS URL is needed');
      if (url) waiting?.wake(new ApiError(409, 'Conflict: terminated by setWebhook request'));
      if (dropPending) pending = [];
      webhook = url;
      return true;
    },

    webhookInfo: () => ({ url: webhook, has_custom_certificate: false, pending_update_count: pending.length }),
  };
}
