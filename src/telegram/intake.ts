import type { Api } from 'grammy';
import { z } from 'zod';
import type { Receive } from '../domain/chat/channel.js';
import type { Log } from '../lib/log.js';
import { readUpdate, type Identity } from './update.js';

/** Hands Telegram's updates to `receive`. They may be acknowledged once it resolves. */
export type Intake = (updates: readonly unknown[], receive: Receive) => Promise<void>;

const pressed = z.object({ callback_query: z.object({ id: z.string() }) });

export function createIntake(api: Api, bot: Identity, log: Log): Intake {
  return async (updates, receive) => {
    const batch = updates.flatMap((update) => {
      const press = pressed.safeParse(update).data?.callback_query;
      // The answer only stops the button's spinner, so nothing waits for it and nothing fails with it.
      if (press)
        api.answerCallbackQuery(press.id).catch((err: unknown) => log.debug({ err }, 'A press went unanswered'));
      const read = readUpdate(update, bot);
      if (read === 'malformed') log.warn('Skipped a Telegram update of an unknown shape');
      return typeof read === 'string' ? [] : [read];
    });
    if (batch.length > 0) await receive(batch);
  };
}
