import { ApiError, startFakeTelegram, type SentMessage } from '../test/support/fake-telegram.js';
import type { Update } from './checker/evidence.js';
import type { Dice } from './dice.js';
import { STAFF } from './site.js';
import type { Tally } from './tally.js';
import { sleep } from './time.js';

const FAULTS = { '429': 0.01, 'dropped before it took effect': 0.01, 'reply dropped': 0.015, 'reply late': 0.015 };
const REPEATED = 0.08;

export type UnreliableTelegram = Awaited<ReturnType<typeof startUnreliableTelegram>>;

/** The fake Bot API, with calls spoiled and updates repeated at random, and a record of what people did. */
export async function startUnreliableTelegram(dice: Dice, tally: Tally) {
  const api = await startFakeTelegram();
  const state = { faulty: true, ambush: undefined as (() => Promise<void>) | undefined };
  const updates: Update[] = [];

  for (const method of ['sendMessage', 'editMessageText', 'getUpdates'] as const) {
    const own = dice.for(method);
    api.intercept(method, async (payload, proceed) => {
      if (!state.faulty || STAFF.timer.some(({ id }) => id === payload.chat_id)) return proceed();
      const ambush = method === 'sendMessage' ? state.ambush : undefined;
      if (ambush) {
        state.ambush = undefined;
        const sent = own.chance(0.5) ? await proceed() : undefined;
        await ambush();
        return sent ?? Promise.reject(new Error('dropped'));
      }

      const fault = own.among(FAULTS);
      if (fault) tally.count(`Telegram: ${fault}`);
      if (fault === '429') throw new ApiError(429, 'Too Many Requests: retry after 1', { retry_after: 1 });
      if (fault === 'dropped before it took effect') throw new Error(fault);
      const result = await proceed();
      if (fault === 'reply dropped') throw new Error(fault);
      if (fault === 'reply late') await sleep(own.between(200, 1000));
      return result;
    });
  }

  const repeats = dice.for('repeats');
  function record(raw: { update_id: number }, update: Omit<Update, 'id' | 'at'>): void {
    updates.push({ id: raw.update_id, at: Date.now(), ...update });
    if (!state.faulty || !repeats.chance(REPEATED)) return;
    tally.count('Telegram: update repeated');
    setTimeout(() => api.redeliver(raw), repeats.between(0, 5000));
  }

  return Object.assign(state, {
    api,
    updates,
    /** Returns the message's id. */
    say(from: number, text: string): number {
      const raw = api.userSays(from, text);
      record(raw, { from, text, messageId: raw.message.message_id });
      return raw.message.message_id;
    },
    press(from: number, message: SentMessage, button = 0): void {
      const { data, label } = message.buttons.flat()[button];
      record(api.press(from, message, button), { from, text: data, pressed: { label, under: message.id } });
    },
  });
}
