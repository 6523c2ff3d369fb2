import type { InlineKeyboardMarkup, MessageEntity } from 'grammy/types';
import type { Message, Span } from '../domain/chat/channel.js';

const ENTITY_TYPES = { bold: 'bold', code: 'code', block: 'pre' } as const;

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

export function keyboardOf({ buttons }: Message): InlineKeyboardMarkup | undefined {
  if (buttons.length === 0) return undefined;
  return {
    inline_keyboard: buttons.map((row) => row.map(({ label, data }) => ({ text: label, callback_data: data }))),
  };
}
