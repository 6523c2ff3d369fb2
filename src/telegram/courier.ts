import { GrammyError, type Api } from 'grammy';
import type { ChatAddress, Courier, Delivery, Message } from '../domain/chat/channel.js';
import type { Log } from '../lib/log.js';
import { wait } from '../lib/waiting.js';
import { forGrammy, refusedWith, retryAfterMs } from './api.js';
import type { Pace } from './pace.js';
import { keyboardOf, render } from './render.js';

const NO_PREVIEW = { link_preview_options: { is_disabled: true } };

export function createCourier(api: Api, pace: Pace, log: Log): Courier {
  async function send(place: ChatAddress, message: Message, signal: AbortSignal): Promise<Delivery> {
    while (!signal.aborted && pace.heldMs(place) === 0) {
      const waitMs = pace.tryTurn(place, 'message');
      if (waitMs === 0) return post(place, message, signal);
      await wait(waitMs, signal);
    }
    signal.throwIfAborted();
    return notYet(pace.heldMs(place));
  }

  async function post(place: ChatAddress, message: Message, signal: AbortSignal): Promise<Delivery> {
    const { text, entities } = render(message.spans);
    const replyTo = place.group ? place.replyTo : undefined;
    const opensReply = place.group && message.wantsReply;
    const options = {
      entities,
      ...NO_PREVIEW,
      message_thread_id: place.thread,
      reply_parameters: replyTo === undefined ? undefined : { message_id: replyTo, allow_sending_without_reply: true },
      reply_markup: keyboardOf(message) ?? (opensReply ? { force_reply: true as const, selective: true } : undefined),
    };
    try {
      const sent = await api.sendMessage(place.chat, text, options, forGrammy(signal));
      return { kind: 'sent', messageId: sent.message_id };
    } catch (error) {
      if (place.thread !== undefined && refusedWith(error, 400, /thread not found|TOPIC_(?:CLOSED|DELETED)/)) {
        return send({ chat: place.chat, group: place.group }, message, signal);
      }
      const movedTo = refusedWith(error, 400) ? error.parameters.migrate_to_chat_id : undefined;
      if (movedTo === undefined || movedTo === place.chat) return failure(error, place, signal);
      const delivery = await send({ chat: movedTo, group: true }, message, signal);
      return delivery.kind === 'sent' ? { ...delivery, movedTo } : delivery;
    }
  }

  /** Never waits for its turn: by then there may be a newer text, and messages must not queue behind it. */
  async function edit(place: ChatAddress, messageId: number, message: Message, signal: AbortSignal): Promise<Delivery> {
    const waitMs = pace.heldMs(place) || pace.tryTurn(place, 'edit');
    if (waitMs > 0) return notYet(waitMs);
    const { text, entities } = render(message.spans);
    const options = { entities, ...NO_PREVIEW, reply_markup: keyboardOf(message) };
    try {
      await api.editMessageText(place.chat, messageId, text, options, forGrammy(signal));
    } catch (error) {
      if (!refusedWith(error, 400, /message is not modified/)) return failure(error, place, signal);
    }
    return { kind: 'sent', messageId };
  }

  function failure(error: unknown, place: ChatAddress, signal: AbortSignal): Delivery {
    signal.throwIfAborted();
    log.warn({ err: error, chat: place.chat }, 'Telegram did not take a message');
    const why = error instanceof GrammyError ? error.description : 'Telegram did not answer';
    if (refusedWith(error, 400) || refusedWith(error, 403)) return { kind: 'undeliverable', why };
    const afterMs = retryAfterMs(error);
    if (afterMs !== undefined) pace.hold(place, afterMs);
    return { kind: 'retry', afterMs, why };
  }

  return { send, edit };
}

function notYet(afterMs: number): Delivery {
  return { kind: 'retry', afterMs, why: "Keeping to Telegram's pace" };
}
