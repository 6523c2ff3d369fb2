import { GrammyError, InputFile, type Api } from 'grammy';
import type { InlineKeyboardMarkup, MessageEntity } from 'grammy/types';
import type { ChatAddress, Courier, Delivery, Message, Span } from '../domain/chat/channel.js';
import type { Log } from '../lib/log.js';
import { wait } from '../lib/waiting.js';
import { forGrammy, refusedWith, retryAfterMs } from './api.js';
import type { Pace } from './pace.js';

const ENTITY_TYPES = { bold: 'bold', code: 'code', block: 'pre' } as const;
const NO_PREVIEW = { link_preview_options: { is_disabled: true } };

export function createCourier(api: Api, pace: Pace, log: Log): Courier {
  async function send(address: ChatAddress, message: Message, signal: AbortSignal): Promise<Delivery> {
    while (!signal.aborted && pace.heldMs(address) === 0) {
      const waitMs = pace.tryTurn(address, 'message');
      if (waitMs === 0) return post(address, message, signal);
      await wait(waitMs, signal);
    }
    signal.throwIfAborted();
    return notYet(pace.heldMs(address));
  }

  async function post(address: ChatAddress, message: Message, signal: AbortSignal): Promise<Delivery> {
    const { text, entities } = render(message.spans);
    const { file } = message;
    const replyTo = address.group ? address.replyTo : undefined;
    const opensReply = address.group && message.wantsReply;
    const options = {
      message_thread_id: address.thread,
      reply_parameters: replyTo === undefined ? undefined : { message_id: replyTo, allow_sending_without_reply: true },
      reply_markup: keyboardOf(message) ?? (opensReply ? { force_reply: true as const, selective: true } : undefined),
    };
    try {
      const sent = await (file
        ? api.sendDocument(
            address.chat,
            new InputFile(Buffer.from(file.text), file.name),
            { ...options, caption: text, caption_entities: entities },
            forGrammy(signal),
          )
        : api.sendMessage(address.chat, text, { ...options, entities, ...NO_PREVIEW }, forGrammy(signal)));
      return { kind: 'sent', messageId: sent.message_id };
    } catch (error) {
      if (address.thread !== undefined && refusedWith(error, 400, /thread not found|TOPIC_(?:CLOSED|DELETED)/)) {
        return send({ chat: address.chat, group: address.group }, message, signal);
      }
      const movedTo = refusedWith(error, 400) ? error.parameters.migrate_to_chat_id : undefined;
      if (movedTo === undefined || movedTo === address.chat) return failedDelivery(error, address, signal);
      const delivery = await send({ chat: movedTo, group: true }, message, signal);
      return delivery.kind === 'sent' ? { ...delivery, movedTo } : delivery;
    }
  }

  /** Never waits for its turn: by then there may be a newer text, and messages must not queue behind it. */
  async function edit(
    address: ChatAddress,
    messageId: number,
    message: Message,
    signal: AbortSignal,
  ): Promise<Delivery> {
    const waitMs = pace.heldMs(address) || pace.tryTurn(address, 'edit');
    if (waitMs > 0) return notYet(waitMs);
    const { text, entities } = render(message.spans);
    const options = { entities, ...NO_PREVIEW, reply_markup: keyboardOf(message) };
    try {
      await api.editMessageText(address.chat, messageId, text, options, forGrammy(signal));
    } catch (error) {
      if (!refusedWith(error, 400, /message is not modified/)) return failedDelivery(error, address, signal);
    }
    return { kind: 'sent', messageId };
  }

  function failedDelivery(error: unknown, address: ChatAddress, signal: AbortSignal): Delivery {
    signal.throwIfAborted();
    log.warn({ err: error, chat: address.chat }, 'Telegram did not take a message');
    const why = error instanceof GrammyError ? error.description : 'Telegram did not answer';
    if (refusedWith(error, 400) || refusedWith(error, 403)) return { kind: 'undeliverable', why };
    const afterMs = retryAfterMs(error);
    if (afterMs !== undefined) pace.hold(address, afterMs);
    return { kind: 'retry', afterMs, why };
  }

  return { send, edit };
}

function notYet(afterMs: number): Delivery {
  return { kind: 'retry', afterMs, why: "Keeping to Telegram's pace" };
}

/** Text with entities beside it: there is no markup, so nothing needs escaping. */
export function render(spans: readonly Span[]): { text: string; entities: MessageEntity[] } {
  let text = '';
  const entities: MessageEntity[] = [];
  for (const span of spans) {
    if (typeof span === 'string') {
      text += span;
      continue;
    }
    const range = { offset: text.length, length: span.text.length };
    text += span.text;
    if (range.length === 0) continue;
    if (span.style !== 'link') entities.push({ type: ENTITY_TYPES[span.style], ...range });
    // Telegram links a bare address by itself, while an entity with one that it dislikes could fail the message.
    else if (span.text !== span.url) entities.push({ type: 'text_link', url: span.url, ...range });
  }
  return { text, entities };
}

function keyboardOf({ buttons }: Message): InlineKeyboardMarkup | undefined {
  if (buttons.length === 0) return undefined;
  return {
    inline_keyboard: buttons.map((row) => row.map(({ label, data }) => ({ text: label, callback_data: data }))),
  };
}
